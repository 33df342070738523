/* Turns division and remainder by constants into multiplication by a reciprocal, after Granlund and
 * Montgomery. */
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/range.h"

/* 2^exponent / divisor, rounded up, for a divisor that is no power of two. */
struct reciprocal {
   uint64_t factor; /* Its low 64 bits. */
   uint64_t excess; /* factor * divisor - 2^exponent */
};

static struct reciprocal
find_reciprocal(uint64_t divisor, unsigned exponent)
{
   uint64_t quotient = 0, remainder = 1;
   for (unsigned i = 0; i < exponent; i++) {
      bool fits = remainder >= divisor - remainder;
      quotient = quotient * 2 + fits;
      remainder = remainder * 2 - (fits ? divisor : 0);
   }
   return (struct reciprocal){quotient + 1, divisor - remainder};
}

/* The dividend has at most `length` bits. A reciprocal serves if the dividend times its excess stays below
 * 2^exponent. */
static struct ir_value *
divide_unsigned(struct ir_builder *builder, struct ir_value *x, unsigned length, uint64_t divisor)
{
   unsigned bits = ir_type_bits(x->type), shift = opt_log2(divisor);
   if (is_power_of_two(divisor))
      return ir_immediate(builder, IR_OP_LSHR, x, shift);
   if (2 * length < bits && length + shift + 1 < bits) {
      struct ir_value *product =
         ir_immediate(builder, IR_OP_MUL, x, find_reciprocal(divisor, length + shift + 1).factor);
      return ir_immediate(builder, IR_OP_LSHR, product, length + shift + 1);
   }

   struct reciprocal reciprocal = find_reciprocal(divisor, bits + shift);
   if (length < bits || reciprocal.excess <= UINT64_C(1) << shift)
      return ir_immediate(builder, IR_OP_LSHR, ir_immediate(builder, IR_OP_UMUL_HIGH, x, reciprocal.factor),
                          shift);

   /* The factor has one bit too many, which adds x; halving first keeps the sum in range. */
   struct ir_value *high =
      ir_immediate(builder, IR_OP_UMUL_HIGH, x, find_reciprocal(divisor, bits + shift + 1).factor);
   struct ir_value *half = ir_immediate(builder, IR_OP_LSHR, ir_binary(builder, IR_OP_SUB, x, high), 1);
   return ir_immediate(builder, IR_OP_LSHR, ir_binary(builder, IR_OP_ADD, half, high), shift);
}

static struct ir_value *
divide_signed(struct ir_builder *builder, struct ir_value *x, int64_t divisor)
{
   uint64_t magnitude = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
   unsigned bits = ir_type_bits(x->type), shift = opt_log2(magnitude);
   struct ir_value *sign = ir_immediate(builder, IR_OP_ASHR, x, bits - 1), *quotient;
   if (is_power_of_two(magnitude)) {
      struct ir_value *bias = shift == 1 ? ir_immediate(builder, IR_OP_LSHR, x, bits - 1)
                                         : ir_immediate(builder, IR_OP_AND, sign, magnitude - 1);
      quotient = ir_immediate(builder, IR_OP_ASHR, ir_binary(builder, IR_OP_ADD, x, bias), shift);
   } else {
      /* The factor's top bit reads as a sign, which takes x away. */
      struct ir_value *high =
         ir_immediate(builder, IR_OP_SMUL_HIGH, x, find_reciprocal(magnitude, bits + shift).factor);
      struct ir_value *floor =
         ir_immediate(builder, IR_OP_ASHR, ir_binary(builder, IR_OP_ADD, high, x), shift);
      quotient = ir_binary(builder, IR_OP_SUB, floor, sign);
   }
   return divisor < 0 ? ir_binary(builder, IR_OP_SUB, ir_constant(builder->function, x->type, 0), quotient)
                      : quotient;
}

static bool
expand(struct ir_function *function, const struct opt_ranges *ranges, struct ir_value *value)
{
   bool is_signed = value->opcode == IR_OP_SDIV || value->opcode == IR_OP_SREM;
   bool is_remainder = value->opcode == IR_OP_UREM || value->opcode == IR_OP_SREM;
   if ((!is_signed && !is_remainder && value->opcode != IR_OP_UDIV) ||
       !ir_is_constant(ir_operand(value, 1)) || !opt_immediate(value))
      return false;

   struct ir_builder builder = ir_builder_before(function, value);
   struct ir_value *x = ir_operand(value, 0);
   uint64_t divisor = opt_immediate(value);
   struct ir_value *result =
      is_signed ? divide_signed(&builder, x, sign_extend(divisor, ir_type_bits(x->type)))
                : divide_unsigned(&builder, x, bit_length(opt_range_of(ranges, x).ones), divisor);
   if (is_remainder)
      result = ir_binary(&builder, IR_OP_SUB, x, ir_immediate(&builder, IR_OP_MUL, result, divisor));
   ir_replace(value, result);
   return true;
}

bool
opt_divide(struct ir_function *function)
{
   ir_analyze_dominance(function);
   struct opt_ranges ranges = opt_ranges_create(function);
   bool changed = false;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (!ir_type_is_integer(value->type))
            continue;
         opt_find_range(&ranges, value);
         changed |= expand(function, &ranges, value);
      }
   }
   return changed;
}
