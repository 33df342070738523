/* Index arithmetic may be narrowed only where that changes nothing. */

//! run past_32_bits range 4 offset 4294967294
//!    out ulong 4294967294..4294967297
//!    out uint 0 0 1 1
kernel void
past_32_bits(global ulong *ids, global uint *high)
{
   size_t i = get_global_id(0) - get_global_offset(0);
   ids[i] = get_global_id(0);
   high[i] = get_global_id(0) >> 32;
}

//! run products range 4
//!    value uint 0x80000000
//!    out ulong 0 0x80000000 0x100000000 0x180000000
//!    out int 1 0 0 0
kernel void
products(uint factor, global ulong *out, global int *wrapped)
{
   size_t i = get_global_id(0);
   out[i] = i * factor;
   wrapped[i] = i - 1 > 0xffffffff;
}

//! run there_and_back range 4
//!    value long 0x500000003  value long -0x500000000  value uint 0xffffffff
//!    in int 10..17
//!    out int 13 10 12,  14 11 11,  15 12 10,  16 13 17
kernel void
there_and_back(long far, long back, uint minus_one, global const int *in, global int *out)
{
   uint i = get_global_id(0);
   out[3 * i] = in[far + i + back];
   out[3 * i + 1] = in[i + 1 + minus_one];
   out[3 * i + 2] = (in + 4)[i == 3 ? 3 : -2 - (int)i];
}
