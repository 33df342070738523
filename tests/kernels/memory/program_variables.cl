/* Program-scope variables start from their initialisers, last from launch to launch, and are shared by
 * kernels. */

//! options "-cl-std=CL3.0"
//! require __opencl_c_program_scope_global_variables
//! run report  out long 5 0 20 7 2 1
//! run advance range 100
//! run report  out long 105 99 30 8 2 2
//! run advance range 10
//! run report  out long 115 99 40 9 2 3
global int counter = 5, zeroed[100], steps[] = {10, 20, 30, 40};
global int *global cursor = &steps[1];
global struct {
   char tag;
   long3 vector;
} record = {7, (long3)(1, 2, 3)};

int
count_call(void)
{
   static global int calls;
   return ++calls;
}

kernel void
advance(void)
{
   atomic_inc(&counter);
   zeroed[get_global_id(0)] = get_global_id(0);
   if (get_global_id(0) == 0)
      cursor++, record.tag++;
}

kernel void
report(global long *out)
{
   *out++ = counter, *out++ = zeroed[99], *out++ = *cursor, *out++ = record.tag, *out++ = record.vector.y;
   *out++ = count_call();
}
