/* The OpenCL extensions and OpenCL C features that Clinker has, and what each needs from a target. The
 * driver's queries, the front end's macros and clinkerc all follow this one table.
 */
#pragma once

#include "compiler/target.h"
#include "util/macros.h"

#define COMPILER_MAX_EXTENSIONS 80

struct compiler_extension {
   const char *name;   /* That of an OpenCL C feature starts with two underscores. */
   uint32_t needs;     /* enum compiler_feature, where FP64 means doubles of any kind. */
   uint8_t version[3]; /* Zeros for 1.0.0, or for a feature's 3.0.0. */
};

/* Steps through those that need no more than `features`. Starts from null, and ends with it. */
const struct compiler_extension *compiler_next_extension(const struct compiler_extension *previous,
                                                         uint32_t features);
