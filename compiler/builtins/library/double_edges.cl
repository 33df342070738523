/* The functions of doubles whose edge cases libclc gets wrong. */

#include "compiler/builtins/library/helpers.h"

/* As for floats, two factors reach the whole range and only the second product rounds. */
double
ldexp_f64(double x, int n)
{
   int exponent;
   x = frexp(x, &exponent);
   long exponents = clamp(add_sat(exponent, n), -1100, 1100) + 2 * 1023, first = exponents >> 1;
   return x * as_double(first << 52) * as_double((exponents - first) << 52);
}

double
tanpi_f64(double x)
{
   return sinpi(x) / cospi(x);
}
