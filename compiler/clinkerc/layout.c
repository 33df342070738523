/* Prints what a launch must give a shader. */
#include "compiler/clinkerc/clinkerc.h"

#include <stdio.h>

static const char *const system_value_names[COMPILER_SYSTEM_VALUE_COUNT] = {
   [COMPILER_SYSTEM_GLOBAL_OFFSET] = "global offset x",
   "global offset y",
   "global offset z",
   [COMPILER_SYSTEM_GROUP_COUNT] = "group count x",
   "group count y",
   "group count z",
   [COMPILER_SYSTEM_GROUP_BASE] = "group base x",
   "group base y",
   "group base z",
   [COMPILER_SYSTEM_GLOBAL_SIZE] = "global size x",
   "global size y",
   "global size z",
   [COMPILER_SYSTEM_DIMENSIONS] = "dimensions",
   [COMPILER_SYSTEM_DATA_SEGMENT] = "data segment",
   [COMPILER_SYSTEM_HARMLESS_ADDRESS] = "harmless address",
};

static const char *const argument_kind_names[] = {
   [COMPILER_ARGUMENT_VALUE] = "value",       [COMPILER_ARGUMENT_GLOBAL] = "global",
   [COMPILER_ARGUMENT_CONSTANT] = "constant", [COMPILER_ARGUMENT_LOCAL] = "local",
   [COMPILER_ARGUMENT_IMAGE] = "image",       [COMPILER_ARGUMENT_SAMPLER] = "sampler",
};

/* Each takes the binding's `argument`. */
static const char *const binding_formats[] = {
   [COMPILER_BINDING_BUFFER] = "buffer of argument %u",
   [COMPILER_BINDING_DATA_SEGMENT] = "data segment",
   [COMPILER_BINDING_ARGUMENTS] = "argument buffer",
   [COMPILER_BINDING_PRINTF] = "printf buffer",
   [COMPILER_BINDING_SAMPLED_IMAGE] = "sampled image of argument %u",
   [COMPILER_BINDING_STORAGE_IMAGE] = "storage image of argument %u",
   [COMPILER_BINDING_UNIFORM_TEXEL_BUFFER] = "uniform texel buffer of argument %u",
   [COMPILER_BINDING_STORAGE_TEXEL_BUFFER] = "storage texel buffer of argument %u",
   [COMPILER_BINDING_SAMPLER] = "sampler of mode %u",
};

static const char *const access_names[] = {
   [0] = "",
   [COMPILER_ACCESS_READ] = " (read)",
   [COMPILER_ACCESS_WRITE] = " (written)",
   [COMPILER_ACCESS_READ | COMPILER_ACCESS_WRITE] = " (read, written)",
};

static void
print_slot(struct compiler_slot slot, const char *kind)
{
   if (slot.size)
      printf("  %6u %5u  %-8s  ", slot.offset, slot.size, kind);
   else
      printf("  %6s %5s  %-8s  ", "-", "-", kind);
}

static void
print_argument(uint32_t index, const struct compiler_argument *argument,
               const struct compiler_shader_argument *use)
{
   print_slot(use->slot, argument_kind_names[argument->kind]);
   printf("argument %u", index);
   if (argument->type_name || argument->name)
      putchar(':');
   if (argument->type_name)
      printf(" %s", argument->type_name);
   if (argument->name)
      printf(" %s", argument->name);
   puts(access_names[use->access]);
}

static void
print_binding(uint32_t number, const struct compiler_binding *binding)
{
   printf("  binding %u: ", number);
   printf(binding_formats[binding->kind], binding->argument);
   putchar('\n');
}

void
layout_print(const struct compiler_kernel *kernel, const struct compiler_shader *shader)
{
   printf("kernel %s\n  offset  size  kind      contents\n", kernel->name);
   for (uint32_t i = 0; i < COMPILER_SYSTEM_VALUE_COUNT; i++) {
      if (shader->system[i].size) {
         print_slot(shader->system[i], "system");
         puts(system_value_names[i]);
      }
   }
   for (uint32_t i = 0; i < shader->argument_count; i++)
      print_argument(i, &kernel->arguments[i], &compiler_shader_arguments(shader)[i]);
   for (uint32_t i = 0; i < shader->binding_count; i++)
      print_binding(i, &compiler_shader_bindings(shader)[i]);
   if (shader->subgroup_size)
      printf("  sub-group size: %u\n", shader->subgroup_size);

   printf("  bytes: %u of arguments, %u of them pushed; %u local; %u private\n", shader->argument_buffer_size,
          shader->push_size, shader->local_memory_size, shader->private_memory_size);
}
