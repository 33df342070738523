/* A launch takes its arguments and descriptors when it is enqueued, and is recorded as one or more
 * dispatches. */
#include "compiler/printf.h"
#include "runtime/command.h"
#include "runtime/facts.h"
#include "runtime/host_state.h"
#include "runtime/sampler.h"
#include "runtime/texture.h"

#include <stdio.h>
#include <string.h>

struct launch {
   struct runtime_program *program;
   struct variant *variant;
   uint64_t group_count[3];
   char *arguments;             /* The argument buffer, which follows the descriptors. */
   struct descriptor *overflow; /* The binding of the argument buffer, or null. */
   struct descriptor *printing; /* The binding of the printf buffer, or null. */
   struct allocation *printed;
   struct descriptor descriptors[]; /* One for each binding. */
};

static void
put_number(struct launch *launch, struct compiler_slot slot, uint64_t number)
{
   memcpy(launch->arguments + slot.offset, &number, slot.size);
}

static enum runtime_status
stage_arguments(struct launch *launch, struct stream *stream)
{
   uint32_t size = launch->variant->shader->argument_buffer_size;
   struct allocation *staging;
   enum runtime_status status = stream_stage(stream, size, &staging);
   if (status == RUNTIME_SUCCESS) {
      memcpy(staging->pointer, launch->arguments, size);
      *launch->overflow = descriptor_of_range(staging, 0, align_up(size, BINDING_GRANULE));
   }
   return status;
}

static enum runtime_status
record_dispatches(struct command *command, VkCommandBuffer commands)
{
   struct runtime_device *device = command->event.device;
   struct launch *launch = command->payload;
   const struct compiler_shader *shader = launch->variant->shader;
   struct pipeline *pipeline = &launch->variant->pipeline;

   struct grid_dispatch dispatch = {0};
   for (bool first = true; grid_next_dispatch(&device->grid, launch->group_count, &dispatch); first = false) {
      for (int i = 0; i < 3; i++)
         put_number(launch, shader->system[COMPILER_SYSTEM_GROUP_BASE + i], dispatch.base[i]);
      enum runtime_status status =
         launch->overflow ? stage_arguments(launch, &device->stream) : RUNTIME_SUCCESS;
      if (status == RUNTIME_SUCCESS && (first || launch->overflow))
         status = pipeline_bind(pipeline, commands, launch->descriptors);
      if (status != RUNTIME_SUCCESS)
         return status;
      if (shader->push_size)
         vkCmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, shader->push_size,
                            launch->arguments);
      vkCmdDispatch(commands, dispatch.count[0], dispatch.count[1], dispatch.count[2]);
   }
   return RUNTIME_SUCCESS;
}

static enum runtime_status
record_with_printing(struct command *command, VkCommandBuffer commands)
{
   struct launch *launch = command->payload;
   enum runtime_status status =
      heap_allocate(command->event.device->staging_heap, COMPILER_PRINTF_BUFFER_SIZE, &launch->printed);
   if (status != RUNTIME_SUCCESS)
      return status;
   memset(launch->printed->pointer, 0, sizeof(uint32_t));
   *launch->printing = descriptor_of_range(launch->printed, 0, COMPILER_PRINTF_BUFFER_SIZE);
   return record_dispatches(command, commands);
}

static enum runtime_status
print_output(struct command *command)
{
   const struct launch *launch = command->payload;
   const struct runtime_program *program = launch->program;
   struct text output = {0};
   fenv_t host = host_state_enter();
   compiler_printf_decode(launch->printed->pointer, compiler_program_data(program->compiled),
                          program->data ? program->data->address : 0, &output);
   host_state_leave(&host);
   if (output.length) {
      fwrite(output.data, output.length, 1, stdout);
      fflush(stdout);
   }
   enum runtime_status status = output.truncated ? RUNTIME_OUT_OF_HOST_MEMORY : RUNTIME_SUCCESS;
   text_finish(&output);
   return status;
}

static void
finish_launch(struct command *command)
{
   struct launch *launch = command->payload;
   allocation_release(launch->printed);
   runtime_program_release(launch->program);
}

static const struct command_kind launch_kind = {NULL, record_dispatches, NULL, finish_launch};
static const struct command_kind printing_kind = {NULL, record_with_printing, print_output, finish_launch};

