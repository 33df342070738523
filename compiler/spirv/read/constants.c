/* Constants: read once into trees, then turned into IR values at each use, or into a variable's bytes. */
#include "compiler/ir/evaluate.h"
#include "compiler/spirv/read/instructions.h"

#include <string.h>

void
constant_define(struct reader *reader, struct constant constant)
{
   struct id *result = reader->instruction.result;
   result->kind = ID_CONSTANT;
   result->type = reader->instruction.type;
   result->constant = arena_copy(reader->scratch, &constant, sizeof(constant));
}

static const struct constant **
new_members(struct reader *reader, const struct type *type)
{
   return arena_new_array(reader->scratch, const struct constant *, type->count);
}

static uint64_t
specialize(struct reader *reader, uint64_t default_bits)
{
   const struct decorations *decorations = reader->instruction.result->decorations;
   if (!(decorations->flags & DECORATION_SPECIALIZABLE))
      return default_bits;

   const struct compiler_specialization *given =
      map_find(&reader->specializations, &decorations->specialization, sizeof(uint32_t));
   return given ? given->value & low_bits(8 * MIN(given->size, 8)) : default_bits;
}

void
read_bool_constant(struct reader *reader)
{
   type_expect(reader, reader->instruction.type, TYPE_BOOL);
   constant_define(reader,
                   (struct constant){.bits = specialize(reader, reader->instruction.rule->operation) != 0});
}

/* Translators pad the literal of a wide integer to whole 64-bit words. */
static void
read_wide_constant(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   const struct constant **halves = new_members(reader, type);
   for (uint32_t i = 0; i < 2; i++) {
      struct constant half = {.bits = reader_literal(reader, 2 * i, type->members[i].type->bits)};
      halves[i] = arena_copy(reader->scratch, &half, sizeof(half));
   }
   constant_define(reader, (struct constant){.members = halves});
}

void
read_number_constant(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   if (type->kind == TYPE_WIDE_INTEGER && reader->instruction.opcode == SpvOpConstant) {
      read_wide_constant(reader);
      return;
   }

   type_expect(reader, type, TYPE_NUMBER);
   reader_expect_operands(reader, divide_up(type->bits, 32));
   uint64_t bits = specialize(reader, reader_literal(reader, 0, type->bits));
   constant_define(reader, (struct constant){.bits = bits & low_bits(type->bits)});
}

void
read_composite_constant(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_COMPOSITE);
   reader_expect_operands(reader, type->count);

   const struct constant **members = new_members(reader, type);
   bool undefined = true;
   for (uint32_t i = 0; i < type->count; i++) {
      const struct id *member = reader_id(reader, i, ID_CONSTANT);
      type_expect_same(reader, member->type, type_member(type, i).type);
      members[i] = member->constant;
      undefined &= member->constant->undefined;
   }
   constant_define(reader, (struct constant){.undefined = undefined, .members = members});
}

void
read_null_constant(struct reader *reader)
{
   type_expect_sized(reader, reader->instruction.type);
   constant_define(reader, (struct constant){.undefined = reader->instruction.opcode == SpvOpUndef});
}

/* An undefined odd integer is zero, since its upper bits must be. */
static struct ir_value *
scalar_value(struct reader *reader, const struct constant *constant, const struct type *type)
{
   struct ir_builder *builder = &reader->builder;
   if (constant->undefined && !type_is_odd(type))
      return ir_undefined(builder->function, type->ir);
   if (!constant->object)
      return ir_constant(builder->function, type->ir, constant->bits);

   struct ir_value *address = ir_address(builder->function, constant->object);
   address = ir_immediate(builder, IR_OP_PTR_ADD, address, constant->bits);
   if (ir_type_is_pointer(type->ir) && (type->ir == IR_GENERIC || address->type == IR_GENERIC))
      return ir_convert(builder, IR_OP_PTR_CAST, type->ir, address);
   return ir_reinterpret(builder, type->ir, address);
}

static void
flatten(struct reader *reader, const struct constant *constant, const struct type *type,
        struct ir_value **leaves)
{
   if (type->ir != IR_VOID && type->kind != TYPE_VECTOR) {
      *leaves = scalar_value(reader, constant, type);
      return;
   }

   for (uint64_t i = 0; type->leaf_count && i < type->count; i++) {
      struct member member = type_member(type, i);
      reader_spend(reader, 1);
      flatten(reader, constant->members ? constant->members[i] : constant, member.type,
              leaves + member.first_leaf);
   }
}

struct ir_value **
constant_leaves(struct reader *reader, const struct constant *constant, struct type *type)
{
   struct ir_value **leaves = reader_leaves(reader, type);
   flatten(reader, constant, type, leaves);
   return leaves;
}

