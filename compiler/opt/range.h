/* What is known about the values that an integer can take. A bool counts as an integer of one bit. */
#pragma once

#include "compiler/ir/ir.h"

struct opt_range {
   int64_t min, max; /* Read as signed. */
   uint64_t ones;    /* The bits that may be set. */
};

struct opt_known_range {
   struct opt_range range;
   bool is_set;
};

struct opt_ranges {
   struct ir_function *function;
   ARRAY(struct opt_known_range) known; /* By id. */
};

struct opt_ranges opt_ranges_create(struct ir_function *function);

/* Works out a value's range from those of its operands, and keeps it. Call it in reverse postorder. */
struct opt_range opt_find_range(struct opt_ranges *ranges, const struct ir_value *value);

/* The whole type, for a value whose range has not been worked out. */
struct opt_range opt_range_of(const struct opt_ranges *ranges, const struct ir_value *value);

static inline bool
opt_fits_unsigned(struct opt_range range, unsigned bits)
{
   return range.min >= 0 && (uint64_t)range.max <= low_bits(bits);
}

static inline bool
opt_fits_signed(struct opt_range range, unsigned bits)
{
   return sign_extend(range.min, bits) == range.min && sign_extend(range.max, bits) == range.max;
}
