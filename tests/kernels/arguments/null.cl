/* A buffer argument may be null, and the kernel can tell. The same kernel then runs with a real one. */

//! run optional  null  null  out int -1 -2 1 1
//! run optional  in int 5  null  out int 5 -2 0 0
//! run optional  null  in int 6  out int -1 6 1 1
kernel void
optional(global const int *first, constant int *second, global int *out)
{
   out[0] = first ? *first : -1;
   out[1] = second != 0 ? *second : -2;
   out[2] = (ulong)first == 0;
   out[3] = !(out[0] < 100 ? first : out);
}
