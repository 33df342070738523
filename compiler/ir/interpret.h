/* Runs valid, unlowered IR on the host: the reference that tests hold passes and devices against.
 *
 * It is strict where a device is not. An access that is out of bounds, misaligned or in the wrong address
 * space, a barrier that only part of a group reaches, and a run of more than `step_limit` values all fail
 * with COMPILER_INVALID. Images, printf and sub-groups fail with COMPILER_UNSUPPORTED. Its memory lasts for
 * this stage.
 */
#pragma once

#include "compiler/ir/ir.h"

/* A buffer, or the bytes of a value. `bytes` is null for a null buffer, and ignored for a local argument. */
struct ir_interpreter_argument {
   void *bytes;
   size_t size;
};

/* Only the first `dimensions` of each array are read. The last groups may be smaller than the others. */
struct ir_interpreter_range {
   unsigned dimensions;
   uint64_t offset[3], size[3], local_size[3];
};

void ir_interpret_kernel(const struct ir_kernel *kernel, const struct ir_interpreter_range *range,
                         const struct ir_interpreter_argument *arguments, uint64_t step_limit);

/* As a single work-item, without kernel arguments. Values are their bits. */
void ir_interpret_function(const struct ir_function *function, const uint64_t *arguments, uint64_t *results,
                           uint64_t step_limit);
