/* Components can be picked, rearranged and assigned, by name or by an index known only at run time. */

//! run rearrange
//!    in int 0..15
//!    out int 15..0:-1,  0..14:2 1..15:2,  8 1 9 3 10 5 11 7 8 9 10 11 12 2 14 1
kernel void
rearrange(global const int16 *in, global int16 *out)
{
   int16 v = *in;
   out[0] = v.sfedcba9876543210;
   out[1] = (int16)(v.even, v.odd);
   v.lo.even = v.hi.lo;
   v.sfd = in->s12;
   out[2] = v;
}

//! run indexed range 3
//!    in short 10..17
//!    in ushort 7 0 9 2
//!    out short 10 17 10 11 12,  13 17 10 11 -1,  16 17 10 11 12
kernel void
indexed(global const short8 *in, global const ushort4 *mask, global short *out)
{
   int i = get_global_id(0);
   short8 v = *in;
   out[5 * i] = v[3 * i];
   v[4 - 2 * (i & 1)] = -1;
   vstore4(shuffle(v, *mask), 0, out + 5 * i + 1);
}

//! run one_component
//!    inout uchar 1..8 -> 1 2 3 4 5 99 7 8
kernel void
one_component(global uchar4 *values)
{
   values[1].y = 99;
}
