/* Every work-item runs once, whatever group size the driver picks and however many groups there are. */

//! run visit range 1009  inout int 0*1009 -> 1..1009
//! run visit range 7 11 13 offset 1 2 3  inout int 0*1001 -> 1..1001
//! run visit range 140002 group 2  inout int 0*140002 -> 1..140002
//! run visit range 2 70001 group 1 1 offset 5 6  inout int 0*140002 -> 1..140002
//! run visit range 1 1 70001 group 1 1 1  inout int 0*70001 -> 1..70001
kernel void
visit(global int *cells)
{
   size_t by_id = 0, by_group = 0;
   for (int d = 2; d >= 0; d--) {
      by_id = by_id * get_global_size(d) + get_global_id(d) - get_global_offset(d);
      by_group = (by_group * get_num_groups(d) + get_group_id(d)) * get_local_size(d) + get_local_id(d);
   }
   cells[by_id] += by_group + 1;
}
