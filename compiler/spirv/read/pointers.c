/* Pointer arithmetic. Types end here: all that is left of them is offsets in bytes. */
#include "compiler/spirv/read/instructions.h"

/* The constant parts are gathered and added last, where lowering can fold them into an access. */
struct chain {
   struct ir_value *pointer; /* For a built-in variable, the i64 offset into it. */
   uint64_t offset;
   bool unaligned;
};

static enum ir_opcode
addition(const struct chain *chain)
{
   return ir_type_is_pointer(chain->pointer->type) ? IR_OP_PTR_ADD : IR_OP_ADD;
}

static void
step_over(struct reader *reader, struct chain *chain, uint32_t operand, const struct type *element)
{
   type_expect_sized(reader, element);
   struct ir_value *index = integer_operand(reader, operand, true);
   if (ir_is_constant(index)) {
      chain->offset += index->bits * element->size;
      return;
   }

   struct ir_value *stride = ir_constant(reader->builder.function, IR_I64, element->size);
   unsigned promise = reader_rule_has(reader, RULE_IN_BOUNDS) ? IR_FLAG_NO_SIGNED_WRAP : 0;
   struct ir_value *bytes =
      element->size == 1 ? index : integer_promise(reader, IR_OP_MUL, index, stride, promise);
   chain->pointer = ir_binary(&reader->builder, addition(chain), chain->pointer, bytes);
}

static const struct type *
step_into(struct reader *reader, struct chain *chain, uint32_t operand, const struct type *type)
{
   type_expect(reader, type, TYPE_COMPOSITE);
   if (type->kind != TYPE_STRUCT) {
      step_over(reader, chain, operand, type->element);
      return type->element;
   }

   struct member member = type_checked_member(reader, type, reader_integer_constant(reader, operand));
   chain->offset += member.offset;
   chain->unaligned |= type->packed;
   return member.type;
}

/* In a constant, translator 19 leaves out the cast to a byte pointer before it adds an offset in bytes. */
static const struct type *
starting_type(struct reader *reader, const struct type *base)
{
   const struct type *reached = type_pointee(reader, reader->instruction.type);
   bool adds_bytes = !reader->function && reader_rule_has(reader, RULE_ELEMENT) &&
                     reader->instruction.operand_count == 2 && reached->kind == TYPE_INTEGER &&
                     reached->bits == 8;
   return adds_bytes ? reached : type_pointee(reader, base);
}

void
read_access_chain(struct reader *reader)
{
   const struct instruction *instruction = &reader->instruction;
   const struct id *base = reader_any_id(reader, 0);
   struct chain chain = {
      .pointer = base->kind == ID_INPUT ? input_offset(reader) : reader_scalar(reader, 0, TYPE_POINTER),
      .unaligned = base->unaligned,
   };
   type_expect_same(reader, instruction->type, base->type);

   const struct type *type = starting_type(reader, base->type);
   uint32_t operand = 1;
   if (reader_rule_has(reader, RULE_ELEMENT))
      step_over(reader, &chain, operand++, type);
   for (; operand < instruction->operand_count; operand++)
      type = step_into(reader, &chain, operand, type);
   type_expect_same(reader, type_pointee(reader, instruction->type), type);

   struct ir_value *pointer = ir_immediate(&reader->builder, addition(&chain), chain.pointer, chain.offset);
   instruction->result->unaligned = chain.unaligned;
   if (base->kind == ID_INPUT)
      input_derive(reader, base->input, pointer);
   else
      reader_results(reader)[0] = pointer;
}

static uint64_t
pointee_size(struct reader *reader, const struct type *pointer)
{
   const struct type *pointee = type_pointee(reader, pointer);
   type_expect_sized(reader, pointee);
   return pointee->size;
}

void
read_pointer_difference(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_INTEGER);

   struct value a = reader_value(reader, 0);
   uint64_t stride = pointee_size(reader, a.type);
   struct ir_value *end = ir_reinterpret(builder, IR_I64, a.leaves[0]);
   struct ir_value *start = ir_reinterpret(builder, IR_I64, reader_value_of(reader, 1, a.type)[0]);
   struct ir_value *count =
      ir_immediate(builder, IR_OP_SDIV, ir_binary(builder, IR_OP_SUB, end, start), stride);
   reader_results(reader)[0] = integer_wrap(reader, type, ir_resize(builder, type->ir, count, true));
}

void
read_size_of(struct reader *reader)
{
   const struct id *pointer = reader_any_id(reader, 0);
   type_expect(reader, reader->instruction.type, TYPE_INTEGER);
   if (pointer->kind != ID_VALUE && pointer->kind != ID_CONSTANT)
      reader_fail(reader, "%%%u is not a value", reader_word(reader, 0));

   uint64_t size = pointee_size(reader, pointer->type);
   constant_define(reader, (struct constant){.bits = size & low_bits(reader->instruction.type->bits)});
}
