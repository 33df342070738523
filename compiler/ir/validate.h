/* Checks every rule of the IR: structure, types, edges and dominance. */
#pragma once

#include "compiler/ir/ir.h"

/* Fails with COMPILER_INVALID, naming the value and the rule. Leaves the function as it is, block order too.
 */
void ir_validate(struct ir_function *function);
