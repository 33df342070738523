/* What the library's sources share. In them `mad` may fuse, and nothing else does. */
#pragma once

#pragma OPENCL FP_CONTRACT OFF

/* The leading 12 bits. The product of two such numbers is exact. */
static inline float
head(float x)
{
   return as_float(as_int(x) & ~0xfff);
}
