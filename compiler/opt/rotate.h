/* Loop rotation, for the passes that choose their own loops. */
#pragma once

#include "compiler/ir/graph.h"

/* Moves the test of each of these loops that has a small one at the top to the bottom. */
void opt_rotate_loops(struct ir_function *function, const ir_loop_list *loops);
