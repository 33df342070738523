/* Scaling and remainders, whose results are exact. libclc's go wrong at the ends of the range. */

#include "compiler/builtins/library/helpers.h"

real
TYPED(ldexp)(real x, int n)
{
   int exponent;
   x = frexp(x, &exponent);
   return times_power_of_two(x, clamp(add_sat(exponent, n), -BIAS - PRECISION - 1, BIAS + 2));
}

/* Long division of ordinary numbers, with digits of 18 bits that floats can guess. The quotient is rounded
 * toward zero or to nearest even; only its low bits survive. */
static real
divide_exactly(real x, real y, bool to_nearest, uint *quotient)
{
   int x_exponent, y_exponent;
   real unit = (integer)1 << PRECISION;
   integer rest = fabs(frexp(x, &x_exponent)) * unit, divisor = fabs(frexp(y, &y_exponent)) * (2 * unit);
   if (x_exponent < y_exponent - 1)
      return x;

   float inverse = 1 / (float)divisor;
   for (int places = x_exponent - y_exponent + 1; places > 0; places -= 18) {
      int shift = min(places, 18), digit = rint((float)rest * inverse * (1 << shift));
      rest = ((natural)rest << shift) - digit * (natural)divisor;
      *quotient = (*quotient << shift) + digit;
   }
   if (rest < 0) {
      rest += divisor;
      --*quotient;
   }
   if (to_nearest && 2 * rest + (*quotient & 1) > divisor) {
      rest -= divisor;
      ++*quotient;
   }
   return times_sign(times_power_of_two(rest, y_exponent - PRECISION - 1), x);
}

static real
rest_of_division(real x, real y, bool to_nearest, uint *quotient)
{
   *quotient = 0;
   if (is_ordinary(x) && is_ordinary(y))
      return divide_exactly(x, y, to_nearest, quotient);
   return isfinite(x) && fabs(y) > 0 ? x : NAN;
}

real
TYPED(fmod)(real x, real y)
{
   uint quotient;
   return rest_of_division(x, y, false, &quotient);
}

real
TYPED(remainder)(real x, real y)
{
   uint quotient;
   return rest_of_division(x, y, true, &quotient);
}

real
TYPED(remquo)(real x, real y, int *low_bits)
{
   uint quotient;
   real rest = rest_of_division(x, y, true, &quotient);
   int size = quotient & 0x7f;
   *low_bits = select(size, -size, signbit(x) != signbit(y));
   return rest;
}
