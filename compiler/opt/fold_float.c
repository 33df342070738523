/* Rules for floats. Each gives the same number as before, unless the value has IR_FLAG_FAST or
 * IR_FLAG_CONTRACT.
 */
#include "compiler/ir/evaluate.h"
#include "compiler/opt/rules.h"

#include <math.h>

static bool
is_number(const struct ir_value *value, double number)
{
   return ir_is_constant(value) && value->bits == ir_float_to_bits(value->type, number);
}

static bool
is_fast(const struct opt_match *match)
{
   return match->value->flags & IR_FLAG_FAST;
}

/* Adding +0 turns -0 into +0. */
static bool
adds_nothing(const struct opt_match *match, const struct ir_value *addend)
{
   return is_number(addend, -0.0) || (is_fast(match) && is_number(addend, 0.0));
}

static bool
may_fuse(const struct opt_match *match, const struct ir_value *product)
{
   return product->opcode == IR_OP_FMUL && product->flags & match->value->flags & IR_FLAG_CONTRACT;
}

static struct ir_value *
fuse(const struct opt_match *match, const struct ir_value *product, bool negates, struct ir_value *addend)
{
   struct ir_value *factor = ir_operand(product, 1);
   if (negates)
      factor = ir_unary(match->builder, IR_OP_FNEG, factor);
   return ir_ternary(match->builder, IR_OP_MAD, ir_operand(product, 0), factor, addend);
}

struct ir_value *
opt_fold_fadd(const struct opt_match *match)
{
   if (adds_nothing(match, match->b))
      return match->a;
   for (unsigned i = 2; i--;) {
      struct ir_value *term = ir_operand(match->value, i), *other = ir_operand(match->value, !i);
      if (term->opcode == IR_OP_FNEG)
         return opt_rewrite(match, IR_OP_FSUB, other, ir_operand(term, 0));
      if (may_fuse(match, term))
         return fuse(match, term, false, other);
   }
   return NULL;
}

struct ir_value *
opt_fold_fsub(const struct opt_match *match)
{
   struct ir_value *a = match->a, *b = match->b;
   if (is_number(b, 0.0))
      return a;
   if (adds_nothing(match, a))
      return ir_unary(match->builder, IR_OP_FNEG, b);
   if (b->opcode == IR_OP_FNEG)
      return opt_rewrite(match, IR_OP_FADD, a, ir_operand(b, 0));
   if (may_fuse(match, b))
      return fuse(match, b, true, a);
   return may_fuse(match, a) ? fuse(match, a, false, ir_unary(match->builder, IR_OP_FNEG, b)) : NULL;
}

struct ir_value *
opt_fold_fmul(const struct opt_match *match)
{
   if (is_number(match->b, 1.0))
      return match->a;
   if (is_number(match->b, -1.0))
      return ir_unary(match->builder, IR_OP_FNEG, match->a);
   return is_fast(match) && is_number(match->b, 0.0) ? match->b : NULL;
}

/* Whether a number is zero, or normal in the type: a device may flush the others. */
static bool
is_normal(enum ir_type type, double number)
{
   double smallest = type == IR_F16 ? 0x1p-14 : type == IR_F32 ? 0x1p-126 : 0x1p-1022;
   return number == 0 || (fabs(number) >= smallest && fabs(number) <= 2 / smallest);
}

struct ir_value *
opt_fold_fdiv(const struct opt_match *match)
{
   if (!ir_is_constant(match->b))
      return NULL;

   enum ir_type type = match->value->type;
   double divisor = ir_float_from_bits(type, match->b->bits);
   int exponent;
   bool is_exact = fabs(frexp(divisor, &exponent)) == 0.5;
   if (!(is_exact || is_fast(match)) || !isnormal(divisor) || !is_normal(type, 1 / divisor))
      return NULL;

   /* A quotient is never fused. */
   match->value->flags &= ~IR_FLAG_CONTRACT;
   return opt_rewrite(match, IR_OP_FMUL, match->a,
                      ir_float_constant(match->builder->function, type, 1 / divisor));
}

struct ir_value *
opt_fold_mad(const struct opt_match *match)
{
   struct ir_value *addend = ir_operand(match->value, 2);
   match->builder->float_flags &= ~IR_FLAG_CONTRACT;
   if (adds_nothing(match, addend))
      return ir_binary(match->builder, IR_OP_FMUL, match->a, match->b);

   for (unsigned i = 0; i < 2; i++) {
      struct ir_value *factor = ir_operand(match->value, i), *other = ir_operand(match->value, !i);
      if (is_number(factor, 1.0))
         return ir_binary(match->builder, IR_OP_FADD, other, addend);
      if (is_number(factor, -1.0))
         return ir_binary(match->builder, IR_OP_FSUB, addend, other);
      if (is_fast(match) && is_number(factor, 0.0))
         return addend;
   }
   return NULL;
}

struct ir_value *
opt_fold_sign(const struct opt_match *match)
{
   if (match->value->opcode == IR_OP_FNEG)
      return match->a->opcode == IR_OP_FNEG ? ir_operand(match->a, 0) : NULL;
   if (match->a->opcode == IR_OP_FNEG || match->a->opcode == IR_OP_FABS)
      return opt_rewrite(match, IR_OP_FABS, ir_operand(match->a, 0), NULL);
   return NULL;
}

/* The same number in the narrower type of the matched value, if it is plainly one of those. */
static struct ir_value *
unwiden(const struct opt_match *match, const struct ir_value *wide)
{
   enum ir_type type = match->value->type;
   if (wide->opcode == IR_OP_FCONVERT)
      return ir_operand(wide, 0)->type == type ? ir_operand(wide, 0) : NULL;
   if (!ir_is_constant(wide))
      return NULL;

   double number = ir_float_from_bits(wide->type, wide->bits);
   bool fits = is_normal(type, number) && ir_float_from_bits(type, ir_float_to_bits(type, number)) == number;
   return fits ? ir_float_constant(match->builder->function, type, number) : NULL;
}

struct ir_value *
opt_fold_fconvert(const struct opt_match *match)
{
   const struct ir_value *wide = match->a;
   if (wide->type < match->value->type)
      return NULL;

   /* A double has over twice the digits of a float, so rounding to one first changes none of these. */
   if (match->value->type == IR_F32 &&
       (wide->opcode == IR_OP_FADD || wide->opcode == IR_OP_FSUB || wide->opcode == IR_OP_FMUL)) {
      struct ir_value *a = unwiden(match, ir_operand(wide, 0)), *b = unwiden(match, ir_operand(wide, 1));
      return a && b ? ir_binary(match->builder, wide->opcode, a, b) : NULL;
   }
   return unwiden(match, wide);
}

/* Converting a signed 32-bit integer is the one form that every device does in an instruction. */
struct ir_value *
opt_fold_to_float(const struct opt_match *match)
{
   struct opt_range range = opt_range_of(match->ranges, match->a);
   if (match->value->opcode == IR_OP_U_TO_FLOAT && range.min < 0)
      return NULL;

   enum ir_opcode opcode = opt_fits_signed(range, 32) ? IR_OP_S_TO_FLOAT : IR_OP_U_TO_FLOAT;
   if (match->a->type == IR_I64 && (opt_fits_signed(range, 32) || opt_fits_unsigned(range, 32)))
      return opt_rewrite(match, opcode, ir_resize(match->builder, IR_I32, match->a, false), NULL);
   if (match->a->type == IR_I32 && opcode != match->value->opcode)
      return opt_rewrite(match, opcode, match->a, NULL);
   return NULL;
}
