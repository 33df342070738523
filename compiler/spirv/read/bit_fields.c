/* The extended bit operations, for every width. An offset or a count may be as large as the width itself. */
#include "compiler/spirv/read/instructions.h"

struct field {
   struct ir_value *offset, *count;
   struct ir_value *mask; /* `count` ones, not shifted. */
};

static struct ir_value **
base_operand(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   return reader_value_of(reader, 0, type);
}

static struct field
field_operands(struct reader *reader, uint32_t first)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_type type = reader->instruction.type->ir;
   struct field field = {
      .offset = ir_resize(builder, type, reader_scalar(reader, first, TYPE_INTEGER), false),
      .count = ir_resize(builder, type, reader_scalar(reader, first + 1, TYPE_INTEGER), false),
   };

   struct ir_value *ones = ir_constant(builder->function, type, UINT64_MAX);
   struct ir_value *some = ir_not(builder, ir_binary(builder, IR_OP_SHL, ones, field.count));
   field.mask =
      ir_select(builder, ir_immediate(builder, IR_OP_ULT, field.count, ir_type_bits(type)), some, ones);
   return field;
}

void
read_field_insertion(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   struct ir_value **base = base_operand(reader), **inserted = reader_value_of(reader, 1, type);
   struct field field = field_operands(reader, 2);
   struct ir_value *mask = ir_binary(builder, IR_OP_SHL, field.mask, field.offset),
                   **results = reader_results(reader);

   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *changes =
         ir_binary(builder, IR_OP_XOR, base[i], ir_binary(builder, IR_OP_SHL, inserted[i], field.offset));
      changes = ir_binary(builder, IR_OP_AND, changes, mask);
      results[i] = integer_wrap(reader, type, ir_binary(builder, IR_OP_XOR, base[i], changes));
   }
}

void
read_field_extraction(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   struct ir_value **base = base_operand(reader), **results = reader_results(reader);
   struct field field = field_operands(reader, 1);
   struct ir_value *sign =
      ir_binary(builder, IR_OP_XOR, field.mask, ir_immediate(builder, IR_OP_LSHR, field.mask, 1));

   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *bits =
         ir_binary(builder, IR_OP_AND, ir_binary(builder, IR_OP_LSHR, base[i], field.offset), field.mask);
      if (reader_rule_has(reader, RULE_SIGNED))
         bits = ir_binary(builder, IR_OP_SUB, ir_binary(builder, IR_OP_XOR, bits, sign), sign);
      results[i] = integer_wrap(reader, type, bits);
   }
}

/* Swaps neighbouring bits, then pairs, and so on up to the two halves. */
static struct ir_value *
reverse(struct ir_builder *builder, struct ir_value *value)
{
   for (unsigned width = 1; width < ir_type_bits(value->type); width *= 2) {
      uint64_t lower = UINT64_MAX / ((UINT64_C(1) << width) + 1);
      struct ir_value *up =
         ir_immediate(builder, IR_OP_SHL, ir_immediate(builder, IR_OP_AND, value, lower), width);
      struct ir_value *down =
         ir_immediate(builder, IR_OP_AND, ir_immediate(builder, IR_OP_LSHR, value, width), lower);
      value = ir_binary(builder, IR_OP_OR, up, down);
   }
   return value;
}

void
read_bit_reversal(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct ir_value **base = base_operand(reader), **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = ir_immediate(&reader->builder, IR_OP_LSHR, reverse(&reader->builder, base[i]),
                                ir_type_bits(type->ir) - type->bits);
}
