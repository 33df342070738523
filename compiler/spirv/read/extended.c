/* Hands the instructions of OpenCL.std, and calls to imports that no module defines, to the built-ins. */
#include "compiler/spirv/read/instructions.h"

#include <spirv/unified1/OpenCL.std.h>

#define MOST_OPERANDS 8
#define LANE_KINDS (TYPE_NUMBER | TYPE_BOOL | TYPE_POINTER | TYPE_EVENT)

static bool
fits_a_vector(const struct type *type)
{
   return type->lane->kind & (LANE_KINDS | TYPE_VOID);
}

static struct builtins_vector
describe(struct reader *reader, const struct type *type)
{
   struct builtins_vector vector = {.type = type->ir, .count = type->leaf_count};
   if (type->kind != TYPE_VOID)
      type_expect_lanes(reader, type, LANE_KINDS, type_is_pointer_vector(type) ? 1 : 0);

   if (type->kind == TYPE_POINTER) {
      const struct type *pointee = type_pointee(reader, type);
      if ((pointee->lane->kind & TYPE_NUMBER) && !type_is_odd(pointee)) {
         vector.pointee_type = pointee->ir;
         vector.pointee_count = pointee->leaf_count;
      }
   }
   return vector;
}

static struct builtins_vector
vector_operand(struct reader *reader, uint32_t index, bool is_signed)
{
   struct value value = reader_value(reader, index);
   struct builtins_vector vector = describe(reader, value.type);
   for (unsigned i = 0; i < vector.count; i++)
      vector.lanes[i] = integer_extend(reader, value.type, value.leaves[i], is_signed);
   return vector;
}

static void
set_result(struct reader *reader, const struct builtins_vector *result)
{
   if (!result->count)
      return;

   struct ir_value **results = reader_results(reader);
   for (unsigned i = 0; i < result->count; i++)
      results[i] = integer_wrap(reader, reader->instruction.type, result->lanes[i]);
}

/* Which of the instruction's own operands is a literal, if any. */
static uint32_t
literal_position(uint32_t instruction)
{
   switch (instruction) {
   case OpenCLstd_Vloadn:
   case OpenCLstd_Vload_halfn:
   case OpenCLstd_Vloada_halfn: return 2;
   case OpenCLstd_Vstore_half_r:
   case OpenCLstd_Vstore_halfn_r:
   case OpenCLstd_Vstorea_halfn_r: return 3;
   default: return UINT32_MAX;
   }
}

/* LLVM narrows only built-ins whose result does not depend on the width. Returns whether this one is signed.
 */
static bool
check_odd_width(struct reader *reader, uint32_t instruction)
{
   switch (instruction) {
   case OpenCLstd_SAbs:
   case OpenCLstd_SMin:
   case OpenCLstd_SMax: return true;
   case OpenCLstd_UMin:
   case OpenCLstd_UMax:
   case OpenCLstd_Popcount: return false;
   default:
      reader_refuse(reader, "OpenCL.std instruction %u is not supported for integers of %u bits", instruction,
                    reader->instruction.type->bits);
   }
}

static void
read_standard(struct reader *reader)
{
   uint32_t instruction = reader_word(reader, 1), count = reader->instruction.operand_count - 2;

   if (count > MOST_OPERANDS)
      reader_fail(reader, "has too many operands");

   bool is_signed = type_is_odd(reader->instruction.type) && check_odd_width(reader, instruction);
   struct builtins_vector operands[MOST_OPERANDS];
   for (uint32_t i = 0; i < count; i++) {
      if (i == literal_position(instruction))
         operands[i] = (struct builtins_vector){
            IR_I32, 1, {ir_constant(reader->builder.function, IR_I32, reader_word(reader, 2 + i))}};
      else
         operands[i] = vector_operand(reader, 2 + i, is_signed);
   }

   struct builtins_vector result = describe(reader, reader->instruction.type);
   const char *subject = reader->context->subject;
   reader->context->subject = reader_location(reader);
   builtins_extended(&reader->site, instruction, operands, count, &result);
   reader->context->subject = subject;
   set_result(reader, &result);
}

void
extended_read_printf(struct reader *reader, uint32_t format)
{
   struct ir_function *function = reader->builder.function;
   ARRAY(struct ir_value *) operands = {0};
   array_push(reader->scratch, &operands, reader_scalar(reader, format, TYPE_POINTER));

   for (uint32_t i = format + 1; i < reader->instruction.operand_count; i++) {
      struct value argument = reader_value(reader, i);
      type_expect(reader, argument.type->lane, TYPE_NUMBER | TYPE_POINTER);
      array_push(reader->scratch, &operands, ir_constant(function, IR_I32, argument.type->leaf_count));
      for (uint64_t lane = 0; lane < argument.type->leaf_count; lane++)
         array_push(reader->scratch, &operands, argument.leaves[lane]);
   }

   type_expect(reader, reader->instruction.type, TYPE_INTEGER);
   if (reader->instruction.type->bits != 32)
      reader_fail(reader, "printf gives an integer of 32 bits");
   reader_results(reader)[0] =
      ir_emit(&reader->builder, IR_OP_PRINTF, IR_I32, operands.count, operands.items);
}

void
read_extended(struct reader *reader)
{
   enum id_kind set = reader_any_id(reader, 0)->kind;
   if (set == ID_IGNORED_SET)
      return;
   if (set != ID_OPENCL_SET)
      reader_fail(reader, "%%%u is not an instruction set", reader_word(reader, 0));
   if (!reader->block)
      reader_fail(reader, "may not stand outside a block");

   if (reader_word(reader, 1) == OpenCLstd_Printf)
      extended_read_printf(reader, 2);
   else
      read_standard(reader);
}

bool
extended_read_import(struct reader *reader, const char *name)
{
   uint32_t count = reader->instruction.operand_count - 1;
   const struct type *type = reader_id(reader, 0, ID_FUNCTION)->function->type;
   if (named_read_import(reader, name))
      return true;
   if (count > MOST_OPERANDS || !fits_a_vector(type->element))
      return false;

   struct builtins_vector operands[MOST_OPERANDS];
   for (uint32_t i = 0; i < count; i++) {
      if (!fits_a_vector(type->members[i].type))
         return false;
      operands[i] = vector_operand(reader, 1 + i, false);
   }

   struct builtins_vector result = describe(reader, reader->instruction.type);
   if (!builtins_import(&reader->site, name, operands, count, &result))
      return false;
   set_result(reader, &result);
   return true;
}
