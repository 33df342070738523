/* The validator's rules for a single value: its operand count, its types and its attributes. */
#pragma once

#include "compiler/ir/ir.h"

/* The rule that the value breaks, or null. It stands in a block, and none of its operands is null. */
const char *ir_broken_typing_rule(const struct ir_function *function, const struct ir_value *value);
