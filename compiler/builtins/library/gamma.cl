/* The gamma function. libclc takes the exponential of lgamma, which loses hundreds of ulps. */

#include "compiler/builtins/library/helpers.h"

/* Past LIMIT the result overflows on the right and underflows on the left; up to it, SCALE keeps a factorial
 * finite. FIT is a Chebyshev fit of (1 / gamma(1 + z) - 1) / z for |z| <= 1/2, highest power first. */
#ifdef DOUBLE
#define LIMIT 200.0
#define SCALE 0x1p-512
#define FIT                                                                                                  \
   0x1.5ec1275340197p-28, 0x1.5372033fab1cbp-28, -0x1.b9af0d0892934p-23, 0x1.3045d6e44720dp-20,              \
      -0x1.4faca92f845e7p-20, -0x1.51cef9e68440bp-16, 0x1.0c8a78a9e1af1p-13, -0x1.c364fccf31d2ap-13,         \
      -0x1.317112cdf1782p-10, 0x1.d919c527225ddp-8, -0x1.3b4af284842acp-7, -0x1.59af103c33358p-5,            \
      0x1.5512320b43fbfp-3, -0x1.5815e8fa27070p-5, -0x1.4fcf4026afa2ep-1, 0x1.2788cfc6fb619p-1
#else
#define LIMIT 48.0f
#define SCALE 0x1p-96f
#define FIT                                                                                                  \
   -0x1.20b78ap-10f, 0x1.d1d31ap-8f, -0x1.3b9e7ap-7f, -0x1.598a58p-5f, 0x1.551274p-3f, -0x1.5817cp-5f,       \
      -0x1.4fcf4p-1f, 0x1.2788dp-1f
#endif

/* 1 / gamma(1 + z). */
static real
inverse_gamma(real z)
{
   const real fit[] = {FIT, 1};
   real sum = fit[0];
#pragma unroll
   for (int i = 1; i < sizeof(fit) / sizeof(*fit); i++)
      sum = mad(sum, z, fit[i]);
   return sum;
}

/* SCALE * top * (top - 1) * ..., down to the last factor above 1/2. The product is kept as a head and the
 * rest, since the roundings of so many factors would add up to too much. */
static real
falling_product(real top)
{
   real leading = SCALE, rest = 0;
   for (; top > 0.5f; top -= 1) {
      real exact = leading * head(top);
      rest = mad(rest, top, leading * (top - head(top)));
      leading = head(exact + rest);
      rest += exact - leading;
   }
   return leading + rest;
}

/* gamma(x + 1) = x * gamma(x) leads to 1 + z in steps that are all exact. */
real
TYPED(tgamma)(real x)
{
   if (x > LIMIT)
      return INFINITY;
   if (x > 0.5f)
      return falling_product(x - 1) / inverse_gamma(x - ceil(x - 0.5f)) * (1 / SCALE);
   if (x >= -0.5f)
      return 1 / inverse_gamma(x) / x;
   if (x == floor(x))
      return NAN;

   real steps = ceil(-x - 0.5f), z = x + steps;
   real size = SCALE / (falling_product(fmin(-x, LIMIT)) * inverse_gamma(z) * z);
   return (long)steps & 1 ? -size : size;
}
