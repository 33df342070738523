/* Exponentials, logarithms and powers of floats, and erfc.
 *
 * libclc's read tables and lean on a true fma. These need neither, nor any branch: where a product has to be
 * exact, its factors are cut short enough. Each polynomial is a Chebyshev fit over the range that it states.
 */

#include "compiler/builtins/library/helpers.h"

/* The high parts have 15 bits, so that their products with an exponent are exact. */
#define LN2_HIGH 0x1.62e4p-1f
#define LN2_LOW 0x1.7f7d1cp-20f
#define LOG10_2_HIGH 0x1.344p-2f
#define LOG10_2_LOW 0x1.3509f8p-18f

/* Past this, e^x overflows and e^-x underflows. */
#define EXP_LIMIT 110.0f

/* Unlike clamp, this keeps a NaN. */
static float
limit(float x, float size)
{
   return select(x, copysign(size, x), fabs(x) > size);
}

/* e^r * 2^n, for |r| < 0.35. */
static float
scaled_exp(float r, float n)
{
   float tail =
      mad(mad(mad(mad(0x1.6d15f8p-10f, r, 0x1.12105cp-7f), r, 0x1.555516p-5f), r, 0x1.5554d8p-3f), r, 0.5f);
   return times_power_of_two(1 + mad(tail, r * r, r), (int)n);
}

float
exp_f32(float x)
{
   x = limit(x, EXP_LIMIT);
   float n = rint(x * M_LOG2E_F);
   return scaled_exp(mad(n, -LN2_LOW, mad(n, -LN2_HIGH, x)), n);
}

float
exp2_f32(float x)
{
   x = limit(x, EXP_LIMIT * M_LOG2E_F);
   float n = rint(x);
   return scaled_exp((x - n) * M_LN2_F, n);
}

float
exp10_f32(float x)
{
   x = limit(x, EXP_LIMIT * M_LOG10E_F);
   float n = rint(x * (M_LN10_F / M_LN2_F));
   return scaled_exp(mad(n, -LOG10_2_LOW, mad(n, -LOG10_2_HIGH, x)) * M_LN10_F, n);
}

/* The f and n for which a positive x is (1 + f) * 2^n, with 1 + f between sqrt(1/2) and sqrt(2). */
static float2
split(float x)
{
   int denormal = x < FLT_MIN;
   int bits = select(as_int(x), as_int(x * 0x1p24f), denormal);
   int n = (bits - as_int(M_SQRT1_2_F)) >> 23;
   return (float2)(as_float(bits - (n << 23)) - 1, (float)select(n, n - 24, denormal));
}

/* log(1 + f) - f, for an f from `split`. */
static float
log_tail(float f)
{
   float tail = mad(mad(mad(-0x1.43b246p-4f, f, 0x1.02814ep-3f), f, -0x1.0a33eap-3f), f, 0x1.231ce6p-3f);
   tail =
      mad(mad(mad(mad(tail, f, -0x1.54d03ep-3f), f, 0x1.999f14p-3f), f, -0x1.0000cep-2f), f, 0x1.555554p-2f);
   return mad(tail, f, -0.5f) * (f * f);
}

/* `logarithm` if x is positive and finite. */
static float
with_log_edges(float x, float logarithm)
{
   logarithm = select(x, logarithm, x < INFINITY);
   return select(select(logarithm, NAN, x < 0), -INFINITY, x == 0);
}

float
log_f32(float x)
{
   float2 parts = split(x);
   float f = parts.x, n = parts.y;
   return with_log_edges(x, mad(n, LN2_HIGH, f + mad(n, LN2_LOW, log_tail(f))));
}

float
log2_f32(float x)
{
   float2 parts = split(x);
   float f = parts.x, n = parts.y;
   return with_log_edges(x, mad(f + log_tail(f), M_LOG2E_F, n));
}

float
log10_f32(float x)
{
   float2 parts = split(x);
   float f = parts.x, n = parts.y;
   return with_log_edges(x, mad(n, LOG10_2_HIGH, mad(f + log_tail(f), M_LOG10E_F, n * LOG10_2_LOW)));
}

/* log(x) to 29 bits, as a head and the rest. With s = f / (2 + f), log(1 + f) is 2s and a small tail. */
static float2
long_log(float x)
{
   float2 parts = split(x);
   float f = parts.x, n = parts.y;
   float inverse = 1 / (2 + f), s_head = head(f * inverse);
   float s_rest = mad(-s_head, f - head(f), mad(-s_head, head(f), mad(s_head, -2, f))) * inverse;

   float s = s_head + s_rest, square = s * s;
   float tail =
      mad(mad(mad(0x1.ddd0bep-3f, square, 0x1.245c3ap-2f), square, 0x1.9999ecp-2f), square, 0x1.555556p-1f);
   float small = mad(tail, square * s, mad(s_rest, 2, n * LN2_LOW));
   float whole = n * LN2_HIGH, leading = head(mad(s_head, 2, whole) + small);
   return (float2)(leading, mad(s_head, 2, whole - leading) + small);
}

/* e^(high + low), for a sum within EXP_LIMIT. */
static float
long_exp(float high, float low)
{
   float n = rint((high + low) * M_LOG2E_F);
   return scaled_exp(mad(n, -LN2_HIGH, high) + mad(n, -LN2_LOW, low), n);
}

/* x^y for an x that is not negative; a NaN for 0^0, infinity^0 and 1^infinity. */
static float
power(float x, float y)
{
   float2 logarithm = long_log(x);
   float high = head(y) * logarithm.x, low = mad(y - head(y), logarithm.x, y * logarithm.y);
   float result = long_exp(high, low);

   /* Beyond the range, this is on its way to zero or infinity, or is a NaN. */
   float estimate = y * with_log_edges(x, logarithm.x);
   float extreme = select(estimate * INFINITY, 0.0f, estimate < 0);
   return select(extreme, result, fabs(estimate) < EXP_LIMIT);
}

float
powr_f32(float x, float y)
{
   return power(x, y);
}

float
pow_f32(float x, float y)
{
   float size = fabs(x);
   float result = select(power(size, y), 1.0f, (size == 1) & isinf(y));

   int whole = rint(y) == y, odd = whole & (rint(y * 0.5f) != y * 0.5f);
   result = select(result, copysign(result, x), odd);
   result = select(result, NAN, !whole & (x < 0) & (x > -INFINITY));
   return select(result, 1.0f, (x == 1) | (y == 0));
}

/* libclc's is some sixty ulps off for large x. (1 + 2x) * e^(x^2) * erfc(x) is nearly constant, and is fitted
 * in t for x up to 10.2, where erfc underflows. */
float
erfc_f32(float x)
{
   float size = fabs(limit(x, 10.2f)), t = (size - 2) / (size + 2);
   float fit = mad(mad(mad(-0x1.bb0a22p-12f, t, -0x1.4a77bep-10f), t, 0x1.5c5418p-10f), t, 0x1.1bd61cp-7f);
   fit = mad(mad(mad(fit, t, -0x1.082d88p-7f), t, -0x1.bc1ebep-5f), t, 0x1.4ffc2cp-3f);
   fit = mad(mad(mad(fit, t, -0x1.5407c4p-3f), t, -0x1.7bf61p-4f), t, 0x1.46e80ep0f);

   float leading = head(size);
   float tail = fit / mad(size, 2, 1) * long_exp(-leading * leading, (leading - size) * (leading + size));
   return select(select(tail, 2 - tail, x < 0), 1.0f, x == 0);
}
