/* OpenCL C forbids recursion, and the log says that this is the cause. */

//! refused "recurs"
int odd(int n);

int
even(int n)
{
   return n ? 3 * odd(n - 1) + odd(n / 2) : 1;
}

int
odd(int n)
{
   return n ? 5 * even(n - 1) + even(n / 3) : 0;
}

kernel void
start(global int *values)
{
   values[0] = even(values[1]);
}
