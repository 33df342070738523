/* The optimiser. Its passes keep the meaning of the code and know nothing of Vulkan. */
#pragma once

#include "compiler/ir/ir.h"

/* Inlines every call that the module's one kernel reaches, simplifying each callee once beforehand.
 * Fails if the result would be past the size limit. */
void opt_inline_kernel(struct ir_module *module);

/* A pass that inlines the function's calls to functions with a body, and theirs in turn, as they are. The
 * caller rules out recursion and answers for the size. */
bool opt_inline_calls(struct ir_function *function);

/* The cheap passes: variables to SSA, folding, dead code, the graph. For any function; leaves it reducible.
 */
void opt_simplify(struct ir_function *function);

/* Everything, for a kernel without calls whose pointers are not lowered yet. */
void opt_optimize(struct ir_function *function);

/* After lowering: narrows, merges and hoists the arithmetic. Leaves memory accesses alone, apart from
 * removing unused loads, and never makes a phi or a select of a pointer. Leaves no dead value. */
void opt_finish(struct ir_function *function);
