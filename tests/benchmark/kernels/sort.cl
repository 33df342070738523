/* A bitonic sort with a work-item for each pair. Steps within a block stay in local memory. */
#define GROUP 256

uint
lower_of_pair(uint pair, uint distance)
{
   return 2 * pair - (pair & (distance - 1));
}

/* Runs of length `run` go up and down in turn. */
void
merge_block(local uint *block, uint run)
{
   for (uint distance = min(run / 2, (uint)GROUP); distance > 0; distance /= 2) {
      uint low = lower_of_pair(get_local_id(0), distance);
      bool descending = (2 * GROUP * get_group_id(0) + low) & run;
      uint a = block[low], b = block[low + distance];
      if ((a > b) != descending) {
         block[low] = b;
         block[low + distance] = a;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
   }
}

void
load_block(local uint *block, global const uint *keys)
{
   vstore2(vload2(get_global_id(0), keys), get_local_id(0), block);
   barrier(CLK_LOCAL_MEM_FENCE);
}

void
store_block(global uint *keys, local const uint *block)
{
   vstore2(vload2(get_local_id(0), block), get_global_id(0), keys);
}

kernel void
sort_blocks(global uint *sorted, global const uint *keys)
{
   local uint block[2 * GROUP];
   load_block(block, keys);
   for (uint run = 2; run <= 2 * GROUP; run *= 2)
      merge_block(block, run);
   store_block(sorted, block);
}

kernel void
merge_blocks(global uint *keys, uint run)
{
   local uint block[2 * GROUP];
   load_block(block, keys);
   merge_block(block, run);
   store_block(keys, block);
}

kernel void
merge_far(global uint *keys, uint run, uint distance)
{
   uint low = lower_of_pair(get_global_id(0), distance);
   uint a = keys[low], b = keys[low + distance];
   keys[low] = low & run ? max(a, b) : min(a, b);
   keys[low + distance] = low & run ? min(a, b) : max(a, b);
}
