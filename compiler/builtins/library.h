/* The built-in library: IR text that pack.c writes at build time and link.c loads a function at a time.
 *
 * The text is for a device whose fma, division and square root are exact. Linking expands them for the real
 * one.
 */
#pragma once

#include "compiler/ir/ir.h"

#include <string.h>

/* Starts the name of every function of the library. No OpenCL C identifier does. */
#define BUILTINS_PREFIX "builtins."

static inline bool
builtins_is_symbol(const char *name)
{
   return !strncmp(name, BUILTINS_PREFIX, strlen(BUILTINS_PREFIX));
}

struct builtins_definition {
   const char *symbol;
   const char *text;
};

/* Sorted by symbol. */
extern const struct builtins_definition builtins_library[];
extern const size_t builtins_library_count;

/* The feature that a function of libclc asks about, or 0. Such a function gets its body when linking. */
enum compiler_feature builtins_queried_feature(const char *symbol);
