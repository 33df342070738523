/* Copies a region of a graph, for inlining and for peeling loops. It folds constants as it goes, and does not
 * copy what a constant branch cannot reach. */
#pragma once

#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"

struct opt_cloner {
   struct ir_function *source, *target;
   struct ir_value **values; /* The copy of each value of the source, by id. */
   struct ir_block **blocks; /* The copy of each block in `copied`, by index. */

   /* The last copy's region, and the blocks of it that were reached. */
   struct ir_block *start, *last;
   opt_block_list copied;
   opt_value_list private_addresses; /* Of another function's objects, which each copy gets anew. */
};

/* Covers the values and blocks that the source has now. */
struct opt_cloner opt_cloner_create(struct ir_function *source, struct ir_function *target);

/* Copies the blocks with indices from that of `start` to that of `last`, and returns the copy of `start`.
 * The caller has set `values` for the parameters, or for the phis of `start`. Edges that leave the region or
 * return to `start` keep their targets, whose phis are extended. */
struct ir_block *opt_clone_region(struct opt_cloner *cloner, struct ir_block *start, struct ir_block *last);
