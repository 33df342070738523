/* Work-group functions share their scratch memory, so they must be right back to back and in loops. Sizes
 * that are no multiple of a sub-group leave the last one partly filled.
 */

//! options "-cl-std=CL3.0"
//! require __opencl_c_work_group_collective_functions
//! run back_to_back range 74 group 37
//!    out int 369606*37 389606*37
//!    out int -4 -1 -2 4 6 4 9 10 7 11 11 7 10 9 15 17 15 20 21 18 22 22 18 21 20 26 28 26 31 32 29 33 33 29
//!       32 31 37 2 0 5 6 3 7 7 3 6 5 11 13 11 16 17 14 18 18 14 17 16 22 24 22 27 28 25 29 29 25 28 27 33 35
//!       33 38 39
//!    out int 2147483647 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4
//!       -4 -4 -4 -4 -4 -4 -4 -4 2147483647 2 -2 -2 -2 -3 -3 -3 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4
//!       -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4 -4
//!    out int -1*37 5*37
//! run back_to_back range 3 group 3
//!    out int -20397*3
//!    out int -4 -1 -2
//!    out int 2147483647 -4 -4
//!    out int 3*3
kernel void
back_to_back(global int *reduced, global int *inclusive, global int *exclusive, global int *broadcast)
{
   int id = get_global_id(0), value = id * 7 % 11 - 4;
   reduced[id] = 10000 * work_group_reduce_add(value) + 100 * work_group_reduce_min(value) +
                 work_group_reduce_max(value);
   inclusive[id] = work_group_scan_inclusive_add(value);
   exclusive[id] = work_group_scan_exclusive_min(value);
   broadcast[id] = work_group_broadcast(value, get_local_size(0) - 2);
}

//! run in_a_loop range 45 group 45  value int 6  out uint 63 73 96 83 10 16 36 41 78 10 68 95 8 65 29 58 90
//!       47 51 47 46 80 72 26 33 94 64 21 51 56 91 19 0 98 17 78 4 59 98 64 14 79 56 47 25
kernel void
in_a_loop(int turns, global uint *out)
{
   uint value = get_local_id(0);
   for (int turn = 0; turn < turns; turn++) {
      value = work_group_scan_exclusive_add(value);
      value = (value + work_group_reduce_max(value)) % 101;
   }
   out[get_local_id(0)] = value;
}

//! run in_a_box range 5 3 7 group 5 3 7
//!    out long 0x100000000..0x6900000000:0x100000000
//!    out float (2730 -inf 44 1)  (2730 0 44 1)  (2730 ? 44 1)*102  (2730 51.5 44 1)
kernel void
in_a_box(global long *wide, global float4 *out)
{
   size_t id = get_local_linear_id();
   wide[id] = work_group_scan_inclusive_add(0x100000000L);
   out[id].x = work_group_reduce_add(id * 0.5f);
   out[id].y = work_group_scan_exclusive_max(id * 0.5f);
   out[id].z = work_group_broadcast((float)id, 4, 2, 2);
   out[id].w = work_group_any(id == 104) && work_group_all(id < 105) && !work_group_all(id < 104);
}

//! run smaller_last_group range 21 group 16  out int 16*16 5*5
kernel void
smaller_last_group(global int *out)
{
   out[get_global_id(0)] = work_group_reduce_add(1);
}
