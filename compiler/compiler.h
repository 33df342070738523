/* Kernel SPIR-V in; Vulkan SPIR-V and kernel descriptions out.
 *
 * Building a program reads, checks and links its modules. The program is then immutable: any number of
 * threads may compile its kernels at once. Nothing here prints or aborts; a failure appends its cause to
 * `log`.
 */
#pragma once

#include "compiler/kernel.h"
#include "compiler/shader.h"
#include "compiler/target.h"
#include "util/text.h"

enum compiler_status {
   COMPILER_SUCCESS,
   COMPILER_INVALID,     /* Malformed input, or a link error. */
   COMPILER_UNSUPPORTED, /* Well formed, but past a limit or needing a missing feature. */
   COMPILER_OUT_OF_MEMORY,
};

/* The build options that act after the front end. */
enum compiler_flag {
   COMPILER_FLAG_MAD = 1 << 0, /* Multiplies and adds may fuse. */
   COMPILER_FLAG_NO_SIGNED_ZEROS = 1 << 1,
   COMPILER_FLAG_FINITE_MATH = 1 << 2,
   COMPILER_FLAG_UNSAFE_MATH = 1 << 3,
   COMPILER_FLAG_FLUSH_DENORMALS = 1 << 4,
   COMPILER_FLAG_EXACT_DIVISION = 1 << 5,
};

struct compiler_specialization {
   uint32_t id;
   uint32_t size;
   uint64_t value;
};

struct compiler_module {
   const void *bytes; /* Kernel SPIR-V, at any alignment. */
   size_t size;
   uint32_t flags; /* enum compiler_flag */
   uint32_t specialization_count;
   const struct compiler_specialization *specializations;
};

/* Ways to look inside a compile. All zeros does nothing. */
struct compiler_inspection {
   bool validate;           /* Check the IR after every stage. */
   const char *skip;        /* Comma-separated names of optional passes to leave out. */
   const char *print_after; /* Comma-separated stage names, or "all": append the IR to `listing`. */
   struct text *listing;
   void (*timed)(void *data, const char *stage, uint64_t nanoseconds);
   void *data;
};

/* The address of the segment is added to the 64-bit number at each relocation offset. */
struct compiler_data_segment {
   const void *bytes;
   size_t size;          /* May be 0. */
   size_t variable_size; /* How much of it is program-scope global variables. */
   uint32_t relocation_count;
   const uint32_t *relocations;
};

/* What a launch knows. Running a variant whose facts do not hold gives wrong results. */
enum compiler_fact {
   COMPILER_FACT_NO_OFFSET = 1 << 0,    /* The global offset is zero. */
   COMPILER_FACT_ONE_DISPATCH = 1 << 1, /* The group base is zero. */
   COMPILER_FACT_SMALL_RANGE = 1 << 2,  /* In each dimension, offset + size is below 2^31. */
   COMPILER_FACT_DISTINCT = 1 << 3,     /* No two buffer arguments overlap. */
   /* Every buffer argument fits a storage-buffer binding, and binding is wanted. The shader may still use
    * addresses. Required on a target without them. */
   COMPILER_FACT_BINDABLE = 1 << 4,
};

struct compiler_variant {
   uint32_t facts; /* enum compiler_fact */
   uint32_t local_size[3];

   /* Zeros, unless this is for the smaller groups at the edge of a non-uniform range: then the size of the
    * others. In a dimension where the two differ, a dispatch has one group. */
   uint32_t enqueued_local_size[3];

   /* A number for each argument, or null for all zero: the bytes of a local argument, and the mode of an
    * image or a sampler (see image.h). */
   const uint32_t *argument_facts;
};

struct compiler_program;

/* Checks the header and the framing of instructions, which is all that loading IL needs before a build. */
enum compiler_status compiler_module_check(const void *bytes, size_t size, struct text *log);

/* The size in bytes of a specialization constant of a checked module, or 0 if it has none with that id. */
uint32_t compiler_module_specialization_size(const void *bytes, size_t size, uint32_t id);

/* The program keeps no pointer into its inputs. `inspection` may be null. */
enum compiler_status compiler_program_create(const struct compiler_target *target,
                                             const struct compiler_module *modules, uint32_t module_count,
                                             const struct compiler_inspection *inspection, struct text *log,
                                             struct compiler_program **program);
void compiler_program_destroy(struct compiler_program *program);

/* The results live as long as the program. */
uint32_t compiler_program_kernel_count(const struct compiler_program *program);
const struct compiler_kernel *compiler_program_kernel(const struct compiler_program *program, uint32_t index);
const struct compiler_data_segment *compiler_program_data(const struct compiler_program *program);

/* The same inputs always give the same shader. The caller frees it with free(). */
enum compiler_status compiler_compile(const struct compiler_program *program, uint32_t kernel_index,
                                      const struct compiler_variant *variant,
                                      const struct compiler_inspection *inspection, struct text *log,
                                      struct compiler_shader **shader);

/* Changes with every change to the compiler's sources or its built-in library. */
extern const char compiler_build_id[];
