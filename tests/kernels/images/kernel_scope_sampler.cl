/* A sampler declared inside a kernel, on which translator 15 aborts unless the code is optimised. */

//! source-only
//! require __opencl_c_images
//! run sample  image 2d 2 1 r float32 in float 4 8  out float 8
kernel void
sample(read_only image2d_t in, global float *out)
{
   const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
   *out = read_imagef(in, edge, (int2)(5, 0)).x;
}
