/* A coordinate on a pixel's left edge reads that pixel, although dividing it by an awkward width rounds down.
 */

//! require __opencl_c_images
//! run sample range 107  image 2d 107 1 r float32 in float 0..106  sampler pixels edge nearest
//!    out float 0..106  out float 0..106
kernel void
sample(read_only image2d_t in, sampler_t sampler, global float *left, global float *right)
{
   int x = get_global_id(0);
   left[x] = read_imagef(in, sampler, (float2)(x, 0)).x;
   right[x] = read_imagef(in, sampler, (float2)(nextafter(x + 1.0f, 0), 0)).x;
}

/* A layer is rounded to even, clamped, and never normalised or filtered. */
//! run layers range 5  image 1d_array 1 3 r float32 in float 10 20 30  sampler normalized repeat linear
//!    in float -2 0.5 0.75 1.5 9  out float within 0.01 10 10 20 30 30
kernel void
layers(read_only image1d_array_t in, sampler_t sampler, global const float *layer, global float *out)
{
   out[get_global_id(0)] = read_imagef(in, sampler, (float2)(0.5f, layer[get_global_id(0)])).x;
}