static void
put_system_values(struct launch *launch, const struct runtime_range *range)
{
   const struct compiler_slot *slots = launch->variant->shader->system;
   for (int i = 0; i < 3; i++) {
      launch->group_count[i] = range->size[i] / launch->variant->key.local_size[i];
      put_number(launch, slots[COMPILER_SYSTEM_GLOBAL_OFFSET + i], range->offset[i]);
      put_number(launch, slots[COMPILER_SYSTEM_GROUP_COUNT + i], launch->group_count[i]);
   }
   put_number(launch, slots[COMPILER_SYSTEM_DIMENSIONS], range->dimensions);
   if (launch->program->data)
      put_number(launch, slots[COMPILER_SYSTEM_DATA_SEGMENT], launch->program->data->address);
}

static void
put_arguments(struct command *command, const struct compiler_kernel *kernel,
              const struct runtime_argument *arguments)
{
   struct launch *launch = command->payload;
   const struct compiler_shader *shader = launch->variant->shader;
   for (uint32_t i = 0; i < kernel->argument_count; i++) {
      const struct compiler_shader_argument *place = &compiler_shader_arguments(shader)[i];
      struct runtime_memory *memory = arguments[i].memory;
      if (kernel->arguments[i].kind == COMPILER_ARGUMENT_VALUE) {
         memcpy(launch->arguments + place->slot.offset, arguments[i].value, place->slot.size);
      } else if (kernel->arguments[i].kind == COMPILER_ARGUMENT_IMAGE) {
         memcpy(launch->arguments + place->slot.offset, &memory->image->shape, place->slot.size);
         if (place->access)
            command_use_texture(command, memory, place->access);
      } else if (argument_is_buffer(&kernel->arguments[i]) && memory) {
         /* A pointer of unknown origin may well be one of the arguments. */
         struct storage *storage =
            command_use(command, memory, 0, memory->size, place->access | shader->unknown_access);
         if (storage)
            put_number(launch, place->slot, storage->allocation->address + memory->offset);
      }
   }
   if (shader->unknown_access)
      command_use_anywhere(command, shader->unknown_access);
   if (launch->program->data)
      command_use_allocation(command, launch->program->data, COMPILER_ACCESS_READ);
}

static struct descriptor
describe_buffer(struct runtime_device *device, struct runtime_memory *buffer)
{
   if (!buffer)
      return descriptor_of_range(device->placeholder, 0, HEAP_ALIGNMENT);
   return descriptor_of_range(memory_on_device(buffer, device)->allocation, buffer->offset,
                              align_up(buffer->size, BINDING_GRANULE));
}

static void
put_descriptors(struct command *command, const struct runtime_argument *arguments)
{
   struct launch *launch = command->payload;
   const struct runtime_program *program = launch->program;
   const struct compiler_shader *shader = launch->variant->shader;
   for (uint32_t i = 0; i < shader->binding_count && command->event.status == RUNTIME_SUCCESS; i++) {
      const struct compiler_binding *binding = &compiler_shader_bindings(shader)[i];
      struct descriptor *descriptor = &launch->descriptors[i];
      switch (binding->kind) {
      case COMPILER_BINDING_BUFFER:
         *descriptor = describe_buffer(program->device, arguments[binding->argument].memory);
         break;
      case COMPILER_BINDING_DATA_SEGMENT:
         *descriptor = program->data ? descriptor_of_range(program->data, 0, program->data->size)
                                     : describe_buffer(program->device, NULL);
         break;
      case COMPILER_BINDING_ARGUMENTS: launch->overflow = descriptor; break;
      case COMPILER_BINDING_PRINTF:
         launch->printing = descriptor;
         command->kind = &printing_kind;
         break;
      case COMPILER_BINDING_SAMPLER:
         command->event.status = sampler_describe(program->device, binding->argument, descriptor);
         break;
      default: *descriptor = texture_describe(arguments[binding->argument].memory, program->device);
      }
   }
}

enum runtime_status
runtime_enqueue_launch(const struct runtime_request *request, struct runtime_kernel *kernel,
                       const struct runtime_argument *arguments, const struct runtime_range *range,
                       struct text *log)
{
   if (!range->size[0] || !range->size[1] || !range->size[2])
      return runtime_enqueue_marker(request);
   struct variant *variant;
   enum runtime_status status = facts_select_variant(kernel, arguments, range, log, &variant);
   if (status != RUNTIME_SUCCESS)
      return status;

   const struct compiler_shader *shader = variant->shader;
   size_t size = sizeof(struct launch) + shader->binding_count * sizeof(struct descriptor);
   struct command *command =
      command_create(request, &launch_kind, shader->argument_count + 2, size + shader->argument_buffer_size);
   if (!command)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   struct launch *launch = command->payload;
   launch->program = kernel->program;
   launch->program->references++;
   launch->variant = variant;
   launch->arguments = (char *)launch + size;

   put_system_values(launch, range);
   put_arguments(command, kernel->description, arguments);
   put_descriptors(command, arguments);
   return command_enqueue(command, request);
}
