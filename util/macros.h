/* Small arithmetic that every part uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN and MAX */

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

static inline bool
is_power_of_two(uint64_t value)
{
   return value && !(value & (value - 1));
}

/* `alignment` is a power of two. */
static inline uint64_t
align_up(uint64_t value, uint64_t alignment)
{
   return (value + alignment - 1) & ~(alignment - 1);
}

static inline uint64_t
divide_up(uint64_t value, uint64_t divisor)
{
   return value / divisor + (value % divisor != 0);
}

/* The lowest `bits` bits set, for 0 to 64 bits. */
static inline uint64_t
low_bits(unsigned bits)
{
   return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline int64_t
sign_extend(uint64_t value, unsigned bits)
{
   return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

/* 64 for zero. */
static inline unsigned
trailing_zeros(uint64_t value)
{
   return value ? (unsigned)__builtin_ctzll(value) : 64;
}

/* The number of bits up to and including the highest one that is set. */
static inline unsigned
bit_length(uint64_t value)
{
   return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}
