/* Float arithmetic, comparisons and classification, lane by lane. */
#include "compiler/ir/evaluate.h"
#include "compiler/spirv/read/instructions.h"

#include <math.h>

/* SPV_KHR_float_controls2 gives the last two bits the same meaning under newer names. */
#define FAST_MATH_SPECIALS                                                                                   \
   (SpvFPFastMathModeNotNaNMask | SpvFPFastMathModeNotInfMask | SpvFPFastMathModeNSZMask)
#define FAST_MATH_CONTRACT SpvFPFastMathModeAllowContractFastINTELMask
#define FAST_MATH_REASSOCIATE SpvFPFastMathModeAllowReassocINTELMask

uint8_t
float_flags(const struct reader *reader, const struct decorations *decorations)
{
   const uint32_t relaxed_options = COMPILER_FLAG_UNSAFE_MATH | COMPILER_FLAG_FINITE_MATH;
   const uint32_t relaxed_mode = FAST_MATH_SPECIALS | FAST_MATH_REASSOCIATE;
   uint32_t options = reader->source->flags, mode = decorations->fast_math;

   bool fast = (options & relaxed_options) == relaxed_options || (mode & relaxed_mode) == relaxed_mode ||
               (mode & SpvFPFastMathModeFastMask);
   bool contracts =
      fast || (options & (COMPILER_FLAG_MAD | COMPILER_FLAG_UNSAFE_MATH)) || (mode & FAST_MATH_CONTRACT);
   if (reader->contraction_off || (decorations->flags & DECORATION_NO_CONTRACTION))
      contracts = false;
   return (fast ? IR_FLAG_FAST : 0) | (contracts ? IR_FLAG_CONTRACT : 0);
}

/* The library cannot be called for a constant. */
static struct ir_value *
constant_remainder(struct reader *reader, struct ir_value *a, struct ir_value *b, bool sign_of_divisor)
{
   if (!ir_is_constant(a) || !ir_is_constant(b))
      return ir_undefined(reader->builder.function, a->type);

   double divisor = ir_float_from_bits(b->type, b->bits);
   double rest = fmod(ir_float_from_bits(a->type, a->bits), divisor);
   if (sign_of_divisor && signbit(rest) != signbit(divisor))
      rest = rest == 0 ? -rest : rest + divisor;
   return ir_float_constant(reader->builder.function, a->type, rest);
}

static struct ir_value *
compute(struct reader *reader, struct ir_value *a, struct ir_value *b)
{
   uint32_t opcode = reader->instruction.opcode;
   if (opcode == SpvOpFRem || opcode == SpvOpFMod)
      return reader->function ? builtins_remainder(&reader->site, a, b, opcode == SpvOpFMod)
                              : constant_remainder(reader, a, b, opcode == SpvOpFMod);
   if (opcode == SpvOpFDiv && reader->function)
      return builtins_divide(&reader->site, a, b);
   return ir_binary(&reader->builder, reader->instruction.rule->operation, a, b);
}

/* The first operand, which has the float type of the result. */
static struct ir_value **
first_operand(struct reader *reader)
{
   type_expect_lanes(reader, reader->instruction.type, TYPE_FLOAT, 0);
   return reader_value_of(reader, 0, reader->instruction.type);
}

void
read_float_binary(struct reader *reader)
{
   struct ir_value **a = first_operand(reader), **b = reader_value_of(reader, 1, reader->instruction.type);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++)
      results[i] = compute(reader, a[i], b[i]);
}

void
read_float_negation(struct reader *reader)
{
   struct ir_value **a = first_operand(reader), **results = reader_results(reader);
   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++)
      results[i] = ir_unary(&reader->builder, IR_OP_FNEG, a[i]);
}

void
read_vector_times_scalar(struct reader *reader)
{
   struct ir_value **a = first_operand(reader), **results = reader_results(reader);
   struct ir_value *factor = reader_value_of(reader, 1, reader->instruction.type->lane)[0];
   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++)
      results[i] = ir_binary(&reader->builder, IR_OP_FMUL, a[i], factor);
}

void
read_dot(struct reader *reader)
{
   struct value a = reader_value(reader, 0);
   type_expect_lanes(reader, a.type, TYPE_FLOAT, 0);
   type_expect_same(reader, reader->instruction.type, a.type->lane);
   struct ir_value **b = reader_value_of(reader, 1, a.type);

   struct ir_value *sum = ir_binary(&reader->builder, IR_OP_FMUL, a.leaves[0], b[0]);
   for (uint64_t i = 1; i < a.type->leaf_count; i++)
      sum = ir_ternary(&reader->builder, IR_OP_MAD, a.leaves[i], b[i], sum);
   reader_results(reader)[0] = sum;
}

