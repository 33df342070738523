/* The last group in each dimension may be smaller; it knows its own size and the size that was asked for. */

//! options "-cl-std=CL3.0"
//! run describe range 7 group 3 offset 10  out int 0 0 3 3 1 0 3 3 2 0 3 3 0 1 3 3 1 1 3 3 2 1 3 3 0 2 1 1
//!       out int 7 3 3 1 1 1
//! run describe range 3 5 group 2 4  out int 0 0 8 8 1 0 8 8 0 1 4 4 2 0 8 8 3 0 8 8 1 1 4 4 4 0 8 8 5 0 8 8
//!       2 1 4 4 6 0 8 8 7 0 8 8 3 1 4 4 0 2 2 2 1 2 2 2 0 3 1 1  out int 3 2 2 5 4 2
//! run describe range 2 group 8  out int 0 0 2 2,  1 0 2 2  out int 2 8 1 1 1 1
kernel void
describe(global int4 *items, global int *sizes)
{
   local int present;
   if (get_local_linear_id() == 0)
      present = 0;
   barrier(CLK_LOCAL_MEM_FENCE);
   atomic_inc(&present);
   barrier(CLK_LOCAL_MEM_FENCE);

   int group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
   items[get_global_linear_id()] =
      (int4)(get_local_linear_id(), group, get_local_size(0) * get_local_size(1), present);
   if (get_global_linear_id() + 1 == get_global_size(0) * get_global_size(1)) {
      for (int d = 0; d < 2; d++)
         vstore3((int3)(get_global_size(d), get_enqueued_local_size(d), get_num_groups(d)), d, sizes);
   }
}
