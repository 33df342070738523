/* Seeded random numbers, the same on every machine, so that a failing test can be repeated.
 *
 * The generator is SplitMix64, for which any state is a good seed: `struct random random = {seed};`.
 */
#pragma once

#include <stdint.h>

struct random {
   uint64_t state;
};

static inline uint64_t
random_bits(struct random *random)
{
   uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
   bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
   bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
   return bits ^ bits >> 31;
}

/* From 0 to `bound` - 1. */
static inline uint32_t
random_below(struct random *random, uint32_t bound)
{
   return (uint32_t)((random_bits(random) >> 32) * bound >> 32);
}

static inline float
random_float(struct random *random, float low, float high)
{
   return low + (high - low) * ((float)(random_bits(random) >> 40) * 0x1p-24f);
}
