/* clang's diagnostics reach the build log. */

//! source-only
//! refused "undeclared identifier 'misspelt'"
kernel void
start(global int *values)
{
   values[0] = misspelt;
}
