/* The inside of programs and kernels, and the variants that launches run. */
#pragma once

#include "runtime/pipeline.h"
#include "runtime/program.h"

#include <xxhash.h>

struct variant {
   struct list link;
   struct compiler_shader *shader;
   bool has_pipeline;
   struct pipeline pipeline;
   struct compiler_variant key;
   uint32_t argument_facts[];
};

struct runtime_kernel {
   struct runtime_program *program;
   uint32_t index;
   const struct compiler_kernel *description;
   pthread_mutex_t lock; /* Guards the list, and is held while a variant is compiled. */
   struct list variants; /* The latest used comes first. They last as long as the program. */
};

struct runtime_program {
   atomic_uint references;
   struct runtime_device *device;
   struct compiler_program *compiled;
   XXH128_hash_t identity;  /* Of everything that its shaders depend on. */
   struct allocation *data; /* The data segment, or null. */
   uint32_t kernel_count;
   struct runtime_kernel kernels[];
};

/* What CLINKER_DEBUG asks for. Finishing prints the listing. */
struct compiler_inspection inspection_start(struct text *listing);
void inspection_finish(struct text *listing);

/* Finds or makes a variant with its pipeline. `key->argument_facts` is not null. A variant that needs more
 * local memory than the device has gets no pipeline. */
enum runtime_status variant_get(struct runtime_kernel *kernel, const struct compiler_variant *key,
                                struct text *log, struct variant **variant);
void variant_destroy(struct variant *variant);
