/* The built-in variables that say where a work-item is. They are not memory: a pointer into one is kept as
 * the variable and an offset, and a load from it becomes the system values themselves. */
#include "compiler/spirv/read/instructions.h"

#include <string.h>

enum input_form {
   INPUT_PLAIN,
   INPUT_LINEAR,
   INPUT_OF_SUBGROUP,
   INPUT_MASK,
};

struct input {
   SpvBuiltIn built_in;
   const char *function;
   enum ir_system_value value;
   uint32_t lanes;
   enum input_form form;
};

static const struct input inputs[] = {
   {SpvBuiltInGlobalInvocationId, "get_global_id", IR_SYSTEM_GLOBAL_ID, 3},
   {SpvBuiltInLocalInvocationId, "get_local_id", IR_SYSTEM_LOCAL_ID, 3},
   {SpvBuiltInWorkgroupId, "get_group_id", IR_SYSTEM_GROUP_ID, 3},
   {SpvBuiltInGlobalSize, "get_global_size", IR_SYSTEM_GLOBAL_SIZE, 3},
   {SpvBuiltInWorkgroupSize, "get_local_size", IR_SYSTEM_LOCAL_SIZE, 3},
   {SpvBuiltInEnqueuedWorkgroupSize, "get_enqueued_local_size", IR_SYSTEM_ENQUEUED_LOCAL_SIZE, 3},
   {SpvBuiltInNumWorkgroups, "get_num_groups", IR_SYSTEM_GROUP_COUNT, 3},
   {SpvBuiltInGlobalOffset, "get_global_offset", IR_SYSTEM_GLOBAL_OFFSET, 3},
   {SpvBuiltInWorkDim, "get_work_dim", IR_SYSTEM_DIMENSIONS, 1},
   {SpvBuiltInGlobalLinearId, "get_global_linear_id", IR_SYSTEM_GLOBAL_ID, 1, INPUT_LINEAR},
   {SpvBuiltInLocalInvocationIndex, "get_local_linear_id", IR_SYSTEM_LOCAL_ID, 1, INPUT_LINEAR},
   {SpvBuiltInSubgroupId, "get_sub_group_id", IR_SYSTEM_SUBGROUP_ID, 1, INPUT_OF_SUBGROUP},
   {SpvBuiltInSubgroupLocalInvocationId, "get_sub_group_local_id", IR_SYSTEM_SUBGROUP_LOCAL_ID, 1,
    INPUT_OF_SUBGROUP},
   {SpvBuiltInSubgroupSize, "get_sub_group_size", IR_SYSTEM_SUBGROUP_SIZE, 1, INPUT_OF_SUBGROUP},
   {SpvBuiltInSubgroupMaxSize, "get_max_sub_group_size", IR_SYSTEM_MAX_SUBGROUP_SIZE, 1, INPUT_OF_SUBGROUP},
   {SpvBuiltInNumSubgroups, "get_num_sub_groups", IR_SYSTEM_SUBGROUP_COUNT, 1, INPUT_OF_SUBGROUP},
   {SpvBuiltInNumEnqueuedSubgroups, "get_enqueued_num_sub_groups", IR_SYSTEM_ENQUEUED_SUBGROUP_COUNT, 1,
    INPUT_OF_SUBGROUP},
   {SpvBuiltInSubgroupEqMask, "get_sub_group_eq_mask", .lanes = 4, INPUT_MASK},
   {SpvBuiltInSubgroupGeMask, "get_sub_group_ge_mask", .lanes = 4, INPUT_MASK},
   {SpvBuiltInSubgroupGtMask, "get_sub_group_gt_mask", .lanes = 4, INPUT_MASK},
   {SpvBuiltInSubgroupLeMask, "get_sub_group_le_mask", .lanes = 4, INPUT_MASK},
   {SpvBuiltInSubgroupLtMask, "get_sub_group_lt_mask", .lanes = 4, INPUT_MASK},
};

static const struct input *
find_input(struct reader *reader, const struct id *variable)
{
   SpvBuiltIn built_in = variable->decorations->built_in;
   for (size_t i = 0; i < ARRAY_LENGTH(inputs); i++) {
      if (inputs[i].built_in == built_in)
         return &inputs[i];
   }
   reader_refuse(reader, "built-in variable %s is not supported", spirv_built_in_name(built_in));
}

void
input_derive(struct reader *reader, const struct id *variable, struct ir_value *offset)
{
   struct id *result = reader->instruction.result;
   type_expect(reader, reader->instruction.type, TYPE_POINTER);
   reader_results(reader)[0] = offset;
   result->kind = ID_INPUT;
   result->type = reader->instruction.type;
   result->block = reader->block;
   result->input = variable;
}

void
read_input_variable(struct reader *reader)
{
   const struct id *variable = reader->instruction.result;
   const struct type *type = reader->instruction.type->element;
   type_expect_lanes(reader, type, TYPE_INTEGER, find_input(reader, variable)->lanes);
   if (type->bits != 32 && type->bits != 64)
      reader_fail(reader, "a built-in variable must hold integers of 32 or 64 bits");
   input_derive(reader, variable, NULL);
}

