/* Checked access to the current instruction: nothing else indexes a module's words or ids by its contents. */
#include "compiler/spirv/read/reader.h"

#include "compiler/ir/graph.h"
#include "compiler/spirv/read/instructions.h"

#include <stdio.h>
#include <string.h>

#define MESSAGE_SIZE 1024

const char *
reader_location(struct reader *reader)
{
   const struct instruction *instruction = &reader->instruction;
   uint32_t opcode = spirv_opcode(reader->words[instruction->offset]);
   const char *name = spirv_opcode_name(opcode);
   if (!instruction->result)
      return arena_format(reader->scratch, "%s%s at word %u", reader->label, name, instruction->offset);

   uint32_t result = reader->words[instruction->offset + 1 + spirv_forms[opcode].has_type];
   return arena_format(reader->scratch, "%s%s %%%u at word %u", reader->label, name, result,
                       instruction->offset);
}

void
reader_fail(struct reader *reader, const char *format, ...)
{
   char message[MESSAGE_SIZE];
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(message, sizeof(message), format, arguments);
   va_end(arguments);
   ir_fail(reader->context, COMPILER_INVALID, "%s: %s", reader_location(reader), message);
}

void
reader_refuse(struct reader *reader, const char *format, ...)
{
   char message[MESSAGE_SIZE];
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(message, sizeof(message), format, arguments);
   va_end(arguments);
   ir_fail(reader->context, COMPILER_UNSUPPORTED, "%s: %s", reader_location(reader), message);
}

void
reader_spend(struct reader *reader, uint64_t count)
{
   if (count > reader->budget)
      reader_refuse(reader, "the module's aggregates expand to too many scalars");
   reader->budget -= count;
}

static struct id *
find_id(struct reader *reader, uint32_t number)
{
   if (number >= reader->bound || !reader->ids[number])
      reader_fail(reader, "%%%u is not defined", number);
   return reader->ids[number];
}

static struct id *
find_id_of_kind(struct reader *reader, uint32_t number, enum id_kind kind)
{
   static const char *const names[] = {
      [ID_GROUP] = "a decoration group", [ID_TYPE] = "a type",   [ID_CONSTANT] = "a constant",
      [ID_FUNCTION] = "a function",      [ID_BLOCK] = "a label",
   };

   struct id *id = find_id(reader, number);
   if (id->kind != kind)
      reader_fail(reader, "%%%u is not %s%s", number, names[kind], id->kind ? "" : " declared before this");
   return id;
}

void
reader_seek(struct reader *reader, uint32_t offset)
{
   const uint32_t *words = &reader->words[offset];
   uint32_t opcode = spirv_opcode(words[0]), count = spirv_word_count(words[0]);
   struct spirv_form form = spirv_forms[opcode];
   uint32_t skipped = 1 + form.has_type + form.has_result;

   reader->instruction = (struct instruction){
      .opcode = opcode,
      .offset = offset,
      .next = offset + count,
      .rule = instruction_rule(opcode),
      .result = form.has_result ? reader->ids[words[skipped - 1]] : NULL,
      .operands = words + skipped,
      .operand_count = count - skipped,
   };
}

void
reader_enter(struct reader *reader, uint32_t offset)
{
   reader_seek(reader, offset);
   if (spirv_forms[reader->instruction.opcode].has_type)
      reader->instruction.type = find_id_of_kind(reader, reader->words[offset + 1], ID_TYPE)->type;
}

uint32_t
reader_word(struct reader *reader, uint32_t index)
{
   if (index >= reader->instruction.operand_count)
      reader_fail(reader, "has too few operands");
   return reader->instruction.operands[index];
}

uint64_t
reader_literal(struct reader *reader, uint32_t index, uint32_t bits)
{
   uint64_t high = bits > 32 ? reader_word(reader, index + 1) : 0;
   return (high << 32 | reader_word(reader, index)) & low_bits(bits);
}

void
reader_expect_operands(struct reader *reader, uint64_t count)
{
   if (reader->instruction.operand_count != count)
      reader_fail(reader, "has too %s operands", reader->instruction.operand_count < count ? "few" : "many");
}

