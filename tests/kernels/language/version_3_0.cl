/* OpenCL C 3.0, with what it takes from 2.0 for every device. */

//! options "-cl-std=CL3.0"
//! run report range 2 group 2  value uint 48  out int 300 5,  300 4
kernel void
report(uint x, global int2 *out)
{
   local int shared[2];
   size_t i = get_local_id(0);
   shared[i] = ctz(x << i);
   work_group_barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = (int2)(__OPENCL_C_VERSION__, shared[1 - i]);
}
