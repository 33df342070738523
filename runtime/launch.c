/* A launch takes its arguments and descriptors when it is enqueued. It has a part for each size of group,
 * which is recorded as one or more dispatches.
 */
#include "compiler/printf.h"
#include "runtime/command.h"
#include "runtime/facts.h"
#include "runtime/host_state.h"
#include "runtime/sampler.h"
#include "runtime/texture.h"

#include <stdio.h>
#include <string.h>

struct part {
   struct grid_region region;
   struct variant *variant;
   char *arguments;                        /* The argument buffer. */
   struct descriptor *descriptors;         /* One for each binding. */
   struct descriptor *overflow, *printing; /* Those of the argument and printf buffers, or null. */
};

/* The descriptors and argument buffers follow the parts. */
struct launch {
   struct runtime_program *program;
   struct allocation *printed;
   uint32_t part_count;
   struct part parts[];
};

static void
put_number(const struct part *part, struct compiler_slot slot, uint64_t number)
{
   memcpy(part->arguments + slot.offset, &number, slot.size);
}

static enum runtime_status
stage_arguments(const struct part *part, struct stream *stream)
{
   uint32_t size = part->variant->shader->argument_buffer_size;
   struct allocation *staging;
   enum runtime_status status = stream_stage(stream, size, &staging);
   if (status == RUNTIME_SUCCESS) {
      memcpy(staging->pointer, part->arguments, size);
      *part->overflow = descriptor_of_range(staging, 0, align_up(size, BINDING_GRANULE));
   }
   return status;
}

static enum runtime_status
record_part(const struct part *part, struct runtime_device *device, VkCommandBuffer commands)
{
   const struct compiler_shader *shader = part->variant->shader;
   struct pipeline *pipeline = &part->variant->pipeline;
   struct grid_dispatch dispatch = {0};
   for (bool first = true; grid_next_dispatch(&device->grid, part->region.group_count, &dispatch);
        first = false) {
      for (int i = 0; i < 3; i++)
         put_number(part, shader->system[COMPILER_SYSTEM_GROUP_BASE + i],
                    part->region.first_group[i] + dispatch.base[i]);
      enum runtime_status status = part->overflow ? stage_arguments(part, &device->stream) : RUNTIME_SUCCESS;
      if (status == RUNTIME_SUCCESS && (first || part->overflow))
         status = pipeline_bind(pipeline, commands, part->descriptors);
      if (status != RUNTIME_SUCCESS)
         return status;
      if (shader->push_size)
         vkCmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, shader->push_size,
                            part->arguments);
      vkCmdDispatch(commands, dispatch.count[0], dispatch.count[1], dispatch.count[2]);
   }
   return RUNTIME_SUCCESS;
}

