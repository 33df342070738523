/* Sine and cosine of floats, without the true fma that libclc's lean on.
 *
 * The argument is reduced to at most pi/4 and a count of quarter turns. Each polynomial is a Chebyshev fit
 * over that range.
 */

#include "compiler/builtins/library/helpers.h"

/* Below this, the count of quarter turns has at most 12 bits. */
#define NEAR_LIMIT 6000.0f

struct angle {
   float rest;
   int quarters;
};

/* 96 bits of 2/pi, counted from a word of zeros before the point. Selects cost a kernel less than a table. */
static uint3
two_over_pi_from(uint bit)
{
   uint8 words = {0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
   words = bit & 128 ? words.s45677777 : words;
   words = bit & 64 ? words.s23456777 : words;
   words = bit & 32 ? words.s12345677 : words;
   return words.s012 << bit % 32 | words.s123 >> 1 >> (31 - bit % 32);
}

/* Payne and Hanek: the bits of 2/pi before the 96 taken here only add whole turns. The product counts quarter
 * turns, with 62 bits after the point. */
static struct angle
reduce_far(float x)
{
   uint significand = (as_uint(x) & 0x7fffff) | 0x800000;
   uint3 factor = two_over_pi_from((as_uint(x) >> 23) - 120);
   ulong product =
      upsample(significand * factor.x, mul_hi(significand, factor.z)) + (ulong)significand * factor.y;

   /* The leading part and 25/16, which is most of pi/2, have an exact product. */
   long fraction = product << 2;
   float leading = as_float(as_int((float)fraction) & ~0xff);
   float small = mad((float)(fraction - (long)leading), M_PI_2_F, leading * 0x1.0fdaa2p-7f);
   float rest = mad(leading, 0x1.9p0f, small) * 0x1p-64f;
   return (struct angle){select(NAN, rest, x < INFINITY), (product + (1UL << 61)) >> 62};
}

/* Cody and Waite: pi/2 is in pieces of 12 bits, whose multiples are exact, and a last one. */
static struct angle
reduce(float x)
{
   if (x >= NEAR_LIMIT)
      return reduce_far(x);
   float quarters = rint(x * M_2_PI_F);
   float rest = mad(quarters, 0x1.2aep-18f, mad(quarters, -0x1.922p0f, x));
   return (struct angle){mad(quarters, -0x1.184698p-44f, mad(quarters, 0x1.deap-31f, rest)), (int)quarters};
}

/* The sine of rest + quarters * pi/2. */
static float
sine(float rest, int quarters)
{
   float square = rest * rest;
   float odd = mad(mad(-0x1.9ac42cp-13f, square, 0x1.110c1ep-7f), square, -0x1.555552p-3f);
   float even =
      mad(mad(mad(0x1.9bd43p-16f, square, -0x1.6c12cap-10f), square, 0x1.555554p-5f), square, -0.5f);
   float size = select(mad(odd, square * rest, rest), mad(even, square, 1), quarters & 1);
   return as_float(as_uint(size) ^ (uint)(quarters & 2) << 30);
}

float
sin_f32(float x)
{
   struct angle angle = reduce(fabs(x));
   return times_sign(sine(angle.rest, angle.quarters), x);
}

float
cos_f32(float x)
{
   struct angle angle = reduce(fabs(x));
   return sine(angle.rest, angle.quarters + 1);
}

/* The sine of x * pi + quarters * pi/2. Whole turns drop out exactly. Its zeros are all positive, which is
 * what libclc's get wrong. */
static float
sine_of_half_turns(float x, int quarters)
{
   float turn = mad(trunc(x * 0.5f), -2, x), nearest = rint(turn * 2);
   float result = sine(mad(nearest, -0.5f, turn) * M_PI_F, (int)nearest + quarters);
   return select(result, 0.0f, result == 0);
}

float
sinpi_f32(float x)
{
   return times_sign(sine_of_half_turns(fabs(x), 0), x);
}

float
cospi_f32(float x)
{
   return sine_of_half_turns(fabs(x), 1);
}

float
tanpi_f32(float x)
{
   return sinpi_f32(x) / cospi_f32(x);
}
