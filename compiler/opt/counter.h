/* Recognises the loops whose remaining iterations can be told in advance. */
#pragma once

#include "compiler/opt/edit.h"

/* The loop's one exit is taken unless a counter is below, or differs from, a bound. The counter is an integer
 * or a pointer; neither its step nor the bound changes in the loop. */
struct opt_counter {
   struct ir_value *phi, *step, *bound;
   struct ir_block *exiting; /* The header or the latch. */
   unsigned staying_side;    /* Which of its successors is in the loop. */
   bool is_signed, is_strict;
   bool tests_next; /* It is the counter plus the step that is compared. */
};

/* Returns false if the loop has no such counter. */
bool opt_find_counter(const struct ir_function *function, const struct ir_loop *loop,
                      struct opt_counter *counter);

/* Builds a limit such that a counter below it passes the next `count` tests. */
struct ir_value *opt_build_counter_limit(struct ir_builder *builder, const struct opt_counter *counter,
                                         unsigned count);

/* Whether the loop tests at the top, and is known to pass that test a multiple of `count` times. */
bool opt_counts_in_multiples(const struct opt_counter *counter, unsigned count);
