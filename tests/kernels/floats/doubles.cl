/* Doubles are correctly rounded, denormals included, where Vulkan promises only single precision. */

//! require cl_khr_fp64
//! run exact  value double 0x1.0000004p0  value double 3  value double 0x1p-1022
//!    out double 0x1p-52 0x1.5555555555555p-2 0x1.bb67ae8584caap+0 0x0.5555555555555p-1022 0x1p-1074
//!       0x1.0000008p0 9007199254740992 1
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

kernel void
exact(double x, double three, double least_normal, global double *out)
{
   *out++ = fma(x, x, -0x1.0000008p0), *out++ = 1 / three, *out++ = sqrt(three);
   *out++ = least_normal / three, *out++ = least_normal * 0x1p-52, *out++ = x + x - 1;
   *out++ = (double)((long)(three * 0x1p52) - 0xfffffffffffff), *out++ = (float)x;
}

//! run library  in double 2.5 1e22
//!    out double ulps 4 0x1.326af0dcfcab1p-1 -0x1.b453ab76bf397p-1 0x1.d5240f0e0e078p-1 0x1.95414621954fep+5
//!       0x1.85d6fd931e0bbp+3 inf ulps 16 0x1.3c3a4edfa9759p+3 1e55
kernel void
library(global const double2 *in, global double2 *out)
{
   *out++ = sin(*in), *out++ = log(*in), *out++ = exp(*in), *out++ = pow(*in, (double2)2.5);
}
