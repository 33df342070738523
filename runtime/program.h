/* Programs built for one device, and their kernels. Every function is thread-safe.
 *
 * A failure appends its cause to `log`.
 */
#pragma once

#include "compiler/frontend/frontend.h"
#include "runtime/memory.h"

struct runtime_program;
struct runtime_kernel;

/* frontend_compile() through the disk cache, warnings included. Appends Kernel SPIR-V to `module`. */
enum compiler_status runtime_compile_source(const struct frontend_input *input, struct text *module,
                                            struct text *log);

/* Links the modules, and keeps no pointer into them. The device is open. */
enum compiler_status runtime_program_create(struct runtime_device *device,
                                            const struct compiler_module *modules, uint32_t module_count,
                                            struct text *log, struct runtime_program **result);
/* Launches in flight hold the program, so it may be released at any time. */
void runtime_program_release(struct runtime_program *program);

/* The results live as long as the program. A kernel holds no arguments, so any number of users may share it.
 */
uint32_t runtime_program_kernel_count(const struct runtime_program *program);
size_t runtime_program_variable_size(const struct runtime_program *program);
struct runtime_kernel *runtime_program_kernel(struct runtime_program *program, uint32_t index);
const struct compiler_kernel *runtime_kernel_description(const struct runtime_kernel *kernel);

/* The member that counts follows from the kind of the argument. */
struct runtime_argument {
   union {
      const void *value;             /* As many bytes as the argument has. */
      struct runtime_memory *memory; /* An image, or a buffer or null. */
      uint32_t sampler_mode;         /* See compiler/image.h. */
      size_t local_size;             /* Bytes. */
   };
   size_t offset; /* Of the pointer from its buffer, or from null. Only a device with addresses takes one. */
};

struct runtime_kernel_usage {
   uint64_t local_memory_size, private_memory_size; /* Bytes; the first without local arguments. */
};

/* The first call compiles the kernel. */
enum runtime_status runtime_kernel_usage(struct runtime_kernel *kernel, struct text *log,
                                         struct runtime_kernel_usage *usage);
