/* as_type keeps the bytes when the number and width of components change. */

//! run reinterpret
//!    in uchar 1..16
//!    out ulong 0x100f0e0d0c0b0a09 0x0807060504030201
//!    out ushort 0x0605 0x0807 0x0201 0x0403
//!    out uint 0x01020304 0x84030201
kernel void
reinterpret(global const uchar16 *in, global ulong2 *wide, global ushort4 *narrow, global uint *words)
{
   *wide = as_ulong2(*in).yx;
   *narrow = as_ushort4(as_float4(*in).yx);
   words[0] = as_uint(in->s3210);
   words[1] = as_uint(-as_float(in->s0123));
}
