/* The functions of doubles that libclc gets wrong. */

#define DOUBLE
#include "compiler/builtins/library/exact.cl"
#include "compiler/builtins/library/gamma.cl"

double
tanpi_f64(double x)
{
   return sinpi(x) / cospi(x);
}
