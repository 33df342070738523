/* A compiled variant of a kernel: Vulkan SPIR-V with entry point "main", and what a launch must give it.
 *
 * A shader is one block of `size` bytes without pointers, so a cache stores it as it is.
 *
 * The argument buffer holds the system values that the shader reads, then the arguments. Its first
 * `push_size` bytes are push constants. If it is longer, all of it is also bound as
 * COMPILER_BINDING_ARGUMENTS.
 */
#pragma once

#include "compiler/kernel.h"

/* Dimensions y and z follow each x. */
enum compiler_system_value {
   COMPILER_SYSTEM_GLOBAL_OFFSET = 0,
   COMPILER_SYSTEM_GROUP_COUNT = 3, /* Of the whole range. */
   COMPILER_SYSTEM_GROUP_BASE = 6,  /* The first group of this dispatch. */
   COMPILER_SYSTEM_GLOBAL_SIZE = 9,
   COMPILER_SYSTEM_DIMENSIONS = 12,
   COMPILER_SYSTEM_DATA_SEGMENT,     /* Its address. */
   COMPILER_SYSTEM_HARMLESS_ADDRESS, /* Of 16 aligned bytes that may be read at any time. */
   COMPILER_SYSTEM_VALUE_COUNT,
};

/* A place in the argument buffer. It takes the low `size` bytes of a system value; 0 if that is not read. */
struct compiler_slot {
   uint32_t offset, size;
};

/* The slot of a global or constant argument holds the address of the buffer, or 0 for null, whether it is
 * bound or not. Without device addresses any numbering serves that is faithful to overlap and alignment, and
 * keeps clear of the first 64 KiB. The slot of an image holds a struct compiler_image_shape. Local
 * and sampler arguments have empty slots. */
struct compiler_shader_argument {
   struct compiler_slot slot;
   uint32_t access; /* enum compiler_access: what the shader does to the buffer or image. */
};

/* All are in set 0. */
enum compiler_binding_kind {
   /* Storage buffers. */
   COMPILER_BINDING_BUFFER, /* That of argument `argument`; any buffer at all if that is null. */
   COMPILER_BINDING_DATA_SEGMENT,
   COMPILER_BINDING_ARGUMENTS,
   COMPILER_BINDING_PRINTF,

   /* The image of argument `argument`. Only a read-only one is sampled. */
   COMPILER_BINDING_SAMPLED_IMAGE,
   COMPILER_BINDING_STORAGE_IMAGE,
   COMPILER_BINDING_UNIFORM_TEXEL_BUFFER,
   COMPILER_BINDING_STORAGE_TEXEL_BUFFER,

   /* A sampler with normalised coordinates. `argument` is its enum compiler_addressing, plus
    * COMPILER_SAMPLER_LINEAR, and
    * COMPILER_IMAGE_OPAQUE_BORDER for an opaque black border instead of a transparent one. */
   COMPILER_BINDING_SAMPLER,
};

struct compiler_binding {
   uint32_t kind; /* enum compiler_binding_kind */
   uint32_t argument;
};

struct compiler_shader {
   uint32_t size;
   uint32_t argument_count, binding_count, code_word_count;

   uint32_t argument_buffer_size, push_size; /* Multiples of 4. */
   struct compiler_slot system[COMPILER_SYSTEM_VALUE_COUNT];

   uint32_t unknown_access;    /* enum compiler_access: through pointers that no argument accounts for. */
   uint32_t data_access;       /* To the data segment. */
   uint32_t subgroup_size;     /* What the pipeline must have, or 0 for any. */
   uint32_t local_memory_size; /* With the variant's local arguments. */
   uint32_t private_memory_size;
};

static inline const struct compiler_shader_argument *
compiler_shader_arguments(const struct compiler_shader *shader)
{
   return (const struct compiler_shader_argument *)(shader + 1);
}

/* Indexed by binding number. */
static inline const struct compiler_binding *
compiler_shader_bindings(const struct compiler_shader *shader)
{
   return (const struct compiler_binding *)(compiler_shader_arguments(shader) + shader->argument_count);
}

static inline const uint32_t *
compiler_shader_code(const struct compiler_shader *shader)
{
   return (const uint32_t *)(compiler_shader_bindings(shader) + shader->binding_count);
}
