/* The version option and macros from the command line reach the program. */

//! options "-cl-std=CL1.1 -DFACTOR=6 -D FLAG"
//! run report  out int 110 6 1 4
kernel void
report(global int4 *out)
{
   *out = (int4)(__OPENCL_C_VERSION__, FACTOR, FLAG, vec_step(int3));
}
