/* vload and vstore need only the alignment of one element. */

//! run shift_bytes group 1  value int 1  inout uchar 0..23 -> 0 1 2 3 4 3..18 21 22 23
kernel void
shift_bytes(int one, global uchar *bytes)
{
   local uchar shared[24];
   uchar own[24];
   vstore16(vload16(0, bytes + 3 * one), 0, shared + one);
   vstore8(vload8(0, shared + one), 0, own + 7 * one);
   vstore8(vload8(1, shared + one), 1, own + 7 * one);
   vstore16(vload16(0, own + 7 * one), 0, bytes + 5 * one);
}

//! run shift_words  value int 1  in float 0..9  inout float 0*8 -> 0 0 0 5 6 7 8 0
kernel void
shift_words(int one, constant float *in, global float *out)
{
   vstore4(vload4(one, in + one), 0, out + 3);
}