/* A pointer that belongs to no function has a constant offset, or null for zero. */
struct ir_value *
input_offset(struct reader *reader)
{
   const struct id *pointer = reader_any_id(reader, 0);
   reader_expect_available(reader, 0);
   if (pointer->block)
      return pointer->leaves[0];
   return ir_constant(reader->builder.function, IR_I64, pointer->leaves[0] ? pointer->leaves[0]->bits : 0);
}

bool
input_forward(struct reader *reader)
{
   const struct id *pointer = reader_any_id(reader, 0);
   if (pointer->kind == ID_INPUT)
      input_derive(reader, pointer->input, input_offset(reader));
   return pointer->kind == ID_INPUT;
}

static struct ir_value *
linear_id(struct ir_builder *builder, enum ir_system_value which)
{
   bool is_global = which == IR_SYSTEM_GLOBAL_ID;
   struct ir_value *linear = NULL;

   for (uint32_t i = 3; i--;) {
      struct ir_value *dimension = ir_constant(builder->function, IR_I32, i);
      struct ir_value *id = ir_system(builder, which, dimension);
      if (is_global)
         id = ir_binary(builder, IR_OP_SUB, id, ir_system(builder, IR_SYSTEM_GLOBAL_OFFSET, dimension));
      if (linear) {
         struct ir_value *size =
            ir_system(builder, is_global ? IR_SYSTEM_GLOBAL_SIZE : IR_SYSTEM_LOCAL_SIZE, dimension);
         id = ir_binary(builder, IR_OP_ADD, ir_binary(builder, IR_OP_MUL, linear, size), id);
      }
      linear = id;
   }
   return linear;
}

static struct ir_value *
build_lane(struct reader *reader, const struct input *input, struct ir_value *dimension, enum ir_type type)
{
   struct ir_builder *builder = &reader->builder;
   if (input->form == INPUT_OF_SUBGROUP || input->form == INPUT_MASK)
      group_expect_subgroups(reader);

   struct ir_value *value;
   switch (input->form) {
   case INPUT_LINEAR: value = linear_id(builder, input->value); break;
   case INPUT_MASK: value = ballot_mask(reader, input->built_in, dimension); break;
   default: value = ir_system(builder, input->value, dimension); break;
   }
   return ir_resize(builder, type, value, false);
}

struct ir_value *
input_lane(struct reader *reader, const struct id *variable, struct ir_value *dimension)
{
   return build_lane(reader, find_input(reader, variable), dimension, variable->type->element->ir);
}

/* A function of three dimensions takes the one that it gives. */
static void
read_input_call(struct reader *reader, const struct input *input)
{
   const struct type *type = reader->instruction.type;
   bool takes_dimension = input->lanes == 3;
   type_expect_lanes(reader, type, TYPE_INTEGER, takes_dimension ? 1 : input->lanes);
   type_expect_not_odd(reader, type);

   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *dimension =
         takes_dimension ? integer_lane_operand(reader, 0) : ir_constant(reader->builder.function, IR_I32, i);
      results[i] = build_lane(reader, input, dimension, type->ir);
   }
}

bool
input_read_call(struct reader *reader, const char *name)
{
   for (size_t i = 0; i < ARRAY_LENGTH(inputs); i++) {
      if (!strcmp(inputs[i].function, name)) {
         read_input_call(reader, &inputs[i]);
         return true;
      }
   }
   return false;
}

/* Optimised code may load only the low part of a lane. */
static struct ir_value *
load_lane(struct reader *reader, const struct id *variable, struct ir_value *offset, enum ir_type type)
{
   struct ir_builder *builder = &reader->builder;
   uint64_t lane_size = variable->type->element->lane->size;
   struct ir_value *dimension = ir_immediate(builder, IR_OP_LSHR, offset, trailing_zeros(lane_size));
   struct ir_value *lane = input_lane(reader, variable, ir_resize(builder, IR_I32, dimension, false));

   if (ir_type_size(type) < lane_size) {
      struct ir_value *bits =
         ir_immediate(builder, IR_OP_SHL, ir_resize(builder, lane->type, offset, false), 3);
      lane = ir_binary(builder, IR_OP_LSHR, lane, bits);
   }
   return ir_resize(builder, type, lane, false);
}

void
read_input_load(struct reader *reader)
{
   const struct id *pointer = reader_any_id(reader, 0), *variable = pointer->input;
   const struct type *type = reader->instruction.type, *declared = variable->type->element;
   type_expect_same(reader, type, type_pointee(reader, pointer->type));
   if (type->lane->kind != TYPE_INTEGER || type_is_odd(type) || type->bits > declared->bits)
      reader_refuse(reader, "a built-in variable can only be loaded as integers no wider than its own");

   struct ir_value *offset = input_offset(reader), **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *lane_offset = ir_immediate(&reader->builder, IR_OP_ADD, offset, i * type->lane->size);
      results[i] = load_lane(reader, variable, lane_offset, type->ir);
   }
   if (type->kind == TYPE_VECTOR && type->shape == declared->shape && ir_equals(offset, 0))
      reader->instruction.result->input = variable;
}
