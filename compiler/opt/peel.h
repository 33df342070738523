/* Copies the start of a loop onto the edge that enters it: whole iterations to unroll it, or its header to
 * rotate it. Each block of the function may be in the region of one loop only. */
#pragma once

#include "compiler/opt/cloner.h"

struct opt_definition {
   struct ir_value *original, *copy;
   struct ir_block *block; /* Where the copy takes over. */
};

struct opt_peeler {
   struct opt_cloner cloner;
   uint32_t block_count; /* Of the function before the first copy. */
   const struct ir_block *
      *regions; /* For each of those blocks, the header of the copied region that holds it. */
   ARRAY(struct opt_definition) definitions;
};

/* After ir_analyze_loops. */
struct opt_peeler opt_peeler_create(struct ir_function *function);

/* Copies the blocks from `header` to `last` onto the edge from `entering`. Returns the block of the copy that
 * enters the header in turn, or null if none does. */
struct ir_block *opt_peel(struct opt_peeler *peeler, struct ir_block *entering, struct ir_block *header,
                          struct ir_block *last);

/* Makes the uses outside each region choose between the originals and their copies. */
void opt_peeler_finish(struct opt_peeler *peeler);
