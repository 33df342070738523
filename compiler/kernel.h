/* A kernel as its caller sees it, whatever the variant. */
#pragma once

#include "compiler/image.h"

#include <stdbool.h>
#include <stdint.h>

#define COMPILER_MAX_ARGUMENTS 1024
#define COMPILER_MAX_GROUP_SIZE 1024 /* The optimiser relies on it. */

enum compiler_argument_kind {
   COMPILER_ARGUMENT_VALUE,
   COMPILER_ARGUMENT_GLOBAL,
   COMPILER_ARGUMENT_CONSTANT,
   COMPILER_ARGUMENT_LOCAL,
   COMPILER_ARGUMENT_IMAGE,
   COMPILER_ARGUMENT_SAMPLER,
};

enum compiler_access {
   COMPILER_ACCESS_READ = 1 << 0,
   COMPILER_ACCESS_WRITE = 1 << 1,
};

enum compiler_qualifier {
   COMPILER_QUALIFIER_CONST = 1 << 0,
   COMPILER_QUALIFIER_RESTRICT = 1 << 1,
   COMPILER_QUALIFIER_VOLATILE = 1 << 2,
};

struct compiler_argument {
   enum compiler_argument_kind kind;
   uint32_t size, alignment; /* As in OpenCL C; 8 for every pointer, image and sampler. */

   enum compiler_image_type image_type;
   uint32_t image_access; /* enum compiler_access */

   /* Null and zero where the module does not say. */
   const char *name;
   const char *type_name;
   uint32_t qualifiers; /* enum compiler_qualifier */
};

struct compiler_kernel {
   const char *name;
   uint32_t argument_count;
   const struct compiler_argument *arguments;

   uint32_t required_local_size[3]; /* Zeros without reqd_work_group_size. */
   uint32_t required_subgroup_size; /* Or 0. */
   uint32_t local_size_hint[3];
   const char *vector_type_hint; /* "float4", or null. */
};
