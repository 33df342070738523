/* 64-bit atomics carry into the high word and compare all of it. */

//! require cl_khr_int64_base_atomics  require cl_khr_int64_extended_atomics
//! run contend range 256 group 64
//!    inout long 0 0 0 0 0 0 -> 0xffffffff00 -0xff00000000 ulong 0xff00000000 long -1 0x10000000100
//!       0xffffffff00
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void
contend(global long *cells)
{
   local long shared;
   long id = get_global_id(0), seen;
   if (get_local_id(0) == 0)
      shared = 0;
   barrier(CLK_LOCAL_MEM_FENCE);

   atom_add(&cells[0], 0xffffffffL);
   atom_min(&cells[1], -(id << 32));
   atom_max((global ulong *)&cells[2], (ulong)id << 32);
   atom_or(&cells[3], (long)(1UL << id % 64));
   do
      seen = *(volatile global long *)&cells[4];
   while (atom_cmpxchg(&cells[4], seen, seen + 0x100000001L) != seen);
   atom_add(&shared, 0xffffffffL);

   barrier(CLK_LOCAL_MEM_FENCE);
   if (get_local_id(0) == 0)
      atom_add(&cells[5], shared);
}
