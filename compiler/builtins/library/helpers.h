/* What the library's sources share. In them `mad` may fuse, and nothing else does. */
#pragma once

#pragma OPENCL FP_CONTRACT OFF

/* The leading half of the bits: 12 or 26. The product of two such numbers is exact. */
static inline __attribute__((overloadable)) float
head(float x)
{
   return as_float(as_int(x) & -(1 << 12));
}

static inline __attribute__((overloadable)) double
head(double x)
{
   return as_double(as_long(x) & -(1L << 27));
}

static inline int
is_ordinary(float x)
{
   return isfinite(x) & (x != 0);
}

static inline float
times_sign(float x, float of)
{
   return as_float(as_uint(x) ^ (as_uint(of) & 0x80000000));
}

/* For n from -252 to 254. Two factors reach the denormals and infinity, and while x is near 1 only the second
 * product rounds. */
static inline float
times_power_of_two(float x, int n)
{
   int exponents = n + 2 * 127, first = exponents >> 1;
   return x * as_float(first << 23) * as_float((exponents - first) << 23);
}

/* The last bit says whether any that were shifted out were set. */
static inline long
shift_right_sticky(long x, int count)
{
   count = min(count, 63);
   return x >> count | (x >> count << count != x);
}
