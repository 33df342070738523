/* Exclusive prefix sums: up a tree and down again in each block, two elements a work-item. */
kernel void
scan_blocks(global uint *sums, global uint *totals, global const uint *values, local uint *tree)
{
   uint own = get_local_id(0), size = 2 * get_local_size(0), first = 2 * get_global_id(0);
   tree[2 * own] = values[first];
   tree[2 * own + 1] = values[first + 1];

   for (uint span = 1; span < size; span *= 2) {
      uint right = 2 * span * (own + 1) - 1;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (right < size)
         tree[right] += tree[right - span];
   }
   if (own == 0) {
      totals[get_group_id(0)] = tree[size - 1];
      tree[size - 1] = 0;
   }
   for (uint span = size / 2; span > 0; span /= 2) {
      uint right = 2 * span * (own + 1) - 1;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (right < size) {
         uint left_total = tree[right - span];
         tree[right - span] = tree[right];
         tree[right] += left_total;
      }
   }

   barrier(CLK_LOCAL_MEM_FENCE);
   sums[first] = tree[2 * own];
   sums[first + 1] = tree[2 * own + 1];
}

kernel void
add_offsets(global uint2 *sums, global const uint *offsets)
{
   sums[get_global_id(0)] += offsets[get_group_id(0)];
}
