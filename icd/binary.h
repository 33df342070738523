/* What a compile or a link leaves behind, and its stored form, which docs/binaries.md describes.
 *
 * A binary is a list of Kernel SPIR-V modules with their options. Linking a library only joins lists.
 */
#pragma once

#include "compiler/compiler.h"
#include "icd/opencl.h"

/* All zeros is CL_PROGRAM_BINARY_TYPE_NONE. */
struct binary {
   cl_program_binary_type type;
   uint32_t module_count;
   struct binary_module *modules;
};

struct binary_module {
   struct compiler_module code; /* Owns its bytes and specializations. */
   bool sealed;                 /* The options of later links do not apply to it. */
   bool uniform_groups;         /* Its local sizes must divide the global sizes. */
};

/* Adds a copy of the module. Returns false when memory runs out. */
bool binary_append(struct binary *binary, const struct binary_module *module);

void binary_finish(struct binary *binary);

/* The stored form takes 0 bytes when there is no binary. */
size_t binary_stored_size(const struct binary *binary);
void binary_store(const struct binary *binary, void *bytes);

/* Gives CL_INVALID_BINARY and says why in `log`, or CL_OUT_OF_HOST_MEMORY. Finish the binary after a failure
 * too. */
cl_int binary_load(struct binary *binary, const void *bytes, size_t size, struct text *log);
