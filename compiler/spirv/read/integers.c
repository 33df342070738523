/* Integer and boolean arithmetic, lane by lane. */
#include "compiler/spirv/read/instructions.h"

struct ir_value *
integer_extend(struct reader *reader, const struct type *type, struct ir_value *value, bool is_signed)
{
   if (!is_signed || !type_is_odd(type))
      return value;

   unsigned spare = ir_type_bits(type->ir) - type->bits;
   return ir_immediate(&reader->builder, IR_OP_ASHR, ir_immediate(&reader->builder, IR_OP_SHL, value, spare),
                       spare);
}

struct ir_value *
integer_wrap(struct reader *reader, const struct type *type, struct ir_value *value)
{
   return type_is_odd(type) ? ir_immediate(&reader->builder, IR_OP_AND, value, low_bits(type->bits)) : value;
}

struct ir_value *
integer_operand(struct reader *reader, uint32_t index, bool is_signed)
{
   struct value value = reader_value(reader, index);
   type_expect(reader, value.type, TYPE_INTEGER);
   struct ir_value *extended = integer_extend(reader, value.type, value.leaves[0], is_signed);
   return ir_resize(&reader->builder, IR_I64, extended, is_signed);
}

struct ir_value *
integer_lane_operand(struct reader *reader, uint32_t index)
{
   return ir_resize(&reader->builder, IR_I32, reader_scalar(reader, index, TYPE_INTEGER), false);
}

struct ir_value *
integer_promise(struct reader *reader, enum ir_opcode opcode, struct ir_value *a, struct ir_value *b,
                unsigned flags)
{
   struct ir_value *value = ir_binary(&reader->builder, opcode, a, b);
   bool can_wrap = opcode == IR_OP_ADD || opcode == IR_OP_SUB || opcode == IR_OP_MUL || opcode == IR_OP_SHL;
   if (can_wrap && value->opcode == opcode)
      value->flags |= flags;
   return value;
}

/* One lane of the current instruction's operation. */
static struct ir_value *
compute(struct reader *reader, struct ir_value *a, struct ir_value *b)
{
   const struct instruction *instruction = &reader->instruction;
   unsigned flags = 0;
   if (id_has(instruction->result, DECORATION_NO_SIGNED_WRAP) && !type_is_odd(instruction->type))
      flags |= IR_FLAG_NO_SIGNED_WRAP;
   if (id_has(instruction->result, DECORATION_NO_UNSIGNED_WRAP))
      flags |= IR_FLAG_NO_UNSIGNED_WRAP;

   a = integer_extend(reader, instruction->type, a, reader_rule_has(reader, RULE_SIGNED));
   return integer_wrap(reader, instruction->type,
                       integer_promise(reader, instruction->rule->operation, a, b, flags));
}

void
read_integer_binary(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   if (type->kind == TYPE_WIDE_INTEGER) {
      read_wide_binary(reader);
      return;
   }

   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   struct ir_value **a = reader_value_of(reader, 0, type), **b = reader_value_of(reader, 1, type);
   struct ir_value **results = reader_results(reader);
   bool is_signed = reader_rule_has(reader, RULE_SIGNED);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = compute(reader, a[i], integer_extend(reader, type, b[i], is_signed));
}

/* Negation subtracts from zero, and complement is an exclusive or with all ones. */
void
read_integer_unary(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   struct ir_value **a = reader_value_of(reader, 0, type), **results = reader_results(reader);

   bool negates = reader->instruction.rule->operation == IR_OP_SUB;
   struct ir_value *constant = ir_constant(reader->builder.function, type->ir, negates ? 0 : UINT64_MAX);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = negates ? compute(reader, constant, a[i]) : compute(reader, a[i], constant);
}

void
read_shift(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   if (type->kind == TYPE_WIDE_INTEGER) {
      read_wide_shift(reader);
      return;
   }

   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   struct ir_value **a = reader_value_of(reader, 0, type), **results = reader_results(reader);
   struct value counts = reader_value(reader, 1);
   type_expect_lanes(reader, counts.type, TYPE_INTEGER, type->leaf_count);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = compute(reader, a[i], ir_resize(&reader->builder, type->ir, counts.leaves[i], false));
}

/* The remainder with the sign of the divisor. */
void
read_signed_modulo(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   struct ir_value **a = reader_value_of(reader, 0, type), **b = reader_value_of(reader, 1, type);
   struct ir_value **results = reader_results(reader);

   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *divisor = integer_extend(reader, type, b[i], true);
      struct ir_value *rest =
         ir_binary(builder, IR_OP_SREM, integer_extend(reader, type, a[i], true), divisor);
      struct ir_value *differ =
         ir_immediate(builder, IR_OP_SLT, ir_binary(builder, IR_OP_XOR, rest, divisor), 0);
      struct ir_value *wrong =
         ir_binary(builder, IR_OP_AND, differ, ir_immediate(builder, IR_OP_NE, rest, 0));
      struct ir_value *turned = ir_binary(builder, IR_OP_ADD, rest, divisor);
      results[i] = integer_wrap(reader, type, ir_select(builder, wrong, turned, rest));
   }
}

