/* No update is lost when thousands of work-items go for the same words. */

//! run contend range 4096 group 64
//!    inout int 0 0 0 0 float 0 -> int 4096 8386560 4095 -1 float 2048
//!    inout int 0*4096 -> 1*4096
kernel void
contend(global int *cells, global int *tickets)
{
   int id = get_global_id(0), seen;
   tickets[atomic_inc(&cells[0])]++;
   atomic_add(&cells[1], id);
   atomic_max(&cells[2], id);
   atomic_or(&cells[3], 1u << id % 32);

   volatile global int *sum = &cells[4];
   do
      seen = *sum;
   while (atomic_cmpxchg(sum, seen, as_int(as_float(seen) + 0.5f)) != seen);
}

//! run older_names range 128 group 32  inout int 0 -> 128
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable

kernel void
older_names(global int *total)
{
   local int count;
   if (get_local_id(0) == 0)
      count = 0;
   barrier(CLK_LOCAL_MEM_FENCE);
   atom_inc(&count);
   barrier(CLK_LOCAL_MEM_FENCE);
   if (get_local_id(0) == 0)
      atom_add(total, count);
}
