#include "compiler/lower/interface.h"

#include <stdlib.h>
#include <string.h>

void
shader_interface_init(struct shader_interface *interface, struct ir_context *context,
                      const struct compiler_kernel *kernel, const struct compiler_variant *variant)
{
   *interface = (struct shader_interface){
      .context = context,
      .kernel = kernel,
      .variant = variant,
      .arguments = arena_new_array(&context->arena, struct compiler_shader_argument, kernel->argument_count),
   };
}

int32_t
shader_interface_bind(struct shader_interface *interface, enum compiler_binding_kind kind, uint32_t argument)
{
   array_for_each (binding, &interface->bindings) {
      if (binding.kind == kind && binding.argument == argument)
         return (int32_t)binding_index;
   }
   array_push(&interface->context->arena, &interface->bindings, (struct compiler_binding){kind, argument});
   return (int32_t)interface->bindings.count - 1;
}

static char *
append(char *place, const void *data, size_t size)
{
   return size ? mempcpy(place, data, size) : place;
}

struct compiler_shader *
shader_interface_pack(const struct shader_interface *interface, const uint32_t *code, uint32_t word_count)
{
   size_t arguments_size = interface->kernel->argument_count * sizeof(struct compiler_shader_argument);
   size_t bindings_size = interface->bindings.count * sizeof(struct compiler_binding);
   size_t code_size = word_count * sizeof(*code);
   size_t size = sizeof(struct compiler_shader) + arguments_size + bindings_size + code_size;

   struct compiler_shader *shader = malloc(size);
   if (!shader)
      ir_fail(interface->context, COMPILER_OUT_OF_MEMORY, "out of memory");

   *shader = interface->header;
   shader->size = size;
   shader->argument_count = interface->kernel->argument_count;
   shader->binding_count = interface->bindings.count;
   shader->code_word_count = word_count;

   char *place = append((char *)(shader + 1), interface->arguments, arguments_size);
   place = append(place, interface->bindings.items, bindings_size);
   append(place, code, code_size);
   return shader;
}
