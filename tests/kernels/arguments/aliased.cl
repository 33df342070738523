/* Two arguments may be one buffer, so a store through one changes what the other loads. */

//! run interleave  inout int 1 0 0 -> 11 1 11  same 0
//! run interleave  inout int 1 0 0 -> 1 1 1  inout int 5 -> 11
kernel void
interleave(global int *a, global int *b)
{
   int before = a[0];
   b[0] = before + 10;
   a[2] = a[0];
   a[1] = before;
}

//! run running_sum  inout int 1..6 -> 1 3 6 10 15 21  same 0  value int 6
kernel void
running_sum(global int *out, global const int *in, int count)
{
   for (int i = 1; i < count; i++)
      out[i] = in[i - 1] + in[i];
}

//! run other_type  inout uint 0 0 -> 0x11ff3344 0x11ff3344  same 0
kernel void
other_type(global uint *words, global uchar *bytes)
{
   words[0] = 0x11223344;
   bytes[2] = 0xff;
   words[1] = words[0];
}

//! run equal  in int 0 0  same 0  out int 1 0 1
//! run equal  in int 0 0  in int 0 0  out int 0 0 0
kernel void
equal(global const int *a, global const int *b, global int *out)
{
   out[0] = a == b;
   out[1] = a + 1 == b;
   out[2] = (ulong)a == (ulong)b;
}
