/* A kernel may fix its group size, and OpenCL C 3.0 numbers work-items linearly. */

//! options "-cl-std=CL3.0"
//! run number range 4 3 group 2 3 offset 10 20
//!    out int 0 1 0 1 2 3 2 3 4 5 4 5
//!    out int 23*12
kernel __attribute__((reqd_work_group_size(2, 3, 1))) void
number(global int *ids, global int *sizes)
{
   ids[get_global_linear_id()] = get_local_linear_id();
   sizes[get_global_linear_id()] = 10 * get_enqueued_local_size(0) + get_local_size(1);
}
