/* The built-in library, as pack.c writes it at build time and link.c reads it. */
#pragma once

#include "compiler/ir/ir.h"

/* Starts the name of every function of the library. No OpenCL C identifier does. */
#define BUILTINS_PREFIX "builtins."

/* The function with this symbol in `functions`; a new one has neither parameters nor results. */
struct ir_function *builtins_declare(struct ir_module *module, struct map *functions, const char *symbol);
