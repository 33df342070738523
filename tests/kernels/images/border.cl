/* The border is transparent if the format has alpha and opaque if not, for floats and integers alike. */

//! require __opencl_c_images
//! run floats  image 2d 1 1 rgba unorm8 in uchar 255*4  sampler pixels border nearest  out float 0 0 0 0
//! run floats  image 2d 1 1 r unorm8 in uchar 255  sampler pixels border nearest  out float 0 0 0 1
kernel void
floats(read_only image2d_t in, sampler_t sampler, global float4 *out)
{
   *out = read_imagef(in, sampler, (int2)(0, -1));
}

//! run integers  image 2d 1 1 rgba int8 in char 9*4  sampler pixels border nearest  out int 0 0 0 0
//! run integers  image 2d 1 1 rg int8 in char 9*2  sampler pixels border nearest  out int 0 0 0 1
kernel void
integers(read_only image2d_t in, sampler_t sampler, global int4 *out)
{
   *out = read_imagei(in, sampler, (int2)(1, 0));
}
