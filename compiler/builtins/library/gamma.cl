/* The gamma function of floats. libclc takes the exponential of lgamma, which loses hundreds of ulps. */

#include "compiler/builtins/library/helpers.h"

/* Past this, the result overflows on the right and underflows on the left. */
#define GAMMA_LIMIT 48.0f

/* 1 / gamma(1 + z) for |z| <= 1/2, by a Chebyshev fit. */
static float
inverse_gamma(float z)
{
   float tail = mad(mad(mad(-0x1.20b78ap-10f, z, 0x1.d1d31ap-8f), z, -0x1.3b9e7ap-7f), z, -0x1.598a58p-5f);
   tail = mad(mad(mad(mad(tail, z, 0x1.551274p-3f), z, -0x1.5817cp-5f), z, -0x1.4fcf4p-1f), z, 0x1.2788dp-1f);
   return mad(tail, z, 1);
}

/* scale * top * (top - 1) * ..., down to the last factor above 1/2. The product is kept as a head and the
 * rest, since the roundings of forty factors would add up to too much. */
static float
falling_product(float scale, float top)
{
   float leading = scale, rest = 0;
   for (; top > 0.5f; top -= 1) {
      float exact = leading * head(top);
      rest = mad(rest, top, leading * (top - head(top)));
      leading = head(exact + rest);
      rest += exact - leading;
   }
   return leading + rest;
}

/* gamma(x + 1) = x * gamma(x) leads to 1 + z in steps that are all exact. The scales keep the products
 * finite. */
float
tgamma_f32(float x)
{
   if (x > GAMMA_LIMIT)
      return INFINITY;
   if (x > 0.5f)
      return falling_product(0x1p-96f, x - 1) / inverse_gamma(x - ceil(x - 0.5f)) * 0x1p96f;
   if (x >= -0.5f)
      return 1 / inverse_gamma(x) / x;

   float steps = ceil(-x - 0.5f), z = x + steps;
   if (x == floor(x))
      return NAN;
   float size = 0x1p-96f / (falling_product(0x1p-96f, fmin(-x, GAMMA_LIMIT)) * inverse_gamma(z) * z);
   return select(size, -size, (int)steps & 1);
}
