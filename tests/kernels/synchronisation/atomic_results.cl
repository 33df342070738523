/* Each atomic function returns the old value and leaves the new one, minding its sign. */

//! run in_global
//!    inout int 12*14 float 1.5 -> int 17 7 -3 13 11 99 12 -3 12 12 -3 4 14 10 float 2.5
//!    out int 12*14 float 1.5
//! run in_local group 1
//!    inout int 12*14 float 1.5 -> int 17 7 -3 13 11 99 12 -3 12 12 -3 4 14 10 float 2.5
//!    out int 12*14 float 1.5
#define APPLY(space, cells)                                                                                  \
   *old++ = atomic_add(cells + 0, 5), *old++ = atomic_sub(cells + 1, 5),                                     \
   *old++ = atomic_xchg(cells + 2, -3);                                                                      \
   *old++ = atomic_inc(cells + 3), *old++ = atomic_dec(cells + 4);                                           \
   *old++ = atomic_cmpxchg(cells + 5, 12, 99), *old++ = atomic_cmpxchg(cells + 6, 11, 99);                   \
   *old++ = atomic_min(cells + 7, -3), *old++ = atomic_max(cells + 8, -3);                                   \
   *old++ = atomic_min((space uint *)cells + 9, -3u), *old++ = atomic_max((space uint *)cells + 10, -3u);    \
   *old++ = atomic_and(cells + 11, 6), *old++ = atomic_or(cells + 12, 6),                                    \
   *old++ = atomic_xor(cells + 13, 6);                                                                       \
   *old++ = as_int(atomic_xchg((space float *)cells + 14, 2.5f))

kernel void
in_global(global int *cells, global int *old)
{
   APPLY(global, cells);
}

kernel void
in_local(global int *cells, global int *old)
{
   local int shared[15];
   for (int i = 0; i < 15; i++)
      shared[i] = cells[i];
   APPLY(local, shared);
   for (int i = 0; i < 15; i++)
      cells[i] = shared[i];
}
