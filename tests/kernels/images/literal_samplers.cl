/* Samplers written in the program, passed through a function beside one that is an argument. Translator 15
 * aborts on this unless the code is optimised.
 */

//! source-only
//! require __opencl_c_images
//! run sample  image 2d 2 1 r float32 in float 4 8  sampler pixels border nearest
//!    out float within 0.05 8 4 7 0
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

float
at(read_only image2d_t in, sampler_t sampler, float x)
{
   return read_imagef(in, sampler, (float2)(x, 0.5f)).x;
}

kernel void
sample(read_only image2d_t in, sampler_t given, global float4 *out)
{
   *out =
      (float4)(at(in, edge, 5.25f), at(in, repeating, 5.25f), at(in, smooth, 1.25f), at(in, given, 5.25f));
}
