/* A call of each kind of built-in that an extension or an optional feature adds. */
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#ifdef cl_khr_subgroups
#error "The name promises independent forward progress."
#endif

kernel void
groups(global int *i, global char4 *c, global half *h, global uint4 *mask)
{
   i[0] = work_group_reduce_add(i[0]) + work_group_broadcast(i[1], 0, 0) + work_group_any(i[2]);
   i[1] = sub_group_scan_exclusive_max(i[0]) + get_sub_group_local_id() + get_enqueued_local_size(0);
   sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
   *c = sub_group_broadcast(*c, 0);
   i[2] = sub_group_elect() + sub_group_non_uniform_all_equal(*h);
   *mask = sub_group_ballot(i[0]) & get_sub_group_le_mask();
   i[3] = sub_group_ballot_exclusive_scan(*mask) + sub_group_inverse_ballot(*mask);
   *h = sub_group_non_uniform_reduce_mul(*h) + sub_group_clustered_reduce_add(*h, 4);
   i[4] = sub_group_shuffle_xor(i[0], 1) + sub_group_shuffle_up(i[0], 1);
   i[5] = sub_group_rotate(i[0], 1) + sub_group_clustered_rotate(i[0], 1, 4);
}

__attribute__((intel_reqd_sub_group_size(8))) kernel void
intel_groups(global uint *u, global float4 *f, global long *l, read_only image2d_t in, write_only image2d_t out)
{
   *f = intel_sub_group_shuffle(*f, 1) + intel_sub_group_shuffle_down(f[0], f[1], 1);
   *l = intel_sub_group_shuffle_xor(*l, 1) + intel_sub_group_shuffle_up(l[0], l[1], 1);
   intel_sub_group_block_write(u, intel_sub_group_block_read(u));
   intel_sub_group_block_write8(u, intel_sub_group_block_read8(u));
   intel_sub_group_block_write2(out, (int2)0, intel_sub_group_block_read2(in, (int2)0));
}

__attribute__((vec_type_hint(uint4))) kernel void
integers(global int *i, global uint *u, global char4 *c, global uchar4 *b, global long16 *l, global ulong16 *m)
{
   *i = dot(*c, *c) + dot(*b, *c) + dot(*c, *b) + dot_acc_sat(*c, *b, *i);
   *u = dot(*b, *b) + dot_acc_sat(*b, *b, *u) + dot_4x8packed_uu_uint(*u, *u);
   i[1] = dot_4x8packed_su_int(*u, *u) + dot_acc_sat_4x8packed_ss_int(*u, *u, *i);
   *l = bitfield_insert(*l, l[1], 1, 2) + bitfield_extract_signed(*m, 1, 2) + bit_reverse(*l);
   u[1] = bitfield_extract_unsigned(*i, 1, 2) + bit_reverse(*u);
   __builtin_assume(*i > 0);
   u[2] = __builtin_expect(*i, 1);
}

global int *global pointer;

kernel void
atomics(global atomic_float *f, local atomic_double *d, global atomic_long *l, global long *old)
{
   atomic_fetch_add(f, 1.0f);
   atomic_fetch_sub_explicit(f, 1.0f, memory_order_relaxed, memory_scope_work_group);
   atomic_fetch_min(d, 1.0);
   atomic_fetch_max_explicit((generic atomic_float *)f, 1.0f, memory_order_relaxed);
   atomic_compare_exchange_weak(l, old, 1);
   atomic_compare_exchange_strong(f, (global float *)old, atomic_exchange(f, 2.0f));
   atomic_compare_exchange_weak_explicit(d, (global double *)old, 1.0, memory_order_relaxed, memory_order_relaxed);
   atom_max(old, 1L);
   pointer = to_global((generic int *)pointer) + get_fence((generic int *)pointer);
}
