/* Any reducible graph as nested ifs and loops, without copying a block.
 *
 * Vulkan has no goto and breaks out of one loop only. So a jump that structure cannot express sets a flag and
 * falls through to its target, which is guarded by that flag. What follows a loop stands after it, where the
 * lanes have met again.
 */
#pragma once

#include "compiler/ir/ir.h"

/* lavapipe loses track of its lanes past 80 open loops or 80 open ifs. Ifs are flattened to stay below that.
 */
#define SPIRV_MAX_LOOP_DEPTH 60

enum step_kind {
   STEP_BLOCK,   /* The code of `block`, without its terminator. */
   STEP_EDGE,    /* Gives the phis of `block` their operands number `number`. */
   STEP_IF,      /* On the condition of the branch that ends `block`. */
   STEP_IF_FLAG, /* On flag `number`. */
   STEP_ELSE,
   STEP_END_IF,
   STEP_LOOP, /* Headed by `block`. Repeats until a break. */
   STEP_BREAK,
   STEP_END_LOOP,
   STEP_SET_FLAG, /* Flag `number`. */
   STEP_CLEAR_FLAG,
};

struct step {
   enum step_kind kind;
   uint32_t number;
   struct ir_block *block;
};

/* Every path runs to the end of the steps: there is no return. It lasts for this stage. */
struct structure {
   ARRAY(struct step) steps;
   uint32_t flag_count; /* Flags count from 1. */
};

struct structure spirv_structurize(struct ir_function *function);
