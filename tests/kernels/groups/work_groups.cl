/* Work-group functions back to back and in a loop, in a group that leaves its last sub-group partial. */
//! options "-cl-std=CL3.0"
//! require __opencl_c_work_group_collective_functions

//! run scans range 10 group 5
//!    out long 15 1 0 1 5   15 3 1 1 5   15 6 3 1 5   15 10 6 1 5   15 15 10 1 5
//!             40 6 0 6 10  40 13 6 6 10  40 21 13 6 10  40 30 21 6 10  40 40 30 6 10
kernel void scans(global long *out)
{
   int x = get_global_id(0) + 1;
   out += 5 * get_global_id(0);
   out[0] = work_group_reduce_add(x);
   out[1] = work_group_scan_inclusive_add((ulong)x);
   out[2] = work_group_scan_exclusive_add((float)x);
   out[3] = work_group_reduce_min((uint)x);
   out[4] = -work_group_reduce_min(-x);
}

//! run identities range 2 group 2
//!    out int 0x7fffffff 0x80000000 -1 0 float inf -inf  int 5*4 float 5 5
kernel void identities(global int *out)
{
   out += 6 * get_global_id(0);
   out[0] = work_group_scan_exclusive_min(5);
   out[1] = work_group_scan_exclusive_max(5);
   out[2] = work_group_scan_exclusive_min(5u);
   out[3] = work_group_scan_exclusive_max(5u);
   out[4] = as_int(work_group_scan_exclusive_min(5.0f));
   out[5] = as_int(work_group_scan_exclusive_max(5.0f));
}

//! run votes range 3 3 2 group 3 3 2
//!    out int ( int 1 0 1 0 14 )*18
kernel void votes(global int *out)
{
   int id = get_local_linear_id();
   out += 5 * id;
   out[0] = work_group_any(id == 17) != 0;
   out[1] = work_group_any(id == 18) != 0;
   out[2] = work_group_all(id < 18) != 0;
   out[3] = work_group_all(id < 17) != 0;
   out[4] = work_group_broadcast(id, 2, 1, 1);
}

//! run repeated range 37 group 37
//!    out int 2790*37
//!    value int 4
kernel void repeated(global int *out, int rounds)
{
   int sum = 0;
   for (int i = 0; i < rounds; i++)
      sum += work_group_reduce_add((int)get_local_id(0)) + work_group_broadcast((int)get_local_id(0), 30 + i);
   out[get_local_id(0)] = sum;
}
