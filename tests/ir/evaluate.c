/* Arithmetic at the edges, and the repacking of bytes. The interpreter shares this code with the folder, so
 * comparing the two cannot show a fault in it. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/builder.h"
#include "tests/ir/fixture.h"
#include "tests/support/random.h"

#include <string.h>

#define TOP_BIT (UINT64_C(1) << 63)
#define F32_ONE 0x3f800000
#define F32_NAN 0x7fc00001

static const struct {
   enum ir_opcode opcode;
   enum ir_type type, operand_type;
   uint64_t operands[3], result;
} examples[] = {
   {IR_OP_ADD, IR_I8, IR_I8, {0xff, 2}, 1},
   {IR_OP_SUB, IR_I16, IR_I16, {0, 1}, 0xffff},
   {IR_OP_UMUL_HIGH, IR_I64, IR_I64, {UINT64_MAX, UINT64_MAX}, UINT64_MAX - 1},
   {IR_OP_SMUL_HIGH, IR_I64, IR_I64, {TOP_BIT, TOP_BIT}, TOP_BIT >> 1},
   {IR_OP_SMUL_HIGH, IR_I8, IR_I8, {0xff, 1}, 0xff},
   {IR_OP_SDIV, IR_I64, IR_I64, {TOP_BIT, UINT64_MAX}, TOP_BIT},
   {IR_OP_SDIV, IR_I8, IR_I8, {0xf9, 2}, 0xfd},
   {IR_OP_SREM, IR_I64, IR_I64, {TOP_BIT, UINT64_MAX}, 0},
   {IR_OP_SREM, IR_I8, IR_I8, {0xf9, 2}, 0xff},
   {IR_OP_UDIV, IR_I32, IR_I32, {1, 0}, 0},
   {IR_OP_SHL, IR_I8, IR_I8, {0x81, 9}, 2},
   {IR_OP_LSHR, IR_I64, IR_I64, {5, 64}, 5},
   {IR_OP_ASHR, IR_I16, IR_I16, {0x8000, 15}, 0xffff},
   {IR_OP_SMIN, IR_I32, IR_I32, {0x80000000, 1}, 0x80000000},
   {IR_OP_UMIN, IR_I32, IR_I32, {0x80000000, 1}, 1},
   {IR_OP_CLZ, IR_I16, IR_I16, {0}, 16},
   {IR_OP_CLZ, IR_I8, IR_I8, {1}, 7},
   {IR_OP_CTZ, IR_I8, IR_I8, {0}, 8},
   {IR_OP_XOR, IR_BOOL, IR_BOOL, {1, 1}, 0},
   {IR_OP_SLT, IR_BOOL, IR_I8, {0x80, 0x7f}, 1},
   {IR_OP_ULT, IR_BOOL, IR_I8, {0x80, 0x7f}, 0},
   {IR_OP_FADD, IR_F32, IR_F32, {F32_ONE, 0x33800000}, F32_ONE},
   {IR_OP_FADD, IR_F16, IR_F16, {0x7bff, 0x4c00}, 0x7c00},
   {IR_OP_FMA, IR_F32, IR_F32, {0x3f800001, 0x3f800001, 0xbf800002}, 0x28800000},
   {IR_OP_FNEG, IR_F32, IR_F32, {F32_NAN}, 0xffc00001},
   {IR_OP_FABS, IR_F16, IR_F16, {0x8000}, 0},
   {IR_OP_FMIN, IR_F32, IR_F32, {F32_NAN, F32_ONE}, F32_ONE},
   {IR_OP_CEIL, IR_F32, IR_F32, {0xbf000000}, 0x80000000},
   {IR_OP_ROUND_EVEN, IR_F32, IR_F32, {0x40200000}, 0x40000000},
   {IR_OP_FEQ, IR_BOOL, IR_F32, {0, 0x80000000}, 1},
   {IR_OP_FNE, IR_BOOL, IR_F32, {F32_NAN, F32_NAN}, 1},
   {IR_OP_FLE, IR_BOOL, IR_F32, {F32_NAN, F32_NAN}, 0},
   {IR_OP_SEXT, IR_I32, IR_I8, {0x80}, 0xffffff80},
   {IR_OP_TRUNC, IR_I8, IR_I64, {0x1234}, 0x34},
   {IR_OP_FLOAT_TO_S, IR_I32, IR_F32, {0xbfc00000}, 0xffffffff},
   {IR_OP_FLOAT_TO_U, IR_I64, IR_F32, {0x5f000000}, TOP_BIT},

   /* Each is just above a tie, which rounding in two steps would lose. */
   {IR_OP_U_TO_FLOAT, IR_F32, IR_I64, {0x8000008000000001}, 0x5f000001},
   {IR_OP_FCONVERT, IR_F16, IR_F64, {0x3ff0020000000001}, 0x3c01},
};

static void
edge_values_evaluate(void **state)
{
   for (size_t i = 0; i < ARRAY_LENGTH(examples); i++) {
      uint64_t result =
         ir_evaluate(examples[i].opcode, examples[i].type, examples[i].operand_type, examples[i].operands);
      if (result != examples[i].result)
         fail_msg("example %zu, '%s', gives %#jx", i, ir_opcodes[examples[i].opcode].name, (uintmax_t)result);
   }
}

static enum ir_type
random_type(struct random *random)
{
   return IR_I8 + random_below(random, IR_GLOBAL - IR_I8 + 1);
}

/* Constants fold as the code is built, so each result shows its bits. */
static void
repacking_keeps_the_bytes(struct ir_context *context, void *data)
{
   struct ir_function *function = ir_function_create(ir_module_create(context), "repack");
   struct ir_builder builder = ir_builder_at_end(function, ir_block_create(function));
   struct random random = {1};

   for (unsigned round = 0; round < 2000; round++) {
      uint8_t bytes[IR_MAX_LANES * 8];
      struct ir_value *from[IR_MAX_LANES], *results[IR_MAX_LANES];
      unsigned size = 0;
      for (unsigned i = 0; i < IR_MAX_LANES; size += ir_type_size(from[i++]->type)) {
         enum ir_type type = random_type(&random);
         from[i] = ir_constant(function, type, random_bits(&random));
         memcpy(bytes + size, &from[i]->bits, ir_type_size(type));
      }

      enum ir_type type = random_type(&random);
      unsigned offset = random_below(&random, 9),
               count = MIN((size - offset) / ir_type_size(type), IR_MAX_LANES);
      ir_repack(&builder, from, offset, type, count, results);
      for (unsigned i = 0; i < count; i++) {
         assert_true(ir_is_constant(results[i]) && results[i]->type == type);
         assert_memory_equal(&results[i]->bits, bytes + offset + i * ir_type_size(type), ir_type_size(type));
      }
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(edge_values_evaluate),
      fixture_test(repacking_keeps_the_bytes),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
