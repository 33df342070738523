/* Division, square root and fma of floats, for devices whose instructions are not accurate enough. */

#include "compiler/builtins/library/helpers.h"

/* Vulkan's square root may be 4.5 ulps off. One Newton step mends that, away from the ends of the range. */
float
refined_sqrt_f32(float x)
{
   int small = x < 1;
   float scaled = x * select(0.25f, 0x1p64f, small);
   float inverse = rsqrt(scaled), root = scaled * inverse;
   root = mad(mad(-root, root, scaled), inverse * 0.5f, root) * select(2.0f, 0x1p-32f, small);
   return select(root, x, (x == 0) | (x == INFINITY));
}

/* The root of an integer is never half-way, so the nearest one is within a half of it. */
float
rounded_sqrt_f32(float x)
{
   if (!is_ordinary(x) || x < 0)
      return refined_sqrt_f32(x);

   int exponent;
   float scaled = frexp(x, &exponent);
   scaled *= select(0x1p48f, 0x1p47f, exponent & 1);
   ulong square = scaled, root = refined_sqrt_f32(scaled);
   while (root * root + root < square)
      root++;
   while (root * root - root >= square)
      root--;
   return ldexp((float)root, ((exponent + 1) >> 1) - 24);
}

/* The float nearest to size * 2^exponent. The size is below 2^62. */
static float
nearest_float(ulong size, int exponent)
{
   int dropped = clamp(-149 - exponent, 40 - (int)clz(size), 63);
   if (dropped <= 0)
      return ldexp((float)size, exponent);
   size = (size + (1UL << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped;
   return ldexp((float)size, exponent + dropped);
}

float
rounded_divide_f32(float a, float b)
{
   int a_exponent, b_exponent;
   a = frexp(a, &a_exponent);
   b = frexp(b, &b_exponent);
   if (!is_ordinary(a) || !is_ordinary(b))
      return a / b;

   /* The quotient has 26 or 27 bits, of which the last says whether anything is left over. */
   ulong dividend = fabs(a) * 0x1p50f, divisor = fabs(b) * 0x1p24f, quotient = dividend / divisor;
   quotient |= quotient * divisor != dividend;
   return copysign(nearest_float(quotient, a_exponent - b_exponent - 26), a * b);
}

/* libclc's flushes denormals on every device. Here both terms are integers below 2^60. */
float
integer_fma_f32(float a, float b, float c)
{
   if (!is_ordinary(a) || !is_ordinary(b))
      return a * b + c;
   if (!is_ordinary(c))
      return c == 0 ? a * b : c;

   int a_exponent, b_exponent, c_exponent;
   long product = (long)(frexp(a, &a_exponent) * 0x1p30f) * (long)(frexp(b, &b_exponent) * 0x1p30f);
   long addend = frexp(c, &c_exponent) * 0x1p60f;
   int exponent = max(a_exponent + b_exponent, c_exponent);
   long sum = shift_right_sticky(product, exponent - a_exponent - b_exponent) +
              shift_right_sticky(addend, exponent - c_exponent);
   float size = nearest_float(abs(sum), exponent - 60);
   return sum < 0 ? -size : size;
}
