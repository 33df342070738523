/* Zeros keep their signs and NaNs spread, so the identities of real numbers do not hold. */

//! run identities range 4
//!    in float -0 inf nan -3
//!    out float  0 -0 0 nan 0 0,  inf nan nan nan -inf -inf,  nan*6,  -3 -0 0 1 3 3
kernel void
identities(global const float *in, global float *out)
{
   float x = in[get_global_id(0)];
   out += 6 * get_global_id(0);
   *out++ = x + 0.0f, *out++ = x * 0.0f, *out++ = x - x, *out++ = x / x, *out++ = -x, *out++ = 0.0f - x;
}

//! run compare range 4
//!    in float 1 2,  0 -0,  nan 1,  inf inf
//!    out char 1 1 0 1 0 0 1 1,  0 1 1 0 1 0 0 1,  0 0 0 1 0 0 1 0,  0 1 1 0 1 0 0 1
kernel void
compare(global const float2 *in, global char *out)
{
   float a = in[get_global_id(0)].x, b = in[get_global_id(0)].y;
   out += 8 * get_global_id(0);
   *out++ = a < b, *out++ = a <= b, *out++ = a == b, *out++ = a != b;
   *out++ = a >= b, *out++ = a > b, *out++ = !(a >= b), *out++ = a == a;
}
