/* Random integers and conditions over the variables. No operation is undefined, or inexact on any device. */
#include "tests/property/generator.h"

#include <spirv/unified1/OpenCL.std.h>

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

unsigned
random_width(struct generator *generator)
{
   static const unsigned widths[] = {8, 16, 32, 32, 64, 64};
   return generator->recipe->kind == RECIPE_GRAPH ? 32 : random_item(&generator->random, widths);
}

uint32_t
load_id(struct generator *generator, uint32_t input)
{
   struct assembler *assembler = generator->assembler;
   uint32_t type = integer_type(assembler, 64);
   uint32_t vector =
      emit_value(assembler, SpvOpLoad, declare_type(assembler, SpvOpTypeVector, type, 3), input);
   return emit_value(assembler, SpvOpCompositeExtract, type, vector, 0);
}

/* Favours the values that rules of simplification look for. */
static uint64_t
random_number(struct random *random, unsigned bits)
{
   uint64_t power = UINT64_C(1) << random_below(random, bits), any = random_bits(random);
   const uint64_t numbers[] = {
      any % 3, any % 40, -(any % 4), power, power - 1, -power, low_bits(bits) / 2 + any % 2, any};
   return random_item(random, numbers) & low_bits(bits);
}

static uint32_t
extend_or_cut(struct generator *generator, unsigned bits, uint32_t value)
{
   SpvOp opcode = one_in(&generator->random, 2) ? SpvOpUConvert : SpvOpSConvert;
   return convert(generator->assembler, opcode, integer_type(generator->assembler, bits), value);
}

static uint32_t
leaf(struct generator *generator, unsigned bits)
{
   struct random *random = &generator->random;
   const uint32_t *ids = generator->variables.ids;
   switch (random_below(random, 12)) {
   case 0:
   case 1:
   case 2: return integer(generator->assembler, bits, random_number(random, bits));
   case 3: return extend_or_cut(generator, bits, load_id(generator, generator->global_id));
   case 4: return extend_or_cut(generator, bits, load_id(generator, generator->local_id));
   case 5: return extend_or_cut(generator, bits, ids[VARIABLE_NUMBER]);
   case 6:
      return extend_or_cut(generator, bits, ids[VARIABLE_COUNTERS + random_below(random, PLAN_COUNTERS)]);
   default: return extend_or_cut(generator, bits, ids[random_below(random, generator->integer_count)]);
   }
}

static uint32_t
arithmetic(struct generator *generator, unsigned bits, unsigned depth)
{
   static const SpvOp opcodes[] = {SpvOpIAdd,       SpvOpIAdd,      SpvOpISub,      SpvOpIMul,
                                   SpvOpBitwiseAnd, SpvOpBitwiseOr, SpvOpBitwiseXor};
   uint32_t a = random_integer(generator, bits, depth);
   uint32_t b = one_in(&generator->random, 10) ? a : random_integer(generator, bits, depth);
   return binary(generator->assembler, random_item(&generator->random, opcodes), a, b);
}

static uint32_t
choice(struct generator *generator, unsigned bits, unsigned depth)
{
   uint32_t condition = random_condition(generator, depth);
   uint32_t a = random_integer(generator, bits, depth), b = random_integer(generator, bits, depth);
   return emit_value(generator->assembler, SpvOpSelect, integer_type(generator->assembler, bits), condition,
                     a, b);
}

static uint32_t
negation(struct generator *generator, unsigned bits, unsigned depth)
{
   SpvOp opcode = one_in(&generator->random, 2) ? SpvOpNot : SpvOpSNegate;
   uint32_t a = random_integer(generator, bits, depth);
   return emit_value(generator->assembler, opcode, integer_type(generator->assembler, bits), a);
}

static uint32_t
shift(struct generator *generator, unsigned bits, unsigned depth)
{
   static const SpvOp opcodes[] = {SpvOpShiftLeftLogical, SpvOpShiftRightLogical, SpvOpShiftRightArithmetic};
   struct assembler *assembler = generator->assembler;
   uint32_t a = random_integer(generator, bits, depth);
   uint32_t count = one_in(&generator->random, 3)
                       ? binary(assembler, SpvOpBitwiseAnd, random_integer(generator, bits, depth),
                                integer(assembler, bits, bits - 1))
                       : integer(assembler, bits, random_below(&generator->random, bits));
   return binary(assembler, random_item(&generator->random, opcodes), a, count);
}

