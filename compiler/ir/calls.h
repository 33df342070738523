/* The call graph. */
#pragma once

#include "compiler/ir/ir.h"

typedef ARRAY(struct ir_function *) ir_function_list;

/* The functions that the module's kernels reach, each after those that it calls. The list lasts as long as
 * the module. Fails on recursion, and on a call to a function without a body. */
ir_function_list ir_order_calls(struct ir_module *module);
