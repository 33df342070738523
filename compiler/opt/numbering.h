/* Value numbering: finds an earlier value that computes the same. */
#pragma once

#include "compiler/ir/ir.h"

struct opt_numbering {
   struct ir_function *function;
   struct opt_numbered *slots;
   uint32_t count, capacity;
};

/* For a phi or a movable value, visited in reverse postorder. Returns its equal, which dominates it; or else
 * remembers the value and returns null. */
struct ir_value *opt_find_equal(struct opt_numbering *numbering, struct ir_value *value);
