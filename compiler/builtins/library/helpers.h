/* What the library's sources share. In them `mad` may fuse, and nothing else does. */
#pragma once

#pragma OPENCL FP_CONTRACT OFF

/* A source that is written with these serves floats, and doubles if DOUBLE is defined. */
#ifdef DOUBLE
typedef double real;
typedef long integer;
typedef ulong natural;
#define TYPED(name) name##_f64
#define PRECISION DBL_MANT_DIG
#define BIAS 1023
#define as_real as_double
#define as_integer as_long
#else
typedef float real;
typedef int integer;
typedef uint natural;
#define TYPED(name) name##_f32
#define PRECISION FLT_MANT_DIG
#define BIAS 127
#define as_real as_float
#define as_integer as_int
#endif

/* The leading half of the bits. The product of two such numbers is exact. */
static inline real
head(real x)
{
   return as_real(as_integer(x) & -((integer)1 << (PRECISION + 1) / 2));
}

static inline int
is_ordinary(real x)
{
   return isfinite(x) & (x != 0);
}

static inline real
times_sign(real x, real of)
{
   return as_real(as_integer(x) ^ (as_integer(of) & as_integer((real)-0.0f)));
}

/* For n within twice the range of exponents. Two factors reach the denormals and infinity, and while x is
 * near 1 only the second product rounds. */
static inline real
times_power_of_two(real x, int n)
{
   integer exponents = n + 2 * BIAS, first = exponents >> 1;
   return x * as_real(first << (PRECISION - 1)) * as_real((exponents - first) << (PRECISION - 1));
}

/* The last bit says whether any that were shifted out were set. */
static inline long
shift_right_sticky(long x, int count)
{
   count = min(count, 63);
   return x >> count | (x >> count << count != x);
}