const char *
reader_string(struct reader *reader, uint32_t *index)
{
   reader_word(reader, *index);
   const char *string = (const char *)&reader->instruction.operands[*index];
   const char *end = memchr(string, 0, (reader->instruction.operand_count - *index) * sizeof(uint32_t));
   if (!end)
      reader_fail(reader, "has a string that does not end");

   *index += (end - string) / sizeof(uint32_t) + 1;
   return string;
}

struct id *
reader_any_id(struct reader *reader, uint32_t index)
{
   return find_id(reader, reader_word(reader, index));
}

struct id *
reader_id(struct reader *reader, uint32_t index, enum id_kind kind)
{
   return find_id_of_kind(reader, reader_word(reader, index), kind);
}

struct type *
reader_type(struct reader *reader, uint32_t index)
{
   return reader_id(reader, index, ID_TYPE)->type;
}

uint64_t
reader_integer_constant(struct reader *reader, uint32_t index)
{
   const struct id *id = reader_id(reader, index, ID_CONSTANT);
   type_expect(reader, id->type, TYPE_INTEGER);
   if (id->constant->object)
      reader_fail(reader, "%%%u is an address, where a number is needed", reader_word(reader, index));
   return id->constant->bits;
}

struct ir_value **
reader_leaves(struct reader *reader, const struct type *type)
{
   type_expect_sized(reader, type);
   if (type->leaf_count > SPIRV_MAX_LEAVES)
      reader_refuse(reader, "a value has more than %u scalars", SPIRV_MAX_LEAVES);

   reader_spend(reader, type->leaf_count);
   return arena_new_array(reader->scratch, struct ir_value *, type->leaf_count);
}

struct ir_value **
reader_results(struct reader *reader)
{
   return reader->instruction.result->leaves = reader_leaves(reader, reader->instruction.type);
}

void
reader_expect_available(struct reader *reader, uint32_t index)
{
   const struct block *definer = reader_any_id(reader, index)->block;
   if (definer == reader->block || !definer)
      return;
   if (definer->function != reader->function)
      reader_fail(reader, "%%%u belongs to another function", reader_word(reader, index));
   if (!ir_dominates(definer->ir, reader->block->ir))
      reader_fail(reader, "the definition of %%%u does not dominate this use", reader_word(reader, index));
}

struct value
reader_value(struct reader *reader, uint32_t index)
{
   const struct id *id = reader_any_id(reader, index);
   uint32_t number = reader_word(reader, index);

   if (id->kind == ID_CONSTANT)
      return (struct value){id->type, constant_leaves(reader, id->constant, id->type)};
   if (id->kind == ID_UNREAD)
      reader_fail(reader, "the definition of %%%u does not dominate this use", number);
   if (id->kind == ID_INPUT)
      reader_refuse(reader, "%%%u points into a built-in variable, which can only be loaded from", number);
   if (id->kind != ID_VALUE)
      reader_fail(reader, "%%%u is not a value", number);

   reader_expect_available(reader, index);
   reader_spend(reader, id->type->leaf_count);
   return (struct value){id->type, id->leaves};
}

struct ir_value **
reader_value_of(struct reader *reader, uint32_t index, const struct type *type)
{
   struct value value = reader_value(reader, index);
   type_expect_same(reader, value.type, type);
   return value.leaves;
}

struct ir_value *
reader_scalar(struct reader *reader, uint32_t index, unsigned kinds)
{
   struct value value = reader_value(reader, index);
   type_expect(reader, value.type, kinds);
   return value.leaves[0];
}

const char *
reader_keep_name(struct reader *reader, const struct id *id)
{
   const char *name = id->decorations->linkage_name ? id->decorations->linkage_name : id->name;
   if (!name)
      return "unnamed";

   /* A decoration group can give one long name to many ids. */
   size_t size = strlen(name) + 1;
   reader_spend(reader, size);
   return arena_copy(&reader->context->arena, name, size);
}
