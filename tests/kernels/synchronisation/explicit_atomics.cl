/* OpenCL C 3.0's atomics, at the order and scope that every device has. */

//! options "-cl-std=CL3.0"
//! run contend range 32 group 32  inout int 0 100 0 -> 496 69 96  out int 1 0 7 8
#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void
contend(global atomic_int *cells, global int *out)
{
   local atomic_int shared;
   local atomic_flag flag;
   int id = get_local_id(0);
   atomic_fetch_add_explicit(&cells[0], id, RELAXED);
   atomic_fetch_min_explicit(&cells[1], 100 - id, RELAXED);

   int seen = atomic_load_explicit(&cells[2], RELAXED);
   while (!atomic_compare_exchange_weak_explicit(&cells[2], &seen, seen + 3, memory_order_relaxed, RELAXED))
      continue;
   if (id > 0)
      return;

   atomic_flag_clear_explicit(&flag, RELAXED);
   out[0] = !atomic_flag_test_and_set_explicit(&flag, RELAXED);
   atomic_store_explicit(&shared, 7, RELAXED);
   atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
   seen = 6;
   out[1] = atomic_compare_exchange_strong_explicit(&shared, &seen, 9, memory_order_relaxed, RELAXED);
   out[2] = seen;
   out[3] = atomic_exchange_explicit(&shared, 0, RELAXED) + atomic_flag_test_and_set_explicit(&flag, RELAXED);
}
