/* Copies code, within a module or from one module to another. The source is only read. */
#pragma once

#include "compiler/ir/ir.h"

/* A copy of the value in no block yet, with the same operands. */
struct ir_value *ir_clone_value(struct ir_function *function, const struct ir_value *value);

/* A new module in `context` with one kernel and all that it reaches. Its entry is the first function. */
struct ir_module *ir_clone_kernel(struct ir_context *context, const struct ir_module *source,
                                  const struct ir_kernel *kernel);
