/* Program-scope variables keep their values across launches and kernels, and may start as pointers. */
//! options "-cl-std=CL3.0"
//! require __opencl_c_program_scope_global_variables

global int counts[3] = {10, 20, 30};
global int *global current = &counts[1];
global int zeroed;

//! run advance  out int 21 1
//! run advance  out int 31 2
kernel void advance(global int *out)
{
   static global int calls;
   out[0] = ++*current++;
   out[1] = ++calls;
   zeroed += 5;
}

//! run look  out int 10 21 31 10
kernel void look(global int *out)
{
   for (int i = 0; i < 3; i++)
      out[i] = counts[i];
   out[3] = zeroed;
}