static void
write_bytes(struct reader *reader, struct ir_object *object, const struct constant *constant,
            const struct type *type, uint64_t offset)
{
   reader_spend(reader, 1);
   for (uint64_t i = 0; constant->members && i < type->count; i++) {
      struct member member = type_member(type, i);
      write_bytes(reader, object, constant->members[i], member.type, offset + member.offset);
   }
   if (!constant->bits && !constant->object)
      return;

   if (!object->initializer)
      object->initializer = arena_allocate(&reader->context->arena, object->size, 1);
   memcpy((uint8_t *)object->initializer + offset, &constant->bits, type->size);

   if (constant->object && constant->object->space == IR_LOCAL)
      reader_fail(reader, "an initializer holds the address of a Workgroup variable");
   if (constant->object)
      array_push(&reader->context->arena, &object->relocations,
                 (struct ir_relocation){offset, constant->object});
}

void
constant_initialize(struct reader *reader, struct ir_object *object, const struct id *initializer)
{
   write_bytes(reader, object, initializer->constant, initializer->type, 0);
}

static bool
moves_address(const struct ir_value *value, const struct constant *operands)
{
   switch (value->opcode) {
   case IR_OP_PTR_CAST:
   case IR_OP_PTR_TO_INT:
   case IR_OP_INT_TO_PTR: return true;
   case IR_OP_PTR_ADD:
   case IR_OP_ADD: return !operands[0].object || !operands[1].object;
   case IR_OP_SUB: return !operands[1].object;
   default: return false;
   }
}

/* The value is the expansion of one instruction, which is all that the recursion has to get through. */
static struct constant
evaluate(struct reader *reader, const struct ir_value *value)
{
   if (value->opcode == IR_OP_CONSTANT)
      return (struct constant){.bits = value->bits};
   if (value->opcode == IR_OP_UNDEFINED)
      return (struct constant){.undefined = true};
   if (value->opcode == IR_OP_ADDRESS)
      return (struct constant){.object = value->object};

   struct constant operands[3] = {0};
   for (uint32_t i = 0; i < value->operand_count; i++)
      operands[i] = evaluate(reader, ir_operand(value, i));
   if (value->opcode == IR_OP_SELECT)
      return operands[operands[0].bits ? 1 : 2];

   struct ir_object *object = operands[0].object ? operands[0].object : operands[1].object;
   if (object && !moves_address(value, operands))
      reader_refuse(reader, "the result depends on where a variable is placed");
   if (value->opcode == IR_OP_PTR_CAST)
      return operands[0];

   uint64_t bits[3] = {operands[0].bits, operands[1].bits, operands[2].bits};
   return (struct constant){
      .bits = ir_evaluate(value->opcode, value->type, ir_operand(value, 0)->type, bits),
      .object = object,
   };
}

static struct constant
gather(struct reader *reader, const struct type *type, struct ir_value *const *leaves)
{
   if (type->ir != IR_VOID && type->kind != TYPE_VECTOR)
      return evaluate(reader, *leaves);
   if (!type->leaf_count)
      return (struct constant){0};

   reader_spend(reader, type->count);
   const struct constant **members = new_members(reader, type);
   for (uint64_t i = 0; i < type->count; i++) {
      struct member member = type_member(type, i);
      struct constant constant = gather(reader, member.type, leaves + member.first_leaf);
      members[i] = arena_copy(reader->scratch, &constant, sizeof(constant));
   }
   return (struct constant){.members = members};
}

/* The operation is read like any other instruction, into a function that is no part of the program. */
void
read_constant_operation(struct reader *reader)
{
   struct instruction *instruction = &reader->instruction;
   uint32_t opcode = reader_word(reader, 0);
   const struct rule *rule = instruction_rule(opcode);
   if (!rule || !(rule->flags & RULE_IN_CONSTANT))
      reader_fail(reader, "%s is not allowed in a constant", spirv_opcode_name(opcode));

   if (!reader->workshop) {
      reader->workshop = ir_function_create(ir_module_create(reader->context), "constants");
      ir_block_create(reader->workshop);
   }
   reader->builder = ir_builder_at_end(reader->workshop, reader->workshop->blocks.items[0]);

   instruction->opcode = opcode;
   instruction->rule = rule;
   instruction->operands++;
   instruction->operand_count--;
   if (spirv_forms[opcode].is_fixed)
      reader_expect_operands(reader, spirv_forms[opcode].least_words - 3);
   rule->read(reader);

   if (instruction->result->kind == ID_INPUT)
      instruction->result->leaves[0] =
         ir_constant(reader->workshop, IR_I64, evaluate(reader, instruction->result->leaves[0]).bits);
   else
      constant_define(reader, gather(reader, instruction->type, instruction->result->leaves));
}
