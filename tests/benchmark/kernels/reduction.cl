/* Each work-item strides over the input; each group then adds up its sums as a tree. */
kernel void
sum(global float *totals, global const float *values, int count, local float *sums)
{
   uint own = get_local_id(0);
   float total = 0;
   for (int i = get_global_id(0); i < count; i += get_global_size(0))
      total += values[i];
   sums[own] = total;

   for (uint active = get_local_size(0) / 2; active > 0; active /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (own < active)
         sums[own] += sums[own + active];
   }
   if (own == 0)
      totals[get_group_id(0)] = sums[0];
}
