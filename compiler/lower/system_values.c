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
constant(const struct expansion *expansion, uint64_t number)
{
   return ir_constant(expansion->builder.function, expansion->type, number);
}

static uint32_t
local_size(const struct expansion *expansion, unsigned dimension)
{
   return expansion->lowering->interface->variant->local_size[dimension];
}

static uint32_t
enqueued_size(const struct expansion *expansion, unsigned dimension)
{
   uint32_t size = expansion->lowering->interface->variant->enqueued_local_size[dimension];
   return size ? size : local_size(expansion, dimension);
}

static struct ir_value *
local_id(struct expansion *expansion, unsigned dimension)
{
   if (local_size(expansion, dimension) == 1)
      return constant(expansion, 0);
   if (!expansion->lowering->interface->is_flat)
      return input(expansion, IR_INPUT_LOCAL_ID + dimension);

   uint32_t stride = 1;
   for (unsigned i = 0; i < dimension; i++)
      stride *= local_size(expansion, i);
   struct ir_value *id =
      ir_immediate(&expansion->builder, IR_OP_UDIV, input(expansion, IR_INPUT_LOCAL_ID), stride);
   bool is_last = stride * local_size(expansion, dimension) ==
                  shader_interface_group_size(expansion->lowering->interface);
   return is_last ? id : ir_immediate(&expansion->builder, IR_OP_UREM, id, local_size(expansion, dimension));
}

/* The position in the order in which work-items fill sub-groups. */
static struct ir_value *
linear_id(struct expansion *expansion)
{
   if (expansion->lowering->interface->is_flat)
      return input(expansion, IR_INPUT_LOCAL_ID);

   struct ir_value *id = local_id(expansion, 2);
   for (unsigned i = 2; i-- > 0;) {
      id = ir_immediate(&expansion->builder, IR_OP_MUL, id, local_size(expansion, i));
      id = add(expansion, id, local_id(expansion, i));
   }
   return id;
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

/* Vulkan's own global id has 32 bits, which one dispatch of a large range can exceed, and follows Vulkan's
 * group. */
static struct ir_value *
global_id(struct expansion *expansion, unsigned dimension)
{
   struct ir_builder *builder = &expansion->builder;
   struct ir_value *id;
   if (expansion->type == IR_I32 && !expansion->lowering->interface->is_flat) {
      id = input(expansion, IR_INPUT_GLOBAL_ID + dimension);
   } else {
      id = ir_immediate(builder, IR_OP_MUL, input(expansion, IR_INPUT_GROUP_ID + dimension),
                        local_size(expansion, dimension));
      id = add(expansion, id, local_id(expansion, dimension));
   }
   id = add(expansion, id,
            ir_immediate(builder, IR_OP_MUL, group_base(expansion, dimension),
                         enqueued_size(expansion, dimension)));
   return add(expansion, id, global_offset(expansion, dimension));
}

/* Only the last sub-group can be smaller than the others. */
static struct ir_value *
subgroup_size(struct expansion *expansion)
{
   struct ir_builder *builder = &expansion->builder;
   uint32_t lanes = expansion->lowering->subgroup_size;
   uint32_t items = shader_interface_group_size(expansion->lowering->interface);
   if (items % lanes == 0)
      return constant(expansion, lanes);
   struct ir_value *is_full = ir_immediate(builder, IR_OP_ULT, linear_id(expansion), items - items % lanes);
   return ir_select(builder, is_full, constant(expansion, lanes), constant(expansion, items % lanes));
}

static struct ir_value *
compute(struct expansion *expansion, enum ir_system_value which, unsigned dimension)
{
   uint32_t lanes = expansion->lowering->subgroup_size;
   switch (which) {
   case IR_SYSTEM_GLOBAL_ID: return global_id(expansion, dimension);
   case IR_SYSTEM_LOCAL_ID: return local_id(expansion, dimension);
   case IR_SYSTEM_GROUP_ID: {
      struct ir_value *id = input(expansion, IR_INPUT_GROUP_ID + dimension);
      return add(expansion, id, group_base(expansion, dimension));
   }
   case IR_SYSTEM_GLOBAL_SIZE: return load_system_value(expansion, COMPILER_SYSTEM_GLOBAL_SIZE + dimension);
   case IR_SYSTEM_LOCAL_SIZE: return constant(expansion, local_size(expansion, dimension));
   case IR_SYSTEM_ENQUEUED_LOCAL_SIZE: return constant(expansion, enqueued_size(expansion, dimension));
   case IR_SYSTEM_GROUP_COUNT: return load_system_value(expansion, COMPILER_SYSTEM_GROUP_COUNT + dimension);
   case IR_SYSTEM_GLOBAL_OFFSET: return global_offset(expansion, dimension);
   case IR_SYSTEM_DIMENSIONS: return load_system_value(expansion, COMPILER_SYSTEM_DIMENSIONS);
   case IR_SYSTEM_SUBGROUP_ID:
      return ir_immediate(&expansion->builder, IR_OP_UDIV, linear_id(expansion), lanes);
   case IR_SYSTEM_SUBGROUP_LOCAL_ID:
      return ir_immediate(&expansion->builder, IR_OP_AND, linear_id(expansion), lanes - 1);
   case IR_SYSTEM_SUBGROUP_SIZE: return subgroup_size(expansion);
   case IR_SYSTEM_MAX_SUBGROUP_SIZE: return constant(expansion, lanes);
   case IR_SYSTEM_SUBGROUP_COUNT:
      return constant(expansion,
                      divide_up(shader_interface_group_size(expansion->lowering->interface), lanes));
   default: {
      assert(which == IR_SYSTEM_ENQUEUED_SUBGROUP_COUNT);
      uint32_t items =
         enqueued_size(expansion, 0) * enqueued_size(expansion, 1) * enqueued_size(expansion, 2);
      return constant(expansion, divide_up(items, lanes));
   }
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
   if (which >= IR_SYSTEM_DIMENSIONS)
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
