/* Replaces values that may have several lanes, which only their extracts refer to. */
#pragma once

#include "compiler/ir/ir.h"

struct lower_lanes {
   struct ir_function *function;
   struct ir_value ***of_value;
   uint32_t value_count;
};

/* For the values that exist now. */
struct lower_lanes lower_lanes_create(struct ir_function *function);

/* Removes `value`. `replacements` has an entry for each of its lanes, and lasts until the finish. */
void lower_lanes_replace(struct lower_lanes *lanes, struct ir_value *value, struct ir_value **replacements);

/* Replaces the extracts. */
void lower_lanes_finish(const struct lower_lanes *lanes);
