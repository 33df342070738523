/* Two pointers change places on every turn of a loop. */

//! run in_buffers  inout int 1 -> 7  inout int 0 -> 15  value int 3
kernel void
in_buffers(global int *from, global int *to, int turns)
{
   while (turns--) {
      *to = 2 * *from + 1;
      global int *spare = from;
      from = to, to = spare;
   }
}

//! run in_local_arrays range 8 group 8  inout int 1..8 -> 1 3 6 10 15 21 28 36
kernel void
in_local_arrays(global int *values)
{
   local int first[8], second[8];
   local int *from = first, *to = second;
   int i = get_local_id(0);
   from[i] = values[i];
   for (int span = 1; span < get_local_size(0); span *= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      to[i] = from[i] + (i >= span ? from[i - span] : 0);
      local int *spare = from;
      from = to, to = spare;
   }
   values[i] = from[i];
}
