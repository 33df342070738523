/* Kernel SPIR-V to IR. Input is not trusted: anything malformed or unsupported fails, naming the instruction.
 */
#pragma once

#include "compiler/ir/ir.h"

/* Reads the modules into one, joining imports with exports and merging functions that are defined twice where
 * their linkage allows. Calls into the built-in library stay declarations for builtins_link. */
struct ir_module *spirv_read(struct ir_context *context, const struct compiler_module *modules,
                             uint32_t module_count);
