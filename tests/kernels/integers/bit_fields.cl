/* The extended bit operations, with empty fields and fields as wide as their type. */
//! source-only
//! require cl_khr_extended_bit_ops

//! run fields range 4
//!    out uint 0x876540d1 0xfffffff2 0x32 0x84c2a6e1   0x87654321 0 0 0x84c2a6e1
//!             0xd 0x87654321 0x87654321 0x84c2a6e1    0xd7654321 0xfffffff8 8 0x84c2a6e1
//!    in uint 4 6  32 0  0 32  28 4
//!    value uint 0x87654321
kernel void fields(global uint4 *out, global const uint2 *places, uint base)
{
   uint2 place = places[get_global_id(0)];
   out[get_global_id(0)] =
      (uint4)(bitfield_insert(base, 0xdu, place.x, place.y), bitfield_extract_signed(base, place.x, place.y),
              bitfield_extract_unsigned(base, place.x, place.y), bit_reverse(base));
}

//! run widths
//!    out ulong 0x8040000000000001 0x80 -1 0x8040
//!    value ulong 0x8000000000000201
kernel void widths(global long *out, long base)
{
   out[0] = bit_reverse(base);
   out[1] = bit_reverse((uchar2)(base)).y;
   out[2] = bitfield_extract_signed(base, 63, 1);
   out[3] = bit_reverse((ushort)base);
}