/* The divisor is neither 0 nor -1. */
static uint32_t
division(struct generator *generator, unsigned bits, unsigned depth)
{
   static const SpvOp opcodes[] = {SpvOpUDiv, SpvOpSDiv, SpvOpUMod, SpvOpSRem, SpvOpSMod};
   struct assembler *assembler = generator->assembler;
   uint32_t a = random_integer(generator, bits, depth);
   uint64_t number = random_number(&generator->random, bits);
   uint32_t divisor = integer(assembler, bits, number && number != low_bits(bits) ? number : 7);
   if (one_in(&generator->random, 3)) {
      divisor = binary(assembler, SpvOpBitwiseAnd, random_integer(generator, bits, depth),
                       integer(assembler, bits, ~UINT64_C(2)));
      divisor = binary(assembler, SpvOpBitwiseOr, divisor, integer(assembler, bits, 1));
   }
   return binary(assembler, random_item(&generator->random, opcodes), a, divisor);
}

static uint32_t
conversion(struct generator *generator, unsigned bits, unsigned depth)
{
   return extend_or_cut(generator, bits, random_integer(generator, random_width(generator), depth));
}

/* Arithmetic on values too small to wrap, and marked so, as in the indices of real kernels. */
static uint32_t
promised_arithmetic(struct generator *generator, unsigned bits, unsigned depth)
{
   static const SpvOp opcodes[] = {SpvOpIAdd, SpvOpISub, SpvOpIMul};
   struct assembler *assembler = generator->assembler;
   unsigned width = one_in(&generator->random, 2) ? 32 : 64;
   SpvOp extension = one_in(&generator->random, 2) ? SpvOpUConvert : SpvOpSConvert;
   SpvOp opcode = random_item(&generator->random, opcodes);

   uint32_t a = convert(assembler, extension, integer_type(assembler, width),
                        random_integer(generator, width / 2, depth));
   uint32_t b = convert(assembler, extension, integer_type(assembler, width),
                        random_integer(generator, width / 4, depth));
   uint32_t result = binary(assembler, opcode, a, b);
   decorate(assembler, result, SpvDecorationNoSignedWrap);
   if (extension == SpvOpUConvert && opcode != SpvOpISub)
      decorate(assembler, result, SpvDecorationNoUnsignedWrap);
   return extend_or_cut(generator, bits, result);
}

static uint32_t
built_in(struct generator *generator, unsigned bits, unsigned depth)
{
   static const struct {
      uint32_t instruction, operand_count;
   } functions[] = {
      {OpenCLstd_UMin, 2},    {OpenCLstd_UMax, 2},    {OpenCLstd_SMin, 2},   {OpenCLstd_SMax, 2},
      {OpenCLstd_UMul_hi, 2}, {OpenCLstd_SMul_hi, 2}, {OpenCLstd_Rotate, 2}, {OpenCLstd_SAdd_sat, 2},
      {OpenCLstd_SAbs, 1},    {OpenCLstd_Clz, 1},     {OpenCLstd_Ctz, 1},    {OpenCLstd_Popcount, 1},
   };
   struct assembler *assembler = generator->assembler;
   unsigned which = random_below(&generator->random, ARRAY_LENGTH(functions));
   uint32_t operands[4] = {assembler->opencl, functions[which].instruction};
   for (unsigned i = 0; i < functions[which].operand_count; i++)
      operands[2 + i] = random_integer(generator, bits, depth);
   return append_result(assembler, &assembler->code, SpvOpExtInst, integer_type(assembler, bits), operands,
                        2 + functions[which].operand_count);
}

/* A whole number of at most 16 bits. */
static uint32_t
small_float(struct generator *generator, unsigned depth)
{
   bool is_signed = one_in(&generator->random, 2);
   uint32_t whole = random_integer(generator, is_signed ? 16 : 8, depth);
   return emit_value(generator->assembler, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF,
                     declare_type(generator->assembler, SpvOpTypeFloat, 32), whole);
}

