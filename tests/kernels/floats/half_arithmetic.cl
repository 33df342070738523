/* Half arithmetic rounds to half after each operation. */

//! require cl_khr_fp16
//! run compute
//!    value half 2048
//!    in half 1 3 -0.25 64
//!    out half 2048 2052 2048 2112,  2048 6144 -512 inf
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void
compute(half large, global const half4 *in, global half4 *out)
{
   out[0] = large + *in;
   out[1] = large * *in;
}
