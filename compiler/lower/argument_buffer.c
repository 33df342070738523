/* Lays out the argument buffer: the system values that the kernel reads, then the arguments at their OpenCL C
 * size and alignment. The front of it is push constants, and the rest is read from a buffer.
 */
#include "compiler/lower/roots.h"

static struct compiler_slot
take_slot(uint32_t *end, uint32_t size, uint32_t alignment)
{
   struct compiler_slot slot = {align_up(*end, alignment), size};
   *end = slot.offset + size;
   return slot;
}

static struct compiler_slot
take_argument_slot(uint32_t *end, const struct compiler_argument *argument)
{
   switch (argument->kind) {
   case COMPILER_ARGUMENT_LOCAL:
   case COMPILER_ARGUMENT_SAMPLER: return (struct compiler_slot){0};
   case COMPILER_ARGUMENT_IMAGE: return take_slot(end, sizeof(struct compiler_image_shape), 4);
   default: return take_slot(end, argument->size, argument->alignment);
   }
}

/* Also gives each object in the argument buffer its offset. */
static void
lay_out(struct lowering *lowering, const struct roots *roots)
{
   struct shader_interface *interface = lowering->interface;
   uint32_t end = 0;

   for (unsigned i = 0; i < COMPILER_SYSTEM_VALUE_COUNT; i++) {
      struct ir_object *object = lowering->system_values[i];
      if (object && roots->is_used[object->index]) {
         interface->header.system[i] = take_slot(&end, object->size, object->alignment);
         object->segment_offset = interface->header.system[i].offset;
      }
   }
   for (uint32_t i = 0; i < interface->kernel->argument_count; i++)
      interface->arguments[i].slot = take_argument_slot(&end, &interface->kernel->arguments[i]);
   interface->header.argument_buffer_size = align_up(end, 4);

   array_for_each (object, &lowering->function->module->objects) {
      if (object->space == IR_ARGUMENTS && object->argument >= 0)
         object->segment_offset = interface->arguments[object->argument].slot.offset;
   }
}

static struct ir_value *
load_address(struct ir_builder *builder, struct ir_object *slot)
{
   return ir_load(builder, IR_I64, 1, ir_address(builder->function, slot), 8, NULL);
}

/* The loads that nothing turns out to need are removed as dead code. */
static void
load_buffer_addresses(struct lowering *lowering)
{
   struct ir_module *module = lowering->function->module;
   struct ir_builder builder = lower_builder_at_start(lowering);

   if (ir_target_has(module->context, COMPILER_FEATURE_IDLE_LOADS))
      lowering->harmless_address =
         load_address(&builder, lower_system_object(lowering, COMPILER_SYSTEM_HARMLESS_ADDRESS, 8));

   array_for_each (buffer, &module->objects) {
      struct ir_object *slot = NULL;
      if (buffer == lowering->data_segment) {
         slot = lower_system_object(lowering, COMPILER_SYSTEM_DATA_SEGMENT, 8);
      } else if (lower_is_buffer_space(buffer->space) && buffer->argument >= 0) {
         slot = ir_object_create(module, buffer->name, IR_ARGUMENTS, 8, 8);
         slot->argument = buffer->argument;
      }
      if (slot)
         lower_set_address(lowering, buffer, load_address(&builder, slot));
   }
}

/* Vulkan lets push constants be indexed only uniformly, so they end before the first argument that is
 * indexed. */
static uint32_t
find_push_size(const struct lowering *lowering, const struct roots *roots)
{
   struct ir_context *context = ir_context_of(lowering->function);
   uint32_t size = MIN(lowering->interface->header.argument_buffer_size, context->target->push_constant_size);

   ir_for_each_block (block, lowering->function) {
      ir_for_each_value (value, block) {
         if (value->type != IR_ARGUMENTS ||
             (value->opcode == IR_OP_PTR_ADD && ir_is_constant(ir_operand(value, 1))))
            continue;
         const struct ir_object *root = lower_root_of(roots, value);
         size = root ? MIN(size, root->segment_offset & ~3U) : size;
      }
   }
   return size;
}

void
lower_argument_buffer(struct lowering *lowering)
{
   struct ir_module *module = lowering->function->module;
   struct compiler_shader *header = &lowering->interface->header;

   load_buffer_addresses(lowering);
   struct roots roots = lower_find_roots(lowering->function);
   lay_out(lowering, &roots);
   header->push_size = find_push_size(lowering, &roots);

   uint32_t object_count = module->objects.count;
   struct ir_object *pushed = ir_object_create(module, "push_constants", IR_ARGUMENTS, header->push_size, 4);
   pushed->element_type = IR_I32;
   struct ir_object *whole =
      ir_object_create(module, "arguments", IR_ARGUMENTS, header->argument_buffer_size, 4);
   whole->read_only = true;
   if (header->argument_buffer_size > header->push_size)
      whole->binding = shader_interface_bind(lowering->interface, COMPILER_BINDING_ARGUMENTS, 0);

   for (uint32_t i = 0; i < object_count; i++) {
      struct ir_object *object = module->objects.items[i];
      if (object->space == IR_ARGUMENTS && roots.is_used[i]) {
         bool fits = object->segment_offset + object->size <= header->push_size;
         lower_move_object(lowering, object, fits ? pushed : whole, object->segment_offset);
      }
   }
}
