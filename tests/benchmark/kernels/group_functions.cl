/* Sums and prefix sums within each group: by the usual trees in local memory, and by the work-group
 * functions. */
#define GROUP 256

kernel void
reduce_by_hand(global uint *out, global const uint *in)
{
   local uint sums[GROUP];
   uint own = get_local_id(0);
   sums[own] = in[get_global_id(0)];
   for (uint active = GROUP / 2; active > 0; active /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (own < active)
         sums[own] += sums[own + active];
   }
   if (own == 0)
      out[get_group_id(0)] = sums[0];
}

uint
scan(local uint *sums, uint value)
{
   uint own = get_local_id(0);
   for (uint span = 1; span < GROUP; span *= 2) {
      sums[own] = value;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (own >= span)
         value += sums[own - span];
      barrier(CLK_LOCAL_MEM_FENCE);
   }
   return value;
}

kernel void
inclusive_by_hand(global uint *out, global const uint *in)
{
   local uint sums[GROUP];
   out[get_global_id(0)] = scan(sums, in[get_global_id(0)]);
}

kernel void
exclusive_by_hand(global uint *out, global const uint *in)
{
   local uint sums[GROUP];
   uint value = in[get_global_id(0)];
   out[get_global_id(0)] = scan(sums, value) - value;
}

#ifdef __opencl_c_work_group_collective_functions
kernel void
reduce_built_in(global uint *out, global const uint *in)
{
   uint sum = work_group_reduce_add(in[get_global_id(0)]);
   if (get_local_id(0) == 0)
      out[get_group_id(0)] = sum;
}

kernel void
inclusive_built_in(global uint *out, global const uint *in)
{
   out[get_global_id(0)] = work_group_scan_inclusive_add(in[get_global_id(0)]);
}

kernel void
exclusive_built_in(global uint *out, global const uint *in)
{
   out[get_global_id(0)] = work_group_scan_exclusive_add(in[get_global_id(0)]);
}
#endif
