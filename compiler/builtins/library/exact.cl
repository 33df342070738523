/* Scaling and remainders of floats, whose results are exact. libclc's go wrong among the denormals. */

#include "compiler/builtins/library/helpers.h"

float
ldexp_f32(float x, int n)
{
   int exponent;
   x = frexp(x, &exponent);
   return times_power_of_two(x, clamp(add_sat(exponent, n), -160, 160));
}

/* Long division of ordinary numbers, a bit at a time. The quotient is rounded toward zero or to nearest even;
 * only its low bits survive. */
static float
divide_exactly(float x, float y, bool to_nearest, uint *quotient)
{
   int x_exponent, y_exponent;
   int rest = fabs(frexp(x, &x_exponent)) * 0x1p24f, divisor = fabs(frexp(y, &y_exponent)) * 0x1p25f;
   if (x_exponent < y_exponent - 1)
      return x;

   for (int place = x_exponent; place >= y_exponent; place--) {
      int fits = 2 * rest >= divisor;
      rest = 2 * rest - select(0, divisor, fits);
      *quotient = 2 * *quotient + fits;
   }
   if (to_nearest && 2 * rest + (*quotient & 1) > divisor) {
      rest -= divisor;
      ++*quotient;
   }
   return times_sign(times_power_of_two(rest, y_exponent - 25), x);
}

static float
rest_of_division(float x, float y, bool to_nearest, uint *quotient)
{
   *quotient = 0;
   if (is_ordinary(x) & is_ordinary(y))
      return divide_exactly(x, y, to_nearest, quotient);
   return select(NAN, x, isfinite(x) & (fabs(y) > 0));
}

float
fmod_f32(float x, float y)
{
   uint quotient;
   return rest_of_division(x, y, false, &quotient);
}

float
remainder_f32(float x, float y)
{
   uint quotient;
   return rest_of_division(x, y, true, &quotient);
}

float
remquo_f32(float x, float y, int *low_bits)
{
   uint quotient;
   float rest = rest_of_division(x, y, true, &quotient);
   int size = quotient & 0x7f;
   *low_bits = select(size, -size, signbit(x) != signbit(y));
   return rest;
}
