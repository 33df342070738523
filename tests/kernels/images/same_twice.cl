/* One image may be two arguments, read with and without a sampler in divergent code. */

//! require __opencl_c_images
//! run choose range 4  image 2d 4 1 r int32 in int 1..4  same 0  sampler pixels edge nearest  out int 1 3 3 4
kernel void
choose(read_only image2d_t a, read_only image2d_t b, sampler_t sampler, global int *out)
{
   int x = get_global_id(0);
   out[x] = x % 2 ? read_imagei(a, sampler, (int2)(x + 1, 0)).x : read_imagei(b, (int2)(x, 0)).x;
}
