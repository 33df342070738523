/* Records what the kernel does to each buffer, and chooses between binding them and using their addresses.
 *
 * The choice is one for all buffers: arguments may overlap, and Vulkan has no way to say that a binding
 * aliases an address.
 */
#include "compiler/lower/roots.h"

struct usage {
   uint32_t *access; /* enum compiler_access, by object. */
   uint32_t argument_access;
};

static bool
communicates(const struct ir_value *value)
{
   if (ir_has_property(value, IR_ORDERS))
      return (value->order & IR_ORDER_GLOBAL) && (value->order & (IR_ORDER_ACQUIRE | IR_ORDER_RELEASE));
   return lower_is_access(value) && (value->flags & IR_FLAG_VOLATILE) &&
          ir_operand(value, 0)->type != IR_LOCAL && ir_operand(value, 0)->type != IR_PRIVATE;
}

static void
note_use(struct lowering *lowering, const struct roots *roots, const struct ir_value *value,
         struct usage *usage)
{
   struct shader_interface *interface = lowering->interface;
   interface->shares_global_memory |= communicates(value);
   if (!lower_is_access(value) && value->opcode != IR_OP_BINDING_SIZE)
      return;

   uint32_t access = lower_is_access(value) ? lower_access_kind(value) : COMPILER_ACCESS_READ;
   struct ir_object *root = lower_accessed_object(lowering, roots, value);
   if (root == &lower_many_roots) {
      interface->header.unknown_access |= access;
   } else if (root && lower_is_buffer_space(root->space)) {
      usage->access[root->index] |= access;
      if (root == lowering->data_segment)
         interface->header.data_access |= access;
      if (root->argument >= 0) {
         interface->arguments[root->argument].access |= access;
         usage->argument_access |= access;
      }
   }
}

static bool
should_bind(const struct lowering *lowering, const struct usage *usage)
{
   const struct shader_interface *interface = lowering->interface;
   struct ir_context *context = interface->context;

   uint32_t needed = interface->header.argument_buffer_size > interface->header.push_size;
   array_for_each (object, &lowering->function->module->objects)
      needed += usage->access[object->index] != 0;

   if (ir_target_has(context, COMPILER_FEATURE_DEVICE_ADDRESSES))
      return shader_interface_knows(interface, COMPILER_FACT_BINDABLE) && !interface->header.unknown_access &&
             needed <= context->target->storage_buffers;

   if (needed > context->target->storage_buffers)
      ir_fail(context, COMPILER_UNSUPPORTED, "it needs %u storage buffers, and the device can bind %u",
              needed, context->target->storage_buffers);
   return true;
}

void
lower_buffers(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   struct shader_interface *interface = lowering->interface;
   struct roots roots = lower_find_roots(function);
   struct usage usage = {.access = ir_scratch_array(function, uint32_t, function->module->objects.count)};

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         note_use(lowering, &roots, value, &usage);
   }

   bool binds = should_bind(lowering, &usage);
   array_for_each (object, &function->module->objects) {
      uint32_t access = usage.access[object->index];
      if (object == lowering->printf_buffer) {
         object->binding = shader_interface_bind(interface, COMPILER_BINDING_PRINTF, 0);
      } else if (binds && access && object == lowering->data_segment) {
         object->binding = shader_interface_bind(interface, COMPILER_BINDING_DATA_SEGMENT, 0);
         object->read_only = !(access & COMPILER_ACCESS_WRITE);
      } else if (binds && access) {
         object->binding = shader_interface_bind(interface, COMPILER_BINDING_BUFFER, object->argument);
         object->read_only = !((object->distinct ? access : usage.argument_access) & COMPILER_ACCESS_WRITE);
      }
   }
}
