/* Dot products of integer vectors, which may be four bytes packed into a word. */
#include "compiler/spirv/read/instructions.h"

#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

#define PACKED_LANES 4

struct dot_product {
   uint32_t first; /* The operand that holds the first vector. */
   bool is_signed[2];
   bool accumulates;
};

/* Fills `lanes` with a vector extended to the result's type, and returns how many there are. */
static uint32_t
vector_operand(struct reader *reader, uint32_t index, bool is_signed, struct ir_value **lanes)
{
   struct value vector = reader_value(reader, index);
   type_expect_lanes(reader, vector.type, TYPE_INTEGER, 0);
   bool is_packed = vector.type->kind == TYPE_INTEGER;
   if (is_packed ? vector.type->bits != 32 : type_is_odd(vector.type))
      reader_fail(reader, "expected a vector, or an integer of 32 bits");

   uint32_t count = is_packed ? PACKED_LANES : vector.type->count;
   ir_repack(&reader->builder, vector.leaves, 0, is_packed ? IR_I8 : vector.type->ir, count, lanes);
   for (uint32_t i = 0; i < count; i++)
      lanes[i] = ir_resize(&reader->builder, reader->instruction.type->ir, lanes[i], is_signed);
   return count;
}

/* Only the last addition saturates: the sum of the products has to fit. */
static struct ir_value *
accumulate(struct reader *reader, struct ir_value *sum, struct ir_value *accumulator, bool is_signed)
{
   struct builtins_vector operands[] = {{sum->type, 1, {sum}}, {sum->type, 1, {accumulator}}};
   struct builtins_vector result = {sum->type, 1};
   builtins_extended(&reader->site, is_signed ? OpenCLstd_SAdd_sat : OpenCLstd_UAdd_sat, operands, 2,
                     &result);
   return result.lanes[0];
}

static void
compute(struct reader *reader, struct dot_product dot)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_INTEGER);
   type_expect_not_odd(reader, type);

   struct ir_value *a[IR_MAX_LANES], *b[IR_MAX_LANES], *sum = ir_constant(builder->function, type->ir, 0);
   uint32_t count = vector_operand(reader, dot.first, dot.is_signed[0], a);
   if (vector_operand(reader, dot.first + 1, dot.is_signed[1], b) != count)
      reader_fail(reader, "the vectors differ in length");
   for (uint32_t i = 0; i < count; i++)
      sum = ir_binary(builder, IR_OP_ADD, sum, ir_binary(builder, IR_OP_MUL, a[i], b[i]));

   if (dot.accumulates)
      sum = accumulate(reader, sum, reader_value_of(reader, dot.first + 2, type)[0],
                       dot.is_signed[0] || dot.is_signed[1]);
   reader_results(reader)[0] = sum;
}

void
read_integer_dot(struct reader *reader)
{
   compute(reader, (struct dot_product){
                      .is_signed = {reader_rule_has(reader, RULE_SIGNED_RESULT),
                                    reader_rule_has(reader, RULE_SIGNED)},
                      .accumulates = reader_rule_has(reader, RULE_SATURATED),
                   });
}

/* Translator 15 leaves calls to dot_4x8packed_us_int, dot_acc_sat_4x8packed_ss_int and their like. */
bool
dot_product_read_import(struct reader *reader, const char *name)
{
   static const char *const stems[] = {"dot_4x8packed_", "dot_acc_sat_4x8packed_"};
   for (size_t i = 0; i < ARRAY_LENGTH(stems); i++) {
      size_t length = strlen(stems[i]);
      if (strncmp(name, stems[i], length) == 0 && strspn(name + length, "su") == 2) {
         compute(reader, (struct dot_product){1, {name[length] == 's', name[length + 1] == 's'}, i});
         return true;
      }
   }
   return false;
}
