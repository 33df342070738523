/* For the built-ins that loop over a group. Each gets a function of its own, since a call adds no blocks. */
#pragma once

#include "compiler/ir/builder.h"

/* Calls a new function that gives `type`, or nothing for void, and returns a builder for its empty body. */
struct ir_builder builtins_call_new(struct ir_builder *caller, const char *name, enum ir_type type,
                                    unsigned argument_count, struct ir_value *const *arguments,
                                    struct ir_value **result);

/* The work-item's linear local id and the size of its group, as i64. */
struct builtins_place {
   struct ir_value *id, *count;
};

struct builtins_place builtins_place_in_group(struct ir_builder *builder);

struct builtins_loop {
   struct ir_value *index; /* A phi. Others in its block take their first value, then their next. */
   struct ir_block *exit;
};

/* Counts from `first` while below `end`. The builder moves into the body, and then past the loop. */
struct builtins_loop builtins_begin_loop(struct ir_builder *builder, struct ir_value *first,
                                         struct ir_value *end);
void builtins_end_loop(struct ir_builder *builder, struct builtins_loop loop, struct ir_value *step);
