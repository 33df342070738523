/* Edits and analyses of the control-flow graph. An analysis holds until the next edit. */
#pragma once

#include "compiler/ir/ir.h"

/* Which operand of the block's phis belongs to the edge from `predecessor`. */
uint32_t ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor);

/* Forgets predecessor `index` and its phi operands; the last predecessor takes its place. */
void ir_remove_predecessor(struct ir_block *block, uint32_t index);

/* Removes the terminator and its edges. */
void ir_remove_terminator(struct ir_block *block);

/* Turns the block's branch into a jump to `kept`, one of its targets. */
void ir_fold_branch(struct ir_block *block, struct ir_block *kept);

/* Changes one of the block's successors, and no list of predecessors. */
void ir_retarget(struct ir_block *block, const struct ir_block *old, struct ir_block *target);

/* Moves `first`, all that follows it and the outgoing edges to a new block, which it returns.
 * The old block is left without a terminator. The cost is that of the values moved. */
struct ir_block *ir_split_block(struct ir_function *function, struct ir_value *first);

/* Puts a new block, which it returns, on the edges into `block` from each predecessor for which `chosen` is
 * true: an array parallel to the predecessors. The new block gets the phis that this needs. */
struct ir_block *ir_split_predecessors(struct ir_function *function, struct ir_block *block,
                                       const bool *chosen);

/* Puts a new block, which it returns, on one edge. */
struct ir_block *ir_split_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to);

/* Sets each block's immediate `dominator` and changes nothing else. The entry and unreachable blocks have
 * none. */
void ir_find_dominators(struct ir_function *function);

static inline bool
ir_is_reachable(const struct ir_block *block)
{
   return block->dominance_first != 0;
}

/* Drops unreachable blocks, sorts the rest in reverse postorder and sets each one's immediate `dominator`. */
void ir_analyze_dominance(struct ir_function *function);

/* A block dominates itself. */
static inline bool
ir_dominates(const struct ir_block *a, const struct ir_block *b)
{
   return a->dominance_first <= b->dominance_first && b->dominance_first <= a->dominance_last;
}

/* After ir_analyze_dominance: whether every cycle has a single entry. */
bool ir_is_reducible(const struct ir_function *function);

/* A natural loop. Its blocks, with those of the loops inside it, are blocks[header->index] up to
 * blocks[latch->index]. */
struct ir_loop {
   struct ir_loop *parent;
   uint32_t index; /* In the list of loops. */
   uint32_t depth; /* 1 for an outermost loop. */
   struct ir_block *preheader, *header, *latch;
};

/* Outer loops come before those inside them. */
typedef ARRAY(struct ir_loop *) ir_loop_list;

/* For a reducible graph. Gives every loop a preheader, which only jumps to the header, and a single latch,
 * which may also leave the loop; they are the header's predecessors 0 and 1. Then analyzes dominance, keeping
 * each loop's blocks together, and sets each block's innermost `loop`. The loops last for this stage. */
ir_loop_list ir_analyze_loops(struct ir_function *function);

static inline bool
ir_loop_contains(const struct ir_loop *loop, const struct ir_block *block)
{
   return loop->header->index <= block->index && block->index <= loop->latch->index;
}
