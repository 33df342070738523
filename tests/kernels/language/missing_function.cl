/* The log names a function that is called and never defined. */

//! refused "nowhere"
int nowhere(int n);

kernel void
start(global int *values)
{
   values[0] = nowhere(values[1]);
}
