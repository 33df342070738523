/* Sub-group scans of doubles see only the lanes that take part, also where doubles are computed with integers.
 */

//! options "-cl-std=CL3.0"
//! require cl_khr_fp64
//! require cl_khr_subgroup_non_uniform_arithmetic
//! require cl_khr_subgroup_clustered_reduce
//! run scans range 36 group 36  out int (1 1 1 1)*36
kernel void
scans(global int4 *out)
{
   int lane = get_sub_group_local_id();
   double unit = 0x1p-1074;
   int4 right = 1;
   right.x = sub_group_reduce_add(unit) == get_sub_group_size() * unit;
   right.y = sub_group_clustered_reduce_max(lane * unit, 2) == (lane | 1) * unit;
   if (lane % 2) {
      right.z = sub_group_non_uniform_scan_exclusive_add(unit) == lane / 2 * unit;
      right.w = sub_group_non_uniform_scan_inclusive_min(lane * unit) == unit;
   }
   out[get_local_id(0)] = right;
}