static uint32_t
float_arithmetic(struct generator *generator, unsigned bits, unsigned depth)
{
   static const SpvOp opcodes[] = {SpvOpFAdd, SpvOpFSub, SpvOpFMul};
   struct assembler *assembler = generator->assembler;
   uint32_t a = small_float(generator, depth), b = small_float(generator, depth);
   uint32_t result = binary(assembler, random_item(&generator->random, opcodes), a, b);
   SpvOp back = one_in(&generator->random, 2) ? SpvOpBitcast : SpvOpConvertFToS;
   return extend_or_cut(generator, bits, emit_value(assembler, back, integer_type(assembler, 32), result));
}

uint32_t
random_integer(struct generator *generator, unsigned bits, unsigned depth)
{
   static uint32_t (*const forms[])(struct generator *, unsigned, unsigned) = {
      arithmetic,          arithmetic, choice, /* A graph has only these three. */
      arithmetic,          arithmetic, negation,         shift, shift, division, conversion, conversion,
      promised_arithmetic, built_in,   float_arithmetic,
   };
   struct random *random = &generator->random;
   if (depth == 0 || one_in(random, 4))
      return leaf(generator, bits);
   return forms[random_below(random, generator->recipe->kind == RECIPE_GRAPH ? 3 : ARRAY_LENGTH(forms))](
      generator, bits, depth - 1);
}

uint32_t
random_index(struct generator *generator, unsigned bits, unsigned bound)
{
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   unsigned which = random_below(random, generator->integer_count), width = integer_bits(which);
   uint32_t value = binary(assembler, SpvOpShiftRightLogical, generator->variables.ids[which],
                           integer(assembler, width, random_below(random, width - 7)));
   value = one_in(random, 6) ? random_integer(generator, bits, 1) : resize(assembler, bits, value);

   if (is_power_of_two(bound))
      return binary(assembler, SpvOpBitwiseAnd, value, integer(assembler, bits, bound - 1));
   return binary(assembler, SpvOpUMod, value, integer(assembler, bits, bound));
}

static uint32_t
comparison(struct generator *generator, unsigned depth)
{
   static const SpvOp opcodes[] = {
      SpvOpIEqual,
      SpvOpINotEqual,
      SpvOpULessThan,
      SpvOpSLessThan,
      SpvOpULessThanEqual,
      SpvOpSLessThanEqual,
      SpvOpUGreaterThan,
      SpvOpSGreaterThan,
      SpvOpUGreaterThanEqual,
      SpvOpSGreaterThanEqual,
   };
   unsigned bits = random_width(generator);
   uint32_t a = random_integer(generator, bits, depth), b = random_integer(generator, bits, depth);
   return emit_value(generator->assembler, random_item(&generator->random, opcodes),
                     bool_type(generator->assembler), a, b);
}

uint32_t
random_condition(struct generator *generator, unsigned depth)
{
   static const SpvOp connectives[] = {SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalEqual,
                                       SpvOpLogicalNotEqual};
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   uint32_t flag = generator->variables.ids[VARIABLE_FLAG], operand;

   switch (random_below(random, 10)) {
   case 0: return flag;
   case 1: return emit_value(assembler, SpvOpLogicalNot, bool_type(assembler), comparison(generator, depth));
   case 2:
      operand = comparison(generator, depth);
      return binary(assembler, random_item(random, connectives), operand, flag);
   case 3:
   case 4:
   case 5: return comparison(generator, depth);
   default:
      operand = random_index(generator, 32, 4);
      return emit_value(assembler, SpvOpULessThan, bool_type(assembler), operand,
                        integer(assembler, 32, 2 + random_below(random, 2)));
   }
}

/* The multiplication makes the order of the statements matter. */
void
absorb(struct generator *generator, uint32_t value)
{
   struct assembler *assembler = generator->assembler;
   unsigned which = random_below(&generator->random, generator->integer_count), bits = integer_bits(which);
   if (bits < 64 && type_of(assembler, value) == integer_type(assembler, 64))
      value = binary(assembler, SpvOpBitwiseXor, value,
                     binary(assembler, SpvOpShiftRightLogical, value, integer(assembler, 64, 32)));

   uint32_t *id = &generator->variables.ids[which];
   uint32_t product = binary(assembler, SpvOpIMul, *id, integer(assembler, bits, GOLDEN_RATIO));
   *id = binary(assembler, SpvOpIAdd, product, resize(assembler, bits, value));
}
