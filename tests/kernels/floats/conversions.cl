/* Casts to integers truncate, and casts to floats round to even. */

//! run to_integers
//!    in float -2.75 200.9 3e9 -0x1p40 0x1p63
//!    out long -2 -2 200 3000000000 -1099511627776 ulong 0x8000000000000000
kernel void
to_integers(global const float *in, global long *out)
{
   *out++ = (char)in[0], *out++ = (int)in[0], *out++ = (uchar)in[1];
   *out++ = (uint)in[2], *out++ = (long)in[3], *out++ = (ulong)in[4];
}

//! run to_floats
//!    in long -1 16777217 16777219 0x1000001000000001
//!    out float -1 255 0x1p32 0x1p64 16777216 16777220 0x1.000002p60
kernel void
to_floats(global const long *in, global float *out)
{
   *out++ = (char)in[0], *out++ = (uchar)in[0], *out++ = (uint)in[0], *out++ = (ulong)in[0];
   *out++ = (int)in[1], *out++ = (int)in[2], *out++ = in[3];
}

//! run with_modes
//!    in float -2.5 2.5 300 nan
//!    in int -5 7 300 255
//!    out int -2 2 300 0,  -3 2 300 0,  -2 3 127 0,  0 7 255 255
kernel void
with_modes(global const float4 *reals, global const int4 *wholes, global int4 *out)
{
   out[0] = convert_int4_sat_rte(*reals);
   out[1] = convert_int4_sat_rtn(*reals);
   out[2] = convert_int4(convert_char4_sat_rtp(*reals));
   out[3] = convert_int4(convert_uchar4_sat_rte(*wholes));
}
