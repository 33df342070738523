/* Works out what a launch knows, and so which variant of its kernel it runs. */
#pragma once

#include "runtime/grid.h"
#include "runtime/program_private.h"
#include "runtime/queue.h"

/* Bindings reach this far past the end of a buffer, for wide accesses to its last elements. */
#define BINDING_GRANULE 16

static inline bool
argument_is_buffer(const struct compiler_argument *argument)
{
   return argument->kind == COMPILER_ARGUMENT_GLOBAL || argument->kind == COMPILER_ARGUMENT_CONSTANT;
}

/* The variant has a pipeline. `range` has its local size, and `region` is one of its regions. */
enum runtime_status facts_select_variant(struct runtime_kernel *kernel,
                                         const struct runtime_argument *arguments,
                                         const struct runtime_range *range, const struct grid_region *region,
                                         struct text *log, struct variant **variant);
