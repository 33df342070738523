/* Rules for integer arithmetic and comparisons. */
#include "compiler/opt/rules.h"

static const enum ir_opcode unsigned_forms[IR_OPCODE_COUNT] = {
   [IR_OP_SDIV] = IR_OP_UDIV, [IR_OP_SREM] = IR_OP_UREM, [IR_OP_ASHR] = IR_OP_LSHR, [IR_OP_SMIN] = IR_OP_UMIN,
   [IR_OP_SMAX] = IR_OP_UMAX, [IR_OP_SLT] = IR_OP_ULT,   [IR_OP_SLE] = IR_OP_ULE,
};

static bool
is_signed(enum ir_opcode opcode)
{
   return unsigned_forms[opcode] != 0;
}

struct ir_value *
opt_fold_to_32_bits(const struct opt_match *match)
{
   if (match->a->type != IR_I64)
      return NULL;

   enum ir_opcode opcode = match->value->opcode;
   struct opt_range a = opt_range_of(match->ranges, match->a), b = opt_range_of(match->ranges, match->b);
   bool zero_extends = opt_fits_unsigned(a, 32) && opt_fits_unsigned(b, 32);

   /* INT32_MIN / -1 overflows in 32 bits, and a device finds the remainder from that quotient. */
   bool may_overflow = (opcode == IR_OP_SDIV || opcode == IR_OP_SREM) && a.min <= INT32_MIN && b.min < 0;
   bool sign_extends = opt_fits_signed(a, 32) && opt_fits_signed(b, 32) &&
                       (match->value->type == IR_BOOL || is_signed(opcode)) && !may_overflow;
   if (!zero_extends && !sign_extends)
      return NULL;
   if (zero_extends && is_signed(opcode))
      opcode = unsigned_forms[opcode];

   struct ir_value *low_a = ir_resize(match->builder, IR_I32, match->a, false);
   struct ir_value *low =
      ir_binary(match->builder, opcode, low_a, ir_resize(match->builder, IR_I32, match->b, false));
   return low->type == IR_BOOL ? low : ir_resize(match->builder, IR_I64, low, !zero_extends);
}

/* (x + c) + d. The promise of no signed wrap survives if c + d does not wrap. */
static struct ir_value *
join_addends(const struct opt_match *match)
{
   unsigned bits = ir_type_bits(match->value->type);
   int64_t sum;
   bool wraps = __builtin_add_overflow(sign_extend(opt_immediate(match->a), bits),
                                       sign_extend(match->b->bits, bits), &sum) ||
                sign_extend(sum, bits) != sum;
   match->value->flags &= wraps ? 0 : match->a->flags & IR_FLAG_NO_SIGNED_WRAP;
   return opt_rewrite(match, IR_OP_ADD, ir_operand(match->a, 0), opt_constant_like(match, sum));
}

struct ir_value *
opt_fold_add(const struct opt_match *match)
{
   if (ir_equals(match->b, 0))
      return match->a;
   if (ir_is_constant(match->b) && opt_is_immediate(match->a, IR_OP_ADD))
      return join_addends(match);

   for (unsigned i = 0; i < 2; i++) {
      struct ir_value *difference = ir_operand(match->value, i), *other = ir_operand(match->value, !i);
      if (difference->opcode != IR_OP_SUB)
         continue;
      if (ir_operand(difference, 1) == other)
         return ir_operand(difference, 0);
      if (ir_equals(ir_operand(difference, 0), 0))
         return ir_binary(match->builder, IR_OP_SUB, other, ir_operand(difference, 1));
   }
   return NULL;
}

/* Takes a term that both operands share out of a difference or an equality, as of two pointers into one
 * buffer. */
static struct ir_value *
cancel_term(const struct opt_match *match)
{
   const struct ir_value *a = match->a, *b = match->b;
   for (unsigned i = 0; i < 4 && a->opcode == IR_OP_ADD && b->opcode == IR_OP_ADD; i++) {
      if (ir_operand(a, i / 2) == ir_operand(b, i % 2))
         return ir_binary(match->builder, match->value->opcode, ir_operand(a, !(i / 2)),
                          ir_operand(b, !(i % 2)));
   }
   return NULL;
}

struct ir_value *
opt_fold_sub(const struct opt_match *match)
{
   struct ir_value *a = match->a, *b = match->b;
   if (a == b)
      return opt_constant_like(match, 0);
   if (ir_is_constant(b)) {
      struct ir_value *negative = opt_constant_like(match, -b->bits);
      match->value->flags &= negative == b ? 0 : IR_FLAG_NO_SIGNED_WRAP;
      return opt_rewrite(match, IR_OP_ADD, a, negative);
   }
   for (unsigned i = 0; i < 2 && a->opcode == IR_OP_ADD; i++) {
      if (ir_operand(a, i) == b)
         return ir_operand(a, !i);
   }
   return b->opcode == IR_OP_SUB && ir_operand(b, 0) == a ? ir_operand(b, 1) : cancel_term(match);
}

