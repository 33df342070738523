/* Float atomics in global and local memory. The sums are exact, so their order does not matter. */

//! options "-cl-std=CL3.0"
//! require cl_ext_float_atomics
//! run contend range 256 group 64  inout float 0 0 0 -1000 0 -> 128 -64 -155 100 512
#define RELAXED memory_order_relaxed, memory_scope_device

kernel void
contend(global atomic_float *cells)
{
   local atomic_float shared;
   float value = 100.0f - get_global_id(0);
   if (get_local_id(0) == 0)
      atomic_init(&shared, 0);
   barrier(CLK_LOCAL_MEM_FENCE);

   atomic_fetch_add_explicit(&cells[0], 0.5f, RELAXED);
   atomic_fetch_sub_explicit(&cells[1], 0.25f, RELAXED);
   atomic_fetch_min_explicit(&cells[2], value, RELAXED);
   atomic_fetch_max_explicit(&cells[3], value, RELAXED);
   atomic_fetch_add_explicit(&shared, 2.0f, RELAXED);

   barrier(CLK_LOCAL_MEM_FENCE);
   if (get_local_id(0) == 0)
      atomic_fetch_add_explicit(&cells[4], atomic_load_explicit(&shared, RELAXED), RELAXED);
}
