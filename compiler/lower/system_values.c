/* The work-item functions, from Vulkan's inputs, the variant's facts and the argument buffer.
 *
 * Where the range is small they are computed in 32 bits, with the top bit visibly clear, so that the
 * optimiser can narrow the index arithmetic that depends on them.
 */
#include "compiler/lower/lower.h"

struct expansion {
   struct lowering *lowering;
   struct ir_builder builder;
   enum ir_type type; /* Wide enough for any id or size. */
};

struct ir_object *
lower_system_object(struct lowering *lowering, enum compiler_system_value which, uint32_t size)
{
   struct ir_object **object = &lowering->system_values[which];
   if (!*object)
      *object = ir_object_create(lowering->function->module, "system", IR_ARGUMENTS, size, size);
   return *object;
}

static struct ir_value *
load_system_value(struct expansion *expansion, enum compiler_system_value which)
{
   uint32_t size = ir_type_size(expansion->type);
   struct ir_object *object = lower_system_object(expansion->lowering, which, size);
   struct ir_value *address = ir_address(expansion->builder.function, object);
   return ir_load(&expansion->builder, expansion->type, 1, address, size, NULL);
}

static struct ir_value *
load_unless_zero(struct expansion *expansion, enum compiler_system_value which, enum compiler_fact is_zero)
{
   if (shader_interface_knows(expansion->lowering->interface, is_zero))
      return ir_constant(expansion->builder.function, expansion->type, 0);
   return load_system_value(expansion, which);
}

static struct ir_value *
input(struct expansion *expansion, enum ir_input which)
{
   struct ir_value *value = ir_emit(&expansion->builder, IR_OP_INPUT, IR_I32, 0, NULL);
   value->index = which;
   return ir_resize(&expansion->builder, expansion->type, value, false);
}

static struct ir_value *
add(struct expansion *expansion, struct ir_value *a, struct ir_value *b)
{
   return ir_equals(b, 0) ? a : ir_binary(&expansion->builder, IR_OP_ADD, a, b);
}

static struct ir_value *
times_local_size(struct expansion *expansion, struct ir_value *groups, unsigned dimension)
{
   uint32_t size = expansion->lowering->interface->variant->local_size[dimension];
   return ir_immediate(&expansion->builder, IR_OP_MUL, groups, size);
}

static struct ir_value *
group_base(struct expansion *expansion, unsigned dimension)
{
   return load_unless_zero(expansion, COMPILER_SYSTEM_GROUP_BASE + dimension, COMPILER_FACT_ONE_DISPATCH);
}

static struct ir_value *
global_offset(struct expansion *expansion, unsigned dimension)
{
   return load_unless_zero(expansion, COMPILER_SYSTEM_GLOBAL_OFFSET + dimension, COMPILER_FACT_NO_OFFSET);
}

/* Vulkan's own global id has 32 bits, which one dispatch of a large range can exceed. */
static struct ir_value *
global_id(struct expansion *expansion, unsigned dimension)
{
   struct ir_value *id;
   if (expansion->type == IR_I32) {
      id = input(expansion, IR_INPUT_GLOBAL_ID + dimension);
   } else {
      id = times_local_size(expansion, input(expansion, IR_INPUT_GROUP_ID + dimension), dimension);
      id = add(expansion, id, input(expansion, IR_INPUT_LOCAL_ID + dimension));
   }
   id = add(expansion, id, times_local_size(expansion, group_base(expansion, dimension), dimension));
   return add(expansion, id, global_offset(expansion, dimension));
}

static struct ir_value *
compute(struct expansion *expansion, enum ir_system_value which, unsigned dimension)
{
   struct ir_function *function = expansion->builder.function;
   uint32_t local_size = expansion->lowering->interface->variant->local_size[dimension];

   switch (which) {
   case IR_SYSTEM_GLOBAL_ID: return global_id(expansion, dimension);
   case IR_SYSTEM_LOCAL_ID:
      return local_size > 1 ? input(expansion, IR_INPUT_LOCAL_ID + dimension)
                            : ir_constant(function, expansion->type, 0);
   case IR_SYSTEM_GROUP_ID: {
      struct ir_value *id = input(expansion, IR_INPUT_GROUP_ID + dimension);
      return add(expansion, id, group_base(expansion, dimension));
   }
   case IR_SYSTEM_GLOBAL_SIZE:
      return times_local_size(expansion, compute(expansion, IR_SYSTEM_GROUP_COUNT, dimension), dimension);
   case IR_SYSTEM_GROUP_COUNT: return load_system_value(expansion, COMPILER_SYSTEM_GROUP_COUNT + dimension);
   case IR_SYSTEM_GLOBAL_OFFSET: return global_offset(expansion, dimension);
   case IR_SYSTEM_DIMENSIONS: return load_system_value(expansion, COMPILER_SYSTEM_DIMENSIONS);
   default: return ir_constant(function, expansion->type, local_size);
   }
}

static struct ir_value *
in_dimension(struct expansion *expansion, enum ir_system_value which, unsigned dimension)
{
   struct ir_value *value = compute(expansion, which, dimension);
   if (value->type == IR_I32 && value->opcode != IR_OP_INPUT)
      value = ir_immediate(&expansion->builder, IR_OP_AND, value, INT32_MAX);
   return ir_resize(&expansion->builder, IR_I64, value, false);
}

static struct ir_value *
expand(struct expansion *expansion, enum ir_system_value which, struct ir_value *dimension)
{
   if (which == IR_SYSTEM_DIMENSIONS)
      return in_dimension(expansion, which, 0);

   bool is_size = which == IR_SYSTEM_GLOBAL_SIZE || which == IR_SYSTEM_LOCAL_SIZE ||
                  which == IR_SYSTEM_ENQUEUED_LOCAL_SIZE || which == IR_SYSTEM_GROUP_COUNT;
   struct ir_value *result = ir_constant(expansion->builder.function, IR_I64, is_size);
   for (unsigned i = 0; i < 3; i++) {
      struct ir_value *chosen = ir_immediate(&expansion->builder, IR_OP_EQ, dimension, i);
      if (!ir_equals(chosen, false))
         result = ir_select(&expansion->builder, chosen, in_dimension(expansion, which, i), result);
   }
   return result;
}

void
lower_system_values(struct lowering *lowering)
{
   bool is_small = shader_interface_knows(lowering->interface, COMPILER_FACT_SMALL_RANGE);
   struct expansion expansion = {.lowering = lowering, .type = is_small ? IR_I32 : IR_I64};

   ir_for_each_block (block, lowering->function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_SYSTEM) {
            expansion.builder = ir_builder_before(lowering->function, value);
            ir_replace(value, expand(&expansion, value->index, ir_operand(value, 0)));
         }
      }
   }
}
