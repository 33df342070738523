/* Runs the stages of a pipeline under the context's inspection: skipping, timing, validating and printing.
 *
 * The scratch arena is reset after each stage, so stages do not nest.
 */
#pragma once

#include "compiler/ir/ir.h"

/* Returns whether it changed the function. */
typedef bool (*ir_pass)(struct ir_function *function);

/* Runs a pass that only makes the code better, and so may be skipped. */
bool ir_run_optional(struct ir_function *function, const char *name, ir_pass pass);
bool ir_run(struct ir_function *function, const char *name, ir_pass pass);

/* For stages of any other shape. The end inspects `function`, or if that is null all of `module`. */
uint64_t ir_stage_begin(const struct ir_context *context);
void ir_stage_end(struct ir_module *module, struct ir_function *function, const char *name, uint64_t begun);