/* A product of two variables takes several instructions in 64 bits. */
static struct ir_value *
narrow_product(const struct opt_match *match)
{
   struct opt_range a = opt_range_of(match->ranges, match->a), b = opt_range_of(match->ranges, match->b);
   return bit_length(a.ones) + bit_length(b.ones) <= 32 ? opt_fold_to_32_bits(match) : NULL;
}

struct ir_value *
opt_fold_mul(const struct opt_match *match)
{
   struct ir_value *a = match->a, *b = match->b;
   if (!ir_is_constant(b))
      return narrow_product(match);
   if (ir_equals(b, UINT64_MAX))
      return ir_binary(match->builder, IR_OP_SUB, opt_constant_like(match, 0), a);
   if (is_power_of_two(b->bits)) {
      if (!opt_is_nonnegative(match, b))
         match->value->flags = 0;
      return opt_rewrite(match, IR_OP_SHL, a, opt_constant_like(match, trailing_zeros(b->bits)));
   }
   if (opt_is_immediate(a, IR_OP_MUL))
      return ir_immediate(match->builder, IR_OP_MUL, ir_operand(a, 0), opt_immediate(a) * b->bits);
   if (opt_is_immediate(a, IR_OP_SHL))
      return ir_immediate(match->builder, IR_OP_MUL, ir_operand(a, 0), b->bits << opt_shift_count(a));
   return NULL;
}

/* Other constant divisors wait for divide.c, since the quotient's range is plainer before. */
struct ir_value *
opt_fold_division(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   bool is_remainder = opcode == IR_OP_UREM || opcode == IR_OP_SREM;
   struct opt_range a = opt_range_of(match->ranges, match->a), b = opt_range_of(match->ranges, match->b);
   if (ir_equals(match->b, 1))
      return is_remainder ? opt_constant_like(match, 0) : match->a;
   if (is_remainder && a.min >= 0 && a.max < b.min)
      return match->a;
   if (is_signed(opcode) && a.min >= 0 && b.min >= 0)
      return opt_rewrite(match, unsigned_forms[opcode], match->a, match->b);

   if (!is_signed(opcode) && ir_is_constant(match->b) && is_power_of_two(match->b->bits)) {
      return is_remainder
                ? ir_immediate(match->builder, IR_OP_AND, match->a, match->b->bits - 1)
                : ir_immediate(match->builder, IR_OP_LSHR, match->a, trailing_zeros(match->b->bits));
   }
   return opt_fold_to_32_bits(match);
}

struct bounds {
   uint64_t least, most;
};

/* Bounds that order as unsigned numbers the way the matched opcode orders its operands. */
static struct bounds
ordered_bounds(const struct opt_match *match, const struct ir_value *value)
{
   struct opt_range range = opt_range_of(match->ranges, value);
   uint64_t sign = UINT64_C(1) << 63, mask = low_bits(ir_type_bits(value->type));
   if (is_signed(match->value->opcode))
      return (struct bounds){range.min ^ sign, range.max ^ sign};
   if (range.min < 0 && range.max >= 0)
      return (struct bounds){0, range.ones};
   return (struct bounds){range.min & mask, range.max & mask};
}

struct ir_value *
opt_fold_extreme(const struct opt_match *match)
{
   bool is_minimum = match->value->opcode == IR_OP_UMIN || match->value->opcode == IR_OP_SMIN;
   struct bounds a = ordered_bounds(match, match->a), b = ordered_bounds(match, match->b);
   if (match->a == match->b || a.most <= b.least)
      return is_minimum ? match->a : match->b;
   if (b.most <= a.least)
      return is_minimum ? match->b : match->a;
   return opt_fold_to_32_bits(match);
}

static struct ir_value *
fold_equality(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   struct opt_range a = opt_range_of(match->ranges, match->a), b = opt_range_of(match->ranges, match->b);
   if (match->a == match->b)
      return opt_constant_like(match, opcode == IR_OP_EQ);
   if (a.max < b.min || b.max < a.min || (ir_is_constant(match->b) && match->b->bits & ~a.ones))
      return opt_constant_like(match, opcode == IR_OP_NE);
   if (ir_equals(match->b, 0) && (match->a->opcode == IR_OP_SUB || match->a->opcode == IR_OP_XOR))
      return opt_rewrite(match, opcode, ir_operand(match->a, 0), ir_operand(match->a, 1));
   struct ir_value *cancelled = cancel_term(match);
   return cancelled ? cancelled : opt_fold_to_32_bits(match);
}

struct ir_value *
opt_fold_comparison(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   if (opcode == IR_OP_EQ || opcode == IR_OP_NE)
      return fold_equality(match);

   bool is_strict = opcode == IR_OP_ULT || opcode == IR_OP_SLT;
   struct bounds a = ordered_bounds(match, match->a), b = ordered_bounds(match, match->b);
   if (match->a == match->b)
      return opt_constant_like(match, !is_strict);
   if (is_strict ? a.most < b.least : a.most <= b.least)
      return opt_constant_like(match, true);
   if (is_strict ? a.least >= b.most : a.least > b.most)
      return opt_constant_like(match, false);
   return opt_fold_to_32_bits(match);
}
