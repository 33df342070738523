/* Each addressing mode, from a sampler argument, over pixels -5 to 8 of a row of four. */

//! require __opencl_c_images
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 1  sampler pixels edge nearest
//!    out float 1*5 1..4 4*5
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 1  sampler pixels border nearest
//!    out float 0*5 1..4 0*5
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 0.25  sampler normalized edge
//!       nearest
//!    out float 1*5 1..4 4*5
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 0.25  sampler normalized border
//!       nearest
//!    out float 0*5 1..4 0*5
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 0.25  sampler normalized repeat
//!       nearest
//!    out float 4 (1..4)*3 1
//! run sweep range 14  image 2d 4 1 r float32 in float 1..4  value float 0.25  sampler normalized mirror
//!       nearest
//!    out float 4 4..1:-1 1..4 4..1:-1 1
kernel void
sweep(read_only image2d_t in, float scale, sampler_t sampler, global float *out)
{
   float x = (int)get_global_id(0) - 4.5f;
   out[get_global_id(0)] = read_imagef(in, sampler, (float2)(x * scale, 0.5f)).x;
}
