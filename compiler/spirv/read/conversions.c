/* Conversions between numbers, casts of pointers, and reinterpretation of bits. */
#include "compiler/spirv/read/instructions.h"

static bool
is_resize(enum ir_opcode operation)
{
   return operation == IR_OP_ZEXT || operation == IR_OP_SEXT;
}

/* Saturation has reached the bounds of the IR type; an odd integer has narrower ones. */
static struct ir_value *
clamp_to_width(struct ir_builder *builder, struct ir_value *value, unsigned bits, bool is_signed)
{
   if (!is_signed)
      return ir_immediate(builder, IR_OP_UMIN, value, low_bits(bits));
   value = ir_immediate(builder, IR_OP_SMIN, value, low_bits(bits - 1));
   return ir_immediate(builder, IR_OP_SMAX, value, ~low_bits(bits - 1));
}

static struct ir_value *
convert(struct reader *reader, struct ir_value *value, const struct builtins_conversion *conversion)
{
   const struct type *type = reader->instruction.type;
   enum ir_opcode operation = reader->instruction.rule->operation;
   if (is_resize(operation) && !conversion->saturate)
      return ir_resize(&reader->builder, type->ir, value, conversion->from_signed);

   if (!reader->function) {
      if (conversion->saturate || conversion->rounding)
         reader_refuse(reader, "saturation and rounding modes are not supported in a constant");
      return ir_convert(&reader->builder, operation, type->ir, value);
   }

   value = builtins_convert(&reader->site, value, conversion);
   if (conversion->saturate && type_is_odd(type))
      return clamp_to_width(&reader->builder, value, type->bits, conversion->to_signed);
   return value;
}

void
read_conversion(struct reader *reader)
{
   const struct instruction *instruction = &reader->instruction;
   const struct type *type = instruction->type;
   enum ir_opcode operation = instruction->rule->operation;
   bool from_integer = is_resize(operation) || operation == IR_OP_S_TO_FLOAT || operation == IR_OP_U_TO_FLOAT;
   bool to_integer = is_resize(operation) || operation == IR_OP_FLOAT_TO_S || operation == IR_OP_FLOAT_TO_U;

   struct builtins_conversion conversion = {
      .type = type->ir,
      .from_signed = reader_rule_has(reader, RULE_SIGNED),
      .to_signed = reader_rule_has(reader, RULE_SIGNED_RESULT),
      .saturate = to_integer && (reader_rule_has(reader, RULE_SATURATED) ||
                                 id_has(instruction->result, DECORATION_SATURATED)),
      .rounding = instruction->result->decorations->rounding,
   };

   struct value a = reader_value(reader, 0);
   if (((a.type->kind | type->kind) & TYPE_WIDE_INTEGER) && is_resize(operation) && !conversion.saturate) {
      read_wide_conversion(reader);
      return;
   }

   type_expect_lanes(reader, type, to_integer ? TYPE_INTEGER : TYPE_FLOAT, 0);
   type_expect_lanes(reader, a.type, from_integer ? TYPE_INTEGER : TYPE_FLOAT, type->leaf_count);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *lane = integer_extend(reader, a.type, a.leaves[i], conversion.from_signed);
      results[i] = integer_wrap(reader, type, convert(reader, lane, &conversion));
   }
}

void
read_pointer_to_integer(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_INTEGER);
   struct ir_value *address =
      ir_reinterpret(&reader->builder, IR_I64, reader_scalar(reader, 0, TYPE_POINTER));
   reader_results(reader)[0] =
      integer_wrap(reader, type, ir_resize(&reader->builder, type->ir, address, false));
}

void
read_integer_to_pointer(struct reader *reader)
{
   type_expect(reader, reader->instruction.type, TYPE_POINTER);
   struct ir_value *address = integer_operand(reader, 0, false);
   reader_results(reader)[0] = ir_reinterpret(&reader->builder, reader->instruction.type->ir, address);
}

void
read_generic_cast(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_POINTER);
   if (input_forward(reader))
      return;

   struct ir_value *pointer = reader_scalar(reader, 0, TYPE_POINTER);
   bool from_generic = reader_rule_has(reader, RULE_SWAPPED);
   enum ir_type generic = from_generic ? pointer->type : type->ir;
   enum ir_type specific = from_generic ? type->ir : pointer->type;
   if (generic != IR_GENERIC || specific == IR_GENERIC || specific == IR_CONSTANT)
      reader_fail(reader, "must cast between Generic and Function, Workgroup or CrossWorkgroup");

   reader->instruction.result->unaligned = reader_any_id(reader, 0)->unaligned;
   reader_results(reader)[0] = ir_convert(&reader->builder, IR_OP_PTR_CAST, type->ir, pointer);
}