/* On the bits, since the target need not have halves. */
static struct ir_value *
quantize(struct ir_builder *builder, struct ir_value *value)
{
   const uint32_t dropped = 0x1fff, least_half = 0x38800000, past_halves = 0x47800000, infinity = 0x7f800000;
   struct ir_value *bits = ir_reinterpret(builder, IR_I32, value);
   struct ir_value *magnitude = ir_immediate(builder, IR_OP_AND, bits, INT32_MAX);

   struct ir_value *odd = ir_immediate(builder, IR_OP_AND, ir_immediate(builder, IR_OP_LSHR, bits, 13), 1);
   struct ir_value *rounded = ir_immediate(builder, IR_OP_ADD, magnitude, dropped / 2);
   rounded = ir_immediate(builder, IR_OP_AND, ir_binary(builder, IR_OP_ADD, rounded, odd), ~dropped);

   struct ir_value *large = ir_immediate(builder, IR_OP_UMAX, magnitude, infinity);
   struct ir_value *zero = ir_constant(builder->function, IR_I32, 0);
   struct ir_value *result =
      ir_select(builder, ir_immediate(builder, IR_OP_ULT, rounded, past_halves), rounded, large);
   result = ir_select(builder, ir_immediate(builder, IR_OP_ULT, rounded, least_half), zero, result);

   struct ir_value *sign = ir_binary(builder, IR_OP_XOR, bits, magnitude);
   return ir_reinterpret(builder, IR_F32, ir_binary(builder, IR_OP_OR, result, sign));
}

void
read_quantization(struct reader *reader)
{
   struct ir_value **a = first_operand(reader), **results = reader_results(reader);
   if (reader->instruction.type->ir != IR_F32)
      reader_fail(reader, "the operand must have 32 bits");
   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++)
      results[i] = quantize(&reader->builder, a[i]);
}

/* `b` is `a` again for a test of one operand. */
typedef struct ir_value *float_test(struct reader *reader, struct ir_value *a, struct ir_value *b);

static void
read_test(struct reader *reader, float_test *test)
{
   bool swapped = reader_rule_has(reader, RULE_SWAPPED);
   struct value a = reader_value(reader, swapped);
   type_expect_lanes(reader, a.type, TYPE_FLOAT, 0);
   integer_expect_truths(reader, a.type->leaf_count);

   bool is_binary = reader->instruction.operand_count > 1;
   struct ir_value **b = is_binary ? reader_value_of(reader, !swapped, a.type) : a.leaves;
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < a.type->leaf_count; i++) {
      results[i] = test(reader, a.leaves[i], b[i]);
      if (reader_rule_has(reader, RULE_NEGATED))
         results[i] = ir_not(&reader->builder, results[i]);
      results[i] = integer_truth(reader, results[i]);
   }
}

static struct ir_value *
compare(struct reader *reader, struct ir_value *a, struct ir_value *b)
{
   return ir_binary(&reader->builder, reader->instruction.rule->operation, a, b);
}

static struct ir_value *
less_or_greater(struct reader *reader, struct ir_value *a, struct ir_value *b)
{
   struct ir_value *less = ir_binary(&reader->builder, IR_OP_FLT, a, b);
   return ir_binary(&reader->builder, IR_OP_OR, less, ir_binary(&reader->builder, IR_OP_FLT, b, a));
}

static struct ir_value *
ordered(struct reader *reader, struct ir_value *a, struct ir_value *b)
{
   struct ir_value *first = ir_binary(&reader->builder, IR_OP_FEQ, a, a);
   return ir_binary(&reader->builder, IR_OP_AND, first, ir_binary(&reader->builder, IR_OP_FEQ, b, b));
}

/* On the bits, which neither flushed denormals nor a driver's fast maths can disturb. */
static struct ir_value *
classify(struct reader *reader, struct ir_value *a, struct ir_value *unused)
{
   struct ir_builder *builder = &reader->builder;
   unsigned width = ir_type_bits(a->type);
   struct ir_value *bits = ir_reinterpret(builder, ir_integer_type(width), a);
   if (reader->instruction.opcode == SpvOpSignBitSet)
      return ir_immediate(builder, IR_OP_SLT, bits, 0);

   struct ir_value *magnitude = ir_immediate(builder, IR_OP_AND, bits, low_bits(width - 1));
   uint64_t infinity = ir_float_to_bits(a->type, INFINITY), least_normal = infinity & -infinity;
   switch (reader->instruction.opcode) {
   case SpvOpIsNan:
      return ir_binary(builder, IR_OP_ULT, ir_constant(builder->function, bits->type, infinity), magnitude);
   case SpvOpIsInf: return ir_immediate(builder, IR_OP_EQ, magnitude, infinity);
   case SpvOpIsFinite: return ir_immediate(builder, IR_OP_ULT, magnitude, infinity);
   default:
      magnitude = ir_immediate(builder, IR_OP_SUB, magnitude, least_normal);
      return ir_immediate(builder, IR_OP_ULT, magnitude, infinity - least_normal);
   }
}

void
read_float_comparison(struct reader *reader)
{
   read_test(reader, compare);
}

void
read_less_or_greater(struct reader *reader)
{
   read_test(reader, less_or_greater);
}

void
read_ordered(struct reader *reader)
{
   read_test(reader, ordered);
}

void
read_float_class(struct reader *reader)
{
   read_test(reader, classify);
}
