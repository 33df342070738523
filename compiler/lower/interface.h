/* What a shader will ask of its launch, gathered while a kernel is lowered. */
#pragma once

#include "compiler/ir/ir.h"

struct shader_interface {
   struct ir_context *context;
   const struct compiler_kernel *kernel;
   const struct compiler_variant *variant;

   struct compiler_shader header;
   struct compiler_shader_argument *arguments;
   ARRAY(struct compiler_binding) bindings;

   /* Work-items see each other's writes to global memory during the launch. */
   bool shares_global_memory;

   /* Vulkan's group has one dimension, whatever the kernel's has. */
   bool is_flat;
};

void shader_interface_init(struct shader_interface *interface, struct ir_context *context,
                           const struct compiler_kernel *kernel, const struct compiler_variant *variant);

/* Returns the number of the binding, which is added if it is new. */
int32_t shader_interface_bind(struct shader_interface *interface, enum compiler_binding_kind kind,
                              uint32_t argument);

/* The finished shader, on the heap. */
struct compiler_shader *shader_interface_pack(const struct shader_interface *interface, const uint32_t *code,
                                              uint32_t word_count);

static inline bool
shader_interface_knows(const struct shader_interface *interface, enum compiler_fact fact)
{
   return interface->variant->facts & fact;
}

static inline uint32_t
shader_interface_group_size(const struct shader_interface *interface)
{
   const uint32_t *size = interface->variant->local_size;
   return size[0] * size[1] * size[2];
}

static inline uint32_t
shader_interface_argument_fact(const struct shader_interface *interface, int32_t argument)
{
   return interface->variant->argument_facts ? interface->variant->argument_facts[argument] : 0;
}
