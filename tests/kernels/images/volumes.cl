/* 3D images are written, and filtered along all three axes. */

//! require cl_khr_3d_image_writes
//! run turn_over range 4 3 2  image 3d 4 3 2 r float32 in float 1..24  image 3d 4 3 2 r float32 out float
//!       24..1:-1
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

kernel void
turn_over(read_only image3d_t in, write_only image3d_t out)
{
   int4 place = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
   write_imagef(out, get_image_dim(out) - 1 - place, read_imagef(in, place));
}

//! run blend  image 3d 2 2 2 r float32 in float 0 1 10 11 100 101 110 111  sampler pixels edge linear
//!    out float within 0.5 80.25
kernel void
blend(read_only image3d_t in, sampler_t sampler, global float *out)
{
   *out = read_imagef(in, sampler, (float4)(0.75f, 1.0f, 1.25f, 0)).x;
}
