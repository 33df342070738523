/* Tells the kernel's arguments what the variant knows about them. */
#include "compiler/lower/lower.h"

static bool
is_sampler(const struct shader_interface *interface, const struct ir_value *pointer)
{
   return pointer->opcode == IR_OP_ADDRESS && pointer->object->argument >= 0 &&
          interface->kernel->arguments[pointer->object->argument].kind == COMPILER_ARGUMENT_SAMPLER;
}

void
lower_variant(struct lowering *lowering)
{
   const struct shader_interface *interface = lowering->interface;
   struct ir_function *function = lowering->function;

   const uint32_t *size = interface->variant->local_size;
   if ((double)size[0] * size[1] * size[2] > COMPILER_MAX_GROUP_SIZE)
      ir_fail(interface->context, COMPILER_UNSUPPORTED, "a group has more than %d work-items",
              COMPILER_MAX_GROUP_SIZE);

   array_for_each (object, &function->module->objects) {
      if (object->argument < 0)
         continue;
      if (object->space == IR_LOCAL)
         object->size = shader_interface_argument_fact(interface, object->argument);
      object->distinct |= shader_interface_knows(interface, COMPILER_FACT_DISTINCT);
   }

   ir_for_each_value (value, function->blocks.items[0]) {
      if (value->opcode == IR_OP_LOAD && is_sampler(interface, ir_operand(value, 0))) {
         uint32_t mode = shader_interface_argument_fact(interface, ir_operand(value, 0)->object->argument);
         ir_replace(value, ir_constant(function, value->type, mode));
      }
   }
}
