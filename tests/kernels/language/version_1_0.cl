/* OpenCL C 1.0 has no option of its own; its programs ask for what later versions take for granted. */

//! run store range 4  out char 0..3  inout int 0 -> 3
#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable

__kernel void
store(__global char *bytes, __global int *highest)
{
   __private int id = get_global_id(0);
   bytes[id] = id;
   write_mem_fence(CLK_GLOBAL_MEM_FENCE);
   atom_max(highest, id);
}
