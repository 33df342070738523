/* The work-item functions with offsets, for dimensions chosen at run time and for those that do not exist.
 * A row holds the global, local and group ids, the offset, and the global, local and group counts.
 */

//! run last_item range 6 4 10 group 3 4 2 offset 100 20 3  value int 4
//!    out ulong 3,  105 2 1 100 6 3 2,  23 3 0 20 4 4 1,  12 1 4 3 10 2 5,  0 0 0 0 1 1 1
//! run last_item range 8 group 2  value int 4
//!    out ulong 1,  7 1 3 0 8 2 4,  (0 0 0 0 1 1 1)*3
//! run last_item range 2 9 group 1 3 offset 0 7  value int 3
//!    out ulong 2,  1 0 1 0 2 1 2,  15 2 2 7 9 3 3,  0 0 0 0 1 1 1
kernel void
last_item(int dimensions, global ulong *out)
{
   for (uint d = 0; d < get_work_dim(); d++) {
      if (get_global_id(d) != get_global_offset(d) + get_global_size(d) - 1)
         return;
   }
   *out++ = get_work_dim();
   for (uint d = 0; d < dimensions; d++) {
      *out++ = get_global_id(d), *out++ = get_local_id(d), *out++ = get_group_id(d);
      *out++ = get_global_offset(d);
      *out++ = get_global_size(d), *out++ = get_local_size(d), *out++ = get_num_groups(d);
   }
}
