/* Structured control flow for passes that expand one value into several blocks.
 *
 * The builder stands at the end of an open block throughout. Passes go through a function backwards, so that
 * splitting its blocks moves each value once.
 */
#pragma once

#include "compiler/ir/builder.h"

/* Splits the block in front of `value`, and returns a builder for the gap. Jump to value->block to close it.
 */
struct ir_builder lower_open_gap(struct ir_function *function, struct ir_value *value);

/* Returns the block after the if, for lower_end_if. */
struct ir_block *lower_begin_if(struct ir_builder *builder, struct ir_value *condition);
void lower_end_if(struct ir_builder *builder, struct ir_block *after);

/* A loop that runs at least once, counts from 0, and carries one value if it is given a first one. */
struct lower_loop {
   struct ir_value *index, *carried;
};

struct lower_loop lower_begin_loop(struct ir_builder *builder, enum ir_type index_type,
                                   struct ir_value *first);
void lower_repeat_while(struct ir_builder *builder, struct lower_loop loop, struct ir_value *next,
                        struct ir_value *condition);
void lower_repeat_times(struct ir_builder *builder, struct lower_loop loop, struct ir_value *next,
                        struct ir_value *count);
