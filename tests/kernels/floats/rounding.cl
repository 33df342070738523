/* Each operation rounds once, in the order written, and division works over the whole range. */
#pragma OPENCL FP_CONTRACT OFF

//! run in_order
//!    value float 0x1.001p0  value float 0x1p24  value float 1
//!    out float 0 0x1p-24 0 1
kernel void
in_order(float x, float large, float one, global float *out)
{
   float square = one + 0x1p-11f;
   out[0] = x * x - square;
   out[1] = fma(x, x, -square);
   out[2] = large + one - large;
   out[3] = large - large + one;
}

//! run divide range 5
//!    in float 1 3,  0x1p127 0x1.8p127,  0x1p-120 0x1p-125,  -1 0,  5 inf
//!    out float ulps 2  0.333333333 0.666666667 32 -inf 0
kernel void
divide(global const float2 *in, global float *out)
{
   out[get_global_id(0)] = in[get_global_id(0)].x / in[get_global_id(0)].y;
}