void
read_bit_count(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct value a = reader_value(reader, 0);
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   type_expect_lanes(reader, a.type, TYPE_INTEGER, type->leaf_count);

   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *count = ir_unary(&reader->builder, IR_OP_POPCOUNT, a.leaves[i]);
      results[i] = integer_wrap(reader, type, ir_resize(&reader->builder, type->ir, count, false));
   }
}

static struct ir_value *
high_part(struct reader *reader, struct ir_value *a, struct ir_value *b, struct ir_value *low)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_opcode operation = reader->instruction.rule->operation;
   if (operation == IR_OP_MUL)
      return ir_binary(builder, reader_rule_has(reader, RULE_SIGNED) ? IR_OP_SMUL_HIGH : IR_OP_UMUL_HIGH, a,
                       b);

   struct ir_value *carries = ir_binary(builder, IR_OP_ULT, operation == IR_OP_ADD ? low : a, b);
   return ir_select(builder, carries, ir_constant(builder->function, a->type, 1),
                    ir_constant(builder->function, a->type, 0));
}

/* These give a struct of the low and the high part. */
void
read_carrying(struct reader *reader)
{
   const struct type *pair = reader->instruction.type;
   type_expect(reader, pair, TYPE_STRUCT);
   if (pair->count != 2)
      reader_fail(reader, "the result must be a struct of two members");

   const struct type *type = pair->members[0].type;
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   type_expect_same(reader, pair->members[1].type, type);
   type_expect_not_odd(reader, type);

   struct ir_value **a = reader_value_of(reader, 0, type), **b = reader_value_of(reader, 1, type);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      results[i] = ir_binary(&reader->builder, reader->instruction.rule->operation, a[i], b[i]);
      results[type->leaf_count + i] = high_part(reader, a[i], b[i], results[i]);
   }
}

static struct ir_value *
comparable(struct reader *reader, const struct type *type, struct ir_value *value)
{
   if (type->lane->kind == TYPE_POINTER)
      return ir_reinterpret(&reader->builder, IR_I64, value);
   return integer_extend(reader, type, value, reader_rule_has(reader, RULE_SIGNED));
}

/* Translators also compare pointers with the instructions for integers. */
void
read_integer_comparison(struct reader *reader)
{
   bool swapped = reader_rule_has(reader, RULE_SWAPPED);
   struct value a = reader_value(reader, swapped);
   if (a.type->kind == TYPE_WIDE_INTEGER) {
      read_wide_comparison(reader);
      return;
   }

   type_expect_lanes(reader, a.type, TYPE_INTEGER | TYPE_POINTER, 0);
   type_expect_lanes(reader, reader->instruction.type, TYPE_BOOL, a.type->leaf_count);
   struct ir_value **b = reader_value_of(reader, !swapped, a.type), **results = reader_results(reader);
   for (uint64_t i = 0; i < a.type->leaf_count; i++) {
      struct ir_value *left = comparable(reader, a.type, a.leaves[i]);
      results[i] = ir_binary(&reader->builder, reader->instruction.rule->operation, left,
                             comparable(reader, a.type, b[i]));
   }
}

void
read_logical(struct reader *reader)
{
   const struct instruction *instruction = &reader->instruction;
   type_expect_lanes(reader, instruction->type, TYPE_BOOL, 0);
   struct ir_value **a = reader_value_of(reader, 0, instruction->type), **results = reader_results(reader);
   struct ir_value **b =
      instruction->operand_count > 1 ? reader_value_of(reader, 1, instruction->type) : NULL;

   for (uint64_t i = 0; i < instruction->type->leaf_count; i++) {
      results[i] = b ? ir_binary(&reader->builder, instruction->rule->operation, a[i], b[i]) : a[i];
      if (reader_rule_has(reader, RULE_NEGATED))
         results[i] = ir_not(&reader->builder, results[i]);
   }
}

void
integer_expect_truths(struct reader *reader, uint64_t count)
{
   const struct type *type = reader->instruction.type;
   type_expect_lanes(reader, type, reader_rule_has(reader, RULE_CALLED) ? TYPE_INTEGER : TYPE_BOOL, count);
   type_expect_not_odd(reader, type);
}

struct ir_value *
integer_truth(struct reader *reader, struct ir_value *holds)
{
   const struct type *type = reader->instruction.type;
   struct ir_function *function = reader->builder.function;
   if (type->ir == IR_BOOL)
      return holds;
   struct ir_value *truth = ir_constant(function, type->ir, type->kind == TYPE_VECTOR ? UINT64_MAX : 1);
   return ir_select(&reader->builder, holds, truth, ir_constant(function, type->ir, 0));
}

/* OpenCL C's functions ask about the top bits of integers. */
void
read_any_or_all(struct reader *reader)
{
   bool is_called = reader_rule_has(reader, RULE_CALLED);
   struct value a = reader_value(reader, 0);
   type_expect_lanes(reader, a.type, is_called ? TYPE_INTEGER : TYPE_BOOL, 0);
   integer_expect_truths(reader, 1);

   struct ir_value *result = a.leaves[0];
   for (uint64_t i = 1; i < a.type->leaf_count; i++)
      result = ir_binary(&reader->builder, reader->instruction.rule->operation, result, a.leaves[i]);
   if (is_called)
      result = ir_immediate(&reader->builder, IR_OP_SLT, result, 0);
   reader_results(reader)[0] = integer_truth(reader, result);
}
