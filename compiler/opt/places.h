/* Where pointers point, how each object is used, and which writes can change what a load reads. */
#pragma once

#include "compiler/ir/graph.h"

/* A pointer is `offset` bytes past `base`. `root` is the address of its object, or null if that is unknown.
 */
struct opt_place {
   struct ir_value *root, *base;
   uint64_t offset;
};

struct opt_usage {
   bool escapes;    /* Pointers with no known root may point into it. */
   bool is_merged;  /* A phi, select or cast gives a pointer into it. */
   bool is_indexed; /* Accessed by something other than loads and stores at constant offsets. */
   bool is_pinned;  /* Has a volatile or atomic access. */
   bool is_read;
   uint32_t write_count;
};

/* Covers the values that exist when it is made. */
struct opt_places {
   uint32_t value_count;
   struct opt_place *places;
   struct opt_usage *usages; /* By the id of the address. */

   /* What writes or orders memory, in the order of the blocks. */
   ARRAY(struct ir_value *) writes;
   uint32_t *first_write;   /* For each block, and one past the last. */
   unsigned written_spaces; /* A bit for each space with a write that may reach more than one object. */
};

/* The blocks must be in reverse postorder. */
struct opt_places opt_find_places(struct ir_function *function);

struct opt_place opt_place_of(const struct opt_places *places, struct ir_value *pointer);

bool opt_may_overlap(const struct opt_places *places, struct opt_place a, uint64_t a_size, struct opt_place b,
                     uint64_t b_size);

/* Whether one of the writes from `first` up to `end` may change `size` bytes at `place`. The search is
 * bounded, and says yes when it gives up. */
bool opt_may_change(const struct opt_places *places, struct opt_place place, uint32_t size, uint32_t first,
                    uint32_t end);

/* Whether the value writes or orders memory, and so is in the list of writes. */
static inline bool
opt_is_write(const struct ir_value *value)
{
   return ir_has_property(value, IR_WRITES);
}
