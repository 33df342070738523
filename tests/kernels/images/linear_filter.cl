/* The linear filter blends neighbours, with what the addressing mode puts beyond the edge. */

//! require __opencl_c_images
//! run sample range 3  image 2d 2 2 r float32 in float 4 8 20 40  sampler pixels edge linear
//!    in float 1 1, 0.75 0.5, 0 0.5  out float within 0.2 18 5 4
//! run sample range 3  image 2d 2 2 r float32 in float 4 8 20 40  sampler pixels border linear
//!    in float 1 1, 0.75 0.5, 0 0.5  out float within 0.2 18 5 2
//! run sample range 3  image 2d 2 2 r float32 in float 4 8 20 40  sampler normalized repeat linear
//!    in float 0.5 0.5, 1.375 0.25, 0 0.25  out float within 0.2 18 5 6
//! run sample range 3  image 2d 2 2 r float32 in float 4 8 20 40  sampler normalized mirror linear
//!    in float 0.5 0.5, 1.375 0.25, 0 0.25  out float within 0.2 18 7 4
kernel void
sample(read_only image2d_t in, sampler_t sampler, global const float2 *places, global float *out)
{
   out[get_global_id(0)] = read_imagef(in, sampler, places[get_global_id(0)]).x;
}

/* Bytes blend at full precision, and the centre of a texel takes nothing from a huge neighbour. */
//! run sample range 1  image 2d 2 1 r unorm8 in uchar 0 1  sampler pixels edge linear
//!    in float 1 0.5  out float within 0.0002 0.00196
//! run sample range 1  image 2d 2 1 r unorm8 in uchar 0 1  sampler normalized repeat linear
//!    in float 0 0.5  out float within 0.0002 0.00196
//! run sample range 3  image 2d 7 1 r float32 in float 1e30 1 1e30 2 1e30 3 1e30  sampler pixels edge linear
//!    in float 1.5 0.5, 3.5 0.5, 5.5 0.5  out float 1 2 3
