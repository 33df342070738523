/* A sub-buffer starts at its origin, and its neighbours in the parent stay as they are. */

//! run add range 4
//!    parent inout int 0*128  1..4 0*124  10..40:10 0*124  7*8
//!              -> int 0*128  1..4 0*124  10..40:10 0*124  11 22 33 44 7*4
//!    part 0 1536 16
//!    part 0 512 512
//!    part 0 1024 16
kernel void
add(global int *sum, global const int *left, constant int *right)
{
   size_t i = get_global_id(0);
   sum[i] = left[i] + right[i];
}