/* Whether a generic pointer points into a space. Null counts as global. */
static struct ir_value *
points_into(struct reader *reader, struct ir_value *pointer, enum ir_type space)
{
   struct ir_builder *builder = &reader->builder;
   if (pointer->type != IR_GENERIC)
      reader_fail(reader, "the pointer must be Generic");

   struct ir_value *tag =
      ir_immediate(builder, IR_OP_LSHR, ir_reinterpret(builder, IR_I64, pointer), IR_TAG_SHIFT);
   struct ir_value *is_local = ir_immediate(builder, IR_OP_EQ, tag, IR_TAG_LOCAL);
   struct ir_value *is_private = ir_immediate(builder, IR_OP_EQ, tag, IR_TAG_PRIVATE);
   if (space == IR_GLOBAL)
      return ir_not(builder, ir_binary(builder, IR_OP_OR, is_local, is_private));
   return space == IR_LOCAL ? is_local : is_private;
}

void
read_checked_cast(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct ir_value *pointer = reader_scalar(reader, 0, TYPE_POINTER);
   read_generic_cast(reader);
   if (reader_word(reader, 1) != type->storage)
      reader_fail(reader, "the storage class differs from that of its type");

   struct ir_value **result = reader->instruction.result->leaves;
   struct ir_value *null = ir_constant(reader->builder.function, type->ir, 0);
   *result = ir_select(&reader->builder, points_into(reader, pointer, type->ir), *result, null);
}

void
read_pointer_semantics(struct reader *reader)
{
   struct ir_function *function = reader->builder.function;
   const struct type *type = reader->instruction.type;
   if (type->kind != TYPE_INTEGER || type->bits != 32)
      reader_fail(reader, "the result must be an integer of 32 bits");

   struct ir_value *is_local = points_into(reader, reader_scalar(reader, 0, TYPE_POINTER), IR_LOCAL);
   struct ir_value *local = ir_constant(function, IR_I32, SpvMemorySemanticsWorkgroupMemoryMask);
   struct ir_value *global = ir_constant(function, IR_I32, SpvMemorySemanticsCrossWorkgroupMemoryMask);
   reader_results(reader)[0] = ir_select(&reader->builder, is_local, local, global);
}

/* For lanes that are not whole bytes: optimised code turns a vector of bools into an integer. */
static void
repack_bits(struct reader *reader, struct value from, const struct type *type, struct ir_value **results)
{
   struct ir_builder *builder = &reader->builder;
   if (type->bits * type->leaf_count > 64)
      reader_refuse(reader, "not supported for more than 64 bits of odd integers");

   struct ir_value *zero = ir_constant(builder->function, IR_I64, 0), *whole = zero;
   for (uint64_t i = 0; i < from.type->leaf_count; i++) {
      struct ir_value *lane = from.leaves[i];
      if (lane->type == IR_BOOL)
         lane = ir_select(builder, lane, ir_constant(builder->function, IR_I64, 1), zero);
      lane = ir_reinterpret(builder, ir_integer_type(ir_type_bits(lane->type)), lane);
      lane = ir_immediate(builder, IR_OP_SHL, ir_resize(builder, IR_I64, lane, false), i * from.type->bits);
      whole = ir_binary(builder, IR_OP_OR, whole, lane);
   }

   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *lane = ir_immediate(builder, IR_OP_LSHR, whole, i * type->bits);
      lane = ir_immediate(builder, IR_OP_AND, lane, low_bits(type->bits));
      if (type->ir == IR_BOOL)
         results[i] = ir_immediate(builder, IR_OP_NE, lane, 0);
      else
         ir_repack(builder, &lane, 0, type->ir, 1, &results[i]);
   }
}

/* A 128-bit integer reinterprets like a vector of two 64-bit ones. */
static uint64_t
total_bits(struct reader *reader, const struct type *type)
{
   if (type->kind == TYPE_WIDE_INTEGER && type->bits == 128)
      return type->bits;
   type_expect(reader, type->lane, TYPE_NUMBER | TYPE_BOOL | TYPE_POINTER | TYPE_EVENT);
   return type->bits * type->leaf_count;
}

void
read_bitcast(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   if (input_forward(reader))
      return;

   struct value a = reader_value(reader, 0);
   if (total_bits(reader, a.type) != total_bits(reader, type))
      reader_fail(reader, "the operand and the result differ in size");
   if (a.type->kind == TYPE_POINTER && type->kind == TYPE_POINTER)
      type_expect_same(reader, a.type, type);

   struct ir_value **results = reader_results(reader);
   reader->instruction.result->unaligned = reader_any_id(reader, 0)->unaligned;
   if (type_is_odd(type) || type_is_odd(a.type) || type->ir == IR_BOOL || a.type->ir == IR_BOOL)
      repack_bits(reader, a, type, results);
   else
      ir_repack(&reader->builder, a.leaves, 0, type->ir ? type->ir : IR_I64, type->leaf_count, results);
}