static enum runtime_status
record_launch(struct command *command, VkCommandBuffer commands)
{
   const struct launch *launch = command->payload;
   enum runtime_status status = RUNTIME_SUCCESS;
   for (uint32_t i = 0; i < launch->part_count && status == RUNTIME_SUCCESS; i++)
      status = record_part(&launch->parts[i], command->event.device, commands);
   return status;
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
   for (uint32_t i = 0; i < launch->part_count; i++) {
      if (launch->parts[i].printing)
         *launch->parts[i].printing = descriptor_of_range(launch->printed, 0, COMPILER_PRINTF_BUFFER_SIZE);
   }
   return record_launch(command, commands);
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

static const struct command_kind launch_kind = {NULL, record_launch, NULL, finish_launch};
static const struct command_kind printing_kind = {NULL, record_with_printing, print_output, finish_launch};

static uint32_t
argument_access(const struct launch *launch, uint32_t argument)
{
   uint32_t access = 0;
   for (uint32_t i = 0; i < launch->part_count; i++)
      access |= compiler_shader_arguments(launch->parts[i].variant->shader)[argument].access;
   return access;
}

static void
use_memory(struct command *command, const struct runtime_request *request,
           const struct compiler_kernel *kernel, const struct runtime_argument *arguments)
{
   const struct launch *launch = command->payload;
   uint32_t unknown = 0, data = 0;
   for (uint32_t i = 0; i < launch->part_count; i++) {
      unknown |= launch->parts[i].variant->shader->unknown_access;
      data |= launch->parts[i].variant->shader->data_access;
   }
   if (unknown)
      command_use_anywhere(command, unknown);
   if (launch->program->data)
      command_use_allocation(command, launch->program->data, data);

   /* A pointer of unknown origin may well be one of the arguments. */
   for (uint32_t i = 0; i < kernel->argument_count; i++) {
      struct runtime_memory *memory = arguments[i].memory;
      uint32_t access = argument_access(launch, i);
      if (kernel->arguments[i].kind == COMPILER_ARGUMENT_IMAGE && access)
         command_use_texture(command, memory, access);
      else if (argument_is_buffer(&kernel->arguments[i]) && memory)
         command_use(command, memory, 0, memory->size, access | unknown);
   }
   for (uint32_t i = 0; i < request->indirect_count; i++)
      command_use(command, request->indirect[i], 0, request->indirect[i]->size, unknown);
}

static void
put_system_values(const struct part *part, const struct runtime_program *program,
                  const struct runtime_range *range)
{
   const struct compiler_slot *slots = part->variant->shader->system;
   for (int i = 0; i < 3; i++) {
      put_number(part, slots[COMPILER_SYSTEM_GLOBAL_OFFSET + i], range->offset[i]);
      put_number(part, slots[COMPILER_SYSTEM_GLOBAL_SIZE + i], range->size[i]);
      put_number(part, slots[COMPILER_SYSTEM_GROUP_COUNT + i],
                 divide_up(range->size[i], range->local_size[i]));
   }
   put_number(part, slots[COMPILER_SYSTEM_DIMENSIONS], range->dimensions);
   put_number(part, slots[COMPILER_SYSTEM_HARMLESS_ADDRESS], program->device->placeholder->address);
   if (program->data)
      put_number(part, slots[COMPILER_SYSTEM_DATA_SEGMENT], program->data->address);
}

static uint64_t
argument_address(const struct runtime_argument *argument, const struct runtime_device *device)
{
   struct runtime_memory *buffer = argument->memory;
   return (buffer ? memory_on_device(buffer, device)->allocation->address + buffer->offset : 0) +
          argument->offset;
}

static void
put_arguments(const struct part *part, const struct runtime_kernel *kernel,
              const struct runtime_argument *arguments)
{
   for (uint32_t i = 0; i < kernel->description->argument_count; i++) {
      const struct compiler_argument *argument = &kernel->description->arguments[i];
      struct compiler_slot slot = compiler_shader_arguments(part->variant->shader)[i].slot;
      struct runtime_memory *memory = arguments[i].memory;
      if (argument->kind == COMPILER_ARGUMENT_VALUE)
         memcpy(part->arguments + slot.offset, arguments[i].value, slot.size);
      else if (argument->kind == COMPILER_ARGUMENT_IMAGE)
         memcpy(part->arguments + slot.offset, &memory->image->shape, slot.size);
      else if (argument_is_buffer(argument))
         put_number(part, slot, argument_address(&arguments[i], kernel->program->device));
   }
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
put_descriptors(struct command *command, struct part *part, const struct runtime_argument *arguments)
{
   const struct runtime_program *program = ((struct launch *)command->payload)->program;
   const struct compiler_shader *shader = part->variant->shader;
   for (uint32_t i = 0; i < shader->binding_count && command->event.status == RUNTIME_SUCCESS; i++) {
      const struct compiler_binding *binding = &compiler_shader_bindings(shader)[i];
      struct descriptor *descriptor = &part->descriptors[i];
      switch (binding->kind) {
      case COMPILER_BINDING_BUFFER:
         *descriptor = describe_buffer(program->device, arguments[binding->argument].memory);
         break;
      case COMPILER_BINDING_DATA_SEGMENT:
         *descriptor = program->data ? descriptor_of_range(program->data, 0, program->data->size)
                                     : describe_buffer(program->device, NULL);
         break;
      case COMPILER_BINDING_ARGUMENTS: part->overflow = descriptor; break;
      case COMPILER_BINDING_PRINTF:
         part->printing = descriptor;
         command->kind = &printing_kind;
         break;
      case COMPILER_BINDING_SAMPLER:
         command->event.status = sampler_describe(program->device, binding->argument, descriptor);
         break;
      default: *descriptor = texture_describe(arguments[binding->argument].memory, program->device);
      }
   }
}

static size_t
part_storage_size(const struct compiler_shader *shader)
{
   return shader->binding_count * sizeof(struct descriptor) +
          align_up(shader->argument_buffer_size, sizeof(uint64_t));
}

static struct command *
create_launch(const struct runtime_request *request, struct runtime_kernel *kernel,
              const struct grid_region *regions, struct variant *const *variants, uint32_t count)
{
   size_t size = sizeof(struct launch) + count * sizeof(struct part);
   for (uint32_t i = 0; i < count; i++)
      size += part_storage_size(variants[i]->shader);
   struct command *command = command_create(
      request, &launch_kind, kernel->description->argument_count + request->indirect_count + 2, size);
   if (!command)
      return NULL;

   struct launch *launch = command->payload;
   launch->program = kernel->program;
   launch->program->references++;
   launch->part_count = count;
   char *storage = (char *)(launch->parts + count);
   for (uint32_t i = 0; i < count; i++) {
      struct descriptor *descriptors = (struct descriptor *)storage;
      launch->parts[i] = (struct part){
         regions[i], variants[i], (char *)(descriptors + variants[i]->shader->binding_count), descriptors};
      storage += part_storage_size(variants[i]->shader);
   }
   return command;
}

enum runtime_status
runtime_enqueue_launch(const struct runtime_request *request, struct runtime_kernel *kernel,
                       const struct runtime_argument *arguments, const struct runtime_range *range,
                       struct text *log)
{
   if (!range->size[0] || !range->size[1] || !range->size[2])
      return runtime_enqueue_nothing(request);
   struct runtime_range sized = *range;
   runtime_kernel_local_size(kernel, range, sized.local_size);
   struct grid_region regions[GRID_MAX_REGIONS];
   struct variant *variants[GRID_MAX_REGIONS];
   uint32_t count = grid_split(sized.size, sized.local_size, regions);
   for (uint32_t i = 0; i < count; i++) {
      enum runtime_status status =
         facts_select_variant(kernel, arguments, &sized, &regions[i], log, &variants[i]);
      if (status != RUNTIME_SUCCESS)
         return status;
   }

   struct command *command = create_launch(request, kernel, regions, variants, count);
   if (!command)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   use_memory(command, request, kernel->description, arguments);
   struct part *parts = ((struct launch *)command->payload)->parts;
   for (uint32_t i = 0; i < count && command->event.status == RUNTIME_SUCCESS; i++) {
      put_system_values(&parts[i], kernel->program, &sized);
      put_arguments(&parts[i], kernel, arguments);
      put_descriptors(command, &parts[i], arguments);
   }
   return command_enqueue(command, request);
}
