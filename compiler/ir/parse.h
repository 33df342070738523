/* Reads the text that print.h writes and docs/ir.md describes.
 *
 * Only the syntax and the names are checked here; validate.h checks the rest. A failure is COMPILER_INVALID,
 * with the line. Nothing points into the text afterwards.
 */
#pragma once

#include "compiler/ir/ir.h"

/* What each name stands for, from one piece of text to the next. The keys have no terminating zero, and the
 * maps grow in the module's arena. All zeros is a fresh start. */
struct ir_symbols {
   struct map functions; /* To struct ir_function. */
   struct map objects;   /* To struct ir_object. */
};

/* Adds to the module. A function in `symbols` keeps its identity and may get its body, if the signatures
 * agree. An object in `symbols` is kept as it is, except that a private one is always new. */
void ir_parse_into(struct ir_module *module, struct ir_symbols *symbols, const char *text, size_t length);

struct ir_module *ir_parse(struct ir_context *context, const char *text, size_t length);
