/* Whatever their size, sub-groups divide a group between them, and their functions see just their own
 * members. */

//! options "-cl-std=CL3.0"
//! require __opencl_c_subgroups
//! run survey range 37 group 37  inout int 0 0 -> 37 666  out int (0 1 0 1)*37
kernel void
survey(global int *totals, global int4 *out)
{
   int id = get_local_id(0), lane = get_sub_group_local_id(), size = get_sub_group_size();
   int sum = sub_group_reduce_add(id), last = sub_group_broadcast(lane, size - 1);
   out[id] = (int4)(sub_group_reduce_add(1) - size, sub_group_scan_inclusive_add(1) - lane,
                    sub_group_scan_exclusive_add(2) - 2 * lane, sub_group_all(lane <= last));
   if (lane == 0) {
      atomic_add(&totals[0], size);
      atomic_add(&totals[1], sum);
   }
}
