/* Each group counts bytes in local memory, then adds its counts to the result. */
#define BIN_COUNT 256

kernel void
clear(global uint *bins)
{
   bins[get_global_id(0)] = 0;
}

kernel void
tally(global uint *bins, global const uchar *samples, int count)
{
   local uint own_bins[BIN_COUNT];
   for (int bin = get_local_id(0); bin < BIN_COUNT; bin += get_local_size(0))
      own_bins[bin] = 0;
   barrier(CLK_LOCAL_MEM_FENCE);

   for (int i = get_global_id(0); i < count; i += get_global_size(0))
      atomic_inc(&own_bins[samples[i]]);
   barrier(CLK_LOCAL_MEM_FENCE);

   for (int bin = get_local_id(0); bin < BIN_COUNT; bin += get_local_size(0))
      atomic_add(&bins[bin], own_bins[bin]);
}
