/* Division, square root and fma of floats, for devices whose instructions are not accurate enough. */

#include "compiler/builtins/library/helpers.h"

/* libclc's. */
__attribute__((overloadable)) float __clc_sw_fma(float a, float b, float c);

float
integer_fma_f32(float a, float b, float c)
{
   return __clc_sw_fma(a, b, c);
}

static int
is_ordinary(float x)
{
   return isfinite(x) & (x != 0);
}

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

float
rounded_divide_f32(float a, float b)
{
   int a_exponent, b_exponent;
   a = frexp(a, &a_exponent);
   b = frexp(b, &b_exponent);
   if (!is_ordinary(a) || !is_ordinary(b))
      return a / b;

   /* The quotient has 26 or 27 bits, of which the last says whether anything is left over. */
   ulong dividend = fabs(a) * 0x1p50f, divisor = fabs(b) * 0x1p24f;
   uint quotient = dividend / divisor;
   quotient |= quotient * divisor != dividend;
   int exponent = a_exponent - b_exponent - 26;

   int dropped = clamp(-149 - exponent, 8 - (int)clz(quotient), 30);
   quotient = (quotient + (1 << (dropped - 1)) - 1 + (quotient >> dropped & 1)) >> dropped;
   return copysign(ldexp((float)quotient, exponent + dropped), a * b);
}
