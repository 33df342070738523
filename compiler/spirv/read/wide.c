/* Integers of 65 to 128 bits, as a low and a high i64.
 *
 * LLVM makes them for the closed form of a loop's sum and for the high half of a product, so only what those
 * need is here: no division, and no conversion to or from floats.
 */
#include "compiler/spirv/read/instructions.h"

struct pair {
   struct ir_value *low, *high;
};

static struct ir_value *
constant(struct ir_builder *builder, uint64_t bits)
{
   return ir_constant(builder->function, IR_I64, bits);
}

/* Any scalar integer, extended to 128 bits as the instruction's signedness says. */
static struct pair
operand(struct reader *reader, uint32_t index, bool is_signed)
{
   struct value value = reader_value(reader, index);
   if (value.type->kind == TYPE_WIDE_INTEGER)
      return (struct pair){value.leaves[0],
                           integer_extend(reader, value.type->members[1].type, value.leaves[1], is_signed)};

   struct ir_value *low = integer_operand(reader, index, is_signed);
   return (struct pair){low, is_signed ? ir_immediate(&reader->builder, IR_OP_ASHR, low, 63)
                                       : constant(&reader->builder, 0)};
}

static struct pair
operand_of(struct reader *reader, uint32_t index, const struct type *type)
{
   reader_value_of(reader, index, type);
   return operand(reader, index, reader_rule_has(reader, RULE_SIGNED));
}

static void
set_result(struct reader *reader, struct pair value)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_INTEGER | TYPE_WIDE_INTEGER);
   struct ir_value **results = reader_results(reader);

   if (type->kind == TYPE_INTEGER) {
      results[0] = integer_wrap(reader, type, ir_resize(&reader->builder, type->ir, value.low, false));
   } else {
      results[0] = value.low;
      results[1] = integer_wrap(reader, type->members[1].type, value.high);
   }
}

static struct ir_value *
carry_if_below(struct ir_builder *builder, struct ir_value *a, struct ir_value *b)
{
   struct ir_value *one = constant(builder, 1), *zero = constant(builder, 0);
   return ir_select(builder, ir_binary(builder, IR_OP_ULT, a, b), one, zero);
}

static struct ir_value *
high_half(struct reader *reader, struct pair a, struct pair b, struct ir_value *low)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_opcode operation = reader->instruction.rule->operation;
   struct ir_value *high = ir_binary(builder, operation, a.high, operation == IR_OP_MUL ? b.low : b.high);

   switch (operation) {
   case IR_OP_AND:
   case IR_OP_OR:
   case IR_OP_XOR: return high;
   case IR_OP_ADD: return ir_binary(builder, IR_OP_ADD, high, carry_if_below(builder, low, a.low));
   case IR_OP_SUB: return ir_binary(builder, IR_OP_SUB, high, carry_if_below(builder, a.low, b.low));
   case IR_OP_MUL:
      high = ir_binary(builder, IR_OP_ADD, high, ir_binary(builder, IR_OP_MUL, a.low, b.high));
      return ir_binary(builder, IR_OP_ADD, high, ir_binary(builder, IR_OP_UMUL_HIGH, a.low, b.low));
   default: reader_refuse(reader, "not supported for integers of more than 64 bits");
   }
}

void
read_wide_binary(struct reader *reader)
{
   struct pair a = operand_of(reader, 0, reader->instruction.type);
   struct pair b = operand_of(reader, 1, reader->instruction.type);
   struct ir_value *low = ir_binary(&reader->builder, reader->instruction.rule->operation, a.low, b.low);
   set_result(reader, (struct pair){low, high_half(reader, a, b, low)});
}

/* Bits move out of the `from` half into the `into` half. IR shifts take their count modulo 64. */
void
read_wide_shift(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_opcode operation = reader->instruction.rule->operation;
   bool is_left = operation == IR_OP_SHL;
   enum ir_opcode forward = is_left ? IR_OP_SHL : IR_OP_LSHR, backward = is_left ? IR_OP_LSHR : IR_OP_SHL;

   struct pair a = operand_of(reader, 0, reader->instruction.type);
   struct ir_value *count = operand(reader, 1, false).low;
   struct ir_value *from = is_left ? a.low : a.high, *into = is_left ? a.high : a.low;

   struct ir_value *rest = ir_not(builder, count);
   struct ir_value *crossing = ir_binary(builder, backward, ir_immediate(builder, backward, from, 1), rest);
   struct ir_value *mixed = ir_binary(builder, IR_OP_OR, ir_binary(builder, forward, into, count), crossing);
   struct ir_value *moved = ir_binary(builder, operation, from, count);
   struct ir_value *filler =
      operation == IR_OP_ASHR ? ir_immediate(builder, IR_OP_ASHR, from, 63) : constant(builder, 0);

   struct ir_value *is_short = ir_immediate(builder, IR_OP_ULT, count, 64);
   into = ir_select(builder, is_short, mixed, moved);
   from = ir_select(builder, is_short, moved, filler);
   set_result(reader, is_left ? (struct pair){from, into} : (struct pair){into, from});
}

void
read_wide_conversion(struct reader *reader)
{
   set_result(reader, operand(reader, 0, reader_rule_has(reader, RULE_SIGNED)));
}

void
read_wide_comparison(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   bool swapped = reader_rule_has(reader, RULE_SWAPPED);
   const struct type *type = reader_value(reader, swapped).type;
   struct pair a = operand_of(reader, swapped, type), b = operand_of(reader, !swapped, type);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);

   enum ir_opcode high = reader->instruction.rule->operation;
   enum ir_opcode low = high == IR_OP_SLT ? IR_OP_ULT : high == IR_OP_SLE ? IR_OP_ULE : high;
   struct ir_value *by_low = ir_binary(builder, low, a.low, b.low);
   struct ir_value *by_high = ir_binary(builder, high, a.high, b.high);
   reader_results(reader)[0] =
      ir_select(builder, ir_binary(builder, IR_OP_EQ, a.high, b.high), by_low, by_high);
}
