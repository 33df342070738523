/* Division, square root and fma: the basic operations of which OpenCL asks more than Vulkan promises.
 *
 * Until a program is linked, its fma and its operations on doubles are taken to be exact. So are all of the
 * library's, which is built for no device in particular.
 */

#include "compiler/builtins/device.h"
#include "compiler/builtins/library.h"

/* Vulkan bounds the error only for divisors from 2^-126 to 2^126. Scaling both operands into that range
 * changes neither, unless the quotient overflows or underflows anyway. */
static struct ir_value *
divide_in_range(const struct builtins_site *site, struct ir_value *a, struct ir_value *b)
{
   struct ir_builder builder = *site->builder;
   builder.float_flags = 0;
   struct ir_value *size = ir_unary(&builder, IR_OP_FABS, b);
   struct ir_value *one = builtins_number(&builder, b, 1);
   struct ir_value *large = ir_binary(&builder, IR_OP_FLT, builtins_number(&builder, b, 0x1p126), size);
   struct ir_value *scale = ir_select(&builder, large, builtins_number(&builder, b, 0.25), one);

   if (builtins_target_has(site, COMPILER_FEATURE_FP32_DENORMALS)) {
      struct ir_value *small = ir_binary(&builder, IR_OP_FLT, size, builtins_number(&builder, b, 0x1p-126));
      scale = ir_select(&builder, small, builtins_number(&builder, b, 0x1p24), scale);
   }
   if (scale != one) {
      a = ir_binary(&builder, IR_OP_FMUL, a, scale);
      b = ir_binary(&builder, IR_OP_FMUL, b, scale);
   }
   return ir_binary(&builder, IR_OP_FDIV, a, b);
}

static bool
instruction_suffices(const struct builtins_site *site, enum ir_type type)
{
   bool relaxed = (site->flags & COMPILER_FLAG_UNSAFE_MATH) && !(site->flags & COMPILER_FLAG_EXACT_DIVISION);
   return type == IR_F64 || relaxed || builtins_target_has(site, COMPILER_FEATURE_EXACT_DIVISION);
}

struct ir_value *
builtins_divide(const struct builtins_site *site, struct ir_value *a, struct ir_value *b)
{
   if (a->type == IR_F16) {
      a = builtins_resize_float(site, IR_F32, a);
      b = builtins_resize_float(site, IR_F32, b);
      return builtins_resize_float(site, IR_F16, ir_binary(site->builder, IR_OP_FDIV, a, b));
   }
   if (instruction_suffices(site, a->type))
      return ir_binary(site->builder, IR_OP_FDIV, a, b);
   if (site->flags & COMPILER_FLAG_EXACT_DIVISION)
      return builtins_call_library(site, "rounded_divide", a->type, 2, (struct ir_value *[]){a, b});
   return divide_in_range(site, a, b);
}

struct ir_value *
builtins_remainder(const struct builtins_site *site, struct ir_value *a, struct ir_value *b,
                   bool sign_of_divisor)
{
   struct ir_builder *builder = site->builder;
   struct builtins_vector operands[] = {{a->type, 1, {a}}, {b->type, 1, {b}}}, result = {a->type, 1};
   builtins_extended(site, OpenCLstd_Fmod, operands, 2, &result);
   struct ir_value *rest = result.lanes[0];
   if (!sign_of_divisor)
      return rest;

   struct ir_value *signed_rest = builtins_copy_sign(builder, rest, b);
   struct ir_value *agrees = ir_binary(builder, IR_OP_FEQ, rest, signed_rest);
   return ir_select(builder, agrees, signed_rest, ir_binary(builder, IR_OP_FADD, rest, b));
}

struct ir_value *
builtins_sqrt(const struct builtins_site *site, struct ir_value *x)
{
   if (instruction_suffices(site, x->type))
      return ir_unary(site->builder, IR_OP_SQRT, x);
   const char *name = site->flags & COMPILER_FLAG_EXACT_DIVISION ? "rounded_sqrt" : "refined_sqrt";
   return builtins_call_library(site, name, x->type, 1, &x);
}

/* What the rounding of `sum` = a + b lost, exactly (Knuth's two-sum). */
static struct ir_value *
addition_error(struct ir_builder *builder, struct ir_value *a, struct ir_value *b, struct ir_value *sum)
{
   struct ir_value *b_part = ir_binary(builder, IR_OP_FSUB, sum, a);
   struct ir_value *a_part = ir_binary(builder, IR_OP_FSUB, sum, b_part);
   struct ir_value *a_error = ir_binary(builder, IR_OP_FSUB, a, a_part);
   return ir_binary(builder, IR_OP_FADD, a_error, ir_binary(builder, IR_OP_FSUB, b, b_part));
}

/* The product is exact in the wider type. An inexact sum is moved to its odd neighbour, which is never a tie
 * of the narrow type, so the two roundings act as one. */
static struct ir_value *
fma_through(const struct builtins_site *site, enum ir_type wide, struct ir_value *a, struct ir_value *b,
            struct ir_value *c)
{
   struct ir_builder *builder = site->builder;
   enum ir_type narrow = a->type;
   a = builtins_resize_float(site, wide, a);
   b = builtins_resize_float(site, wide, b);
   c = builtins_resize_float(site, wide, c);
   struct ir_value *product = ir_binary(builder, IR_OP_FMUL, a, b);
   struct ir_value *sum = ir_binary(builder, IR_OP_FADD, product, c);
   struct ir_value *error = addition_error(builder, product, c, sum);

   struct ir_value *bits = builtins_as_integer(builder, sum);
   struct ir_value *signs = ir_binary(builder, IR_OP_XOR, bits, builtins_as_integer(builder, error));
   struct ir_value *overshot = ir_immediate(builder, IR_OP_LSHR, signs, ir_type_bits(wide) - 1);
   struct ir_value *odd = ir_immediate(builder, IR_OP_OR, ir_binary(builder, IR_OP_SUB, bits, overshot), 1);

   /* The error of an infinite sum is a NaN, which does not pass. */
   struct ir_value *inexact =
      ir_binary(builder, IR_OP_FLT, builtins_number(builder, error, 0), ir_unary(builder, IR_OP_FABS, error));
   return builtins_resize_float(site, narrow,
                                ir_select(builder, inexact, ir_reinterpret(builder, wide, odd), sum));
}

struct ir_value *
builtins_fma(const struct builtins_site *site, struct ir_value *a, struct ir_value *b, struct ir_value *c)
{
   return a->type == IR_F16 ? fma_through(site, IR_F32, a, b, c)
                            : ir_ternary(site->builder, IR_OP_FMA, a, b, c);
}

static struct ir_value *
software_fma(const struct builtins_site *site, const struct ir_value *value, bool in_library)
{
   struct ir_value *operands[] = {ir_operand(value, 0), ir_operand(value, 1), ir_operand(value, 2)};
   if (value->type == IR_F64)
      return builtins_call_library(site, in_library ? "near_fma" : "exact_fma", IR_F64, 3, operands);
   if (builtins_target_has(site, COMPILER_FEATURE_FP64))
      return fma_through(site, IR_F64, operands[0], operands[1], operands[2]);
   return builtins_call_library(site, "integer_fma", IR_F32, 3, operands);
}

/* Vulkan promises these only to the precision of a float. */
static struct ir_value *
fit_double_division(const struct builtins_site *site, const struct ir_value *value)
{
   struct ir_builder *builder = site->builder;
   struct ir_value *x = ir_operand(value, 0), *operands[] = {x, ir_operand(value, value->operand_count - 1)};
   if (!builtins_target_has(site, COMPILER_FEATURE_EXACT_FP64_DIVISION))
      return ir_reinterpret(builder, IR_F64, builtins_call_soft(site, value->opcode, operands));
   if (value->opcode == IR_OP_RSQRT)
      return ir_binary(builder, IR_OP_FDIV, builtins_number(builder, x, 1), ir_unary(builder, IR_OP_SQRT, x));
   return NULL;
}

struct ir_value *
builtins_fit_arithmetic(const struct builtins_site *site, const struct ir_value *value)
{
   enum ir_opcode opcode = value->opcode;
   if (opcode != IR_OP_FMA && opcode != IR_OP_FDIV && opcode != IR_OP_SQRT && opcode != IR_OP_RSQRT)
      return NULL;

   bool in_library = builtins_is_symbol(site->builder->function->name);
   if (opcode == IR_OP_FMA)
      return builtins_target_has(site, COMPILER_FEATURE_FUSED_FMA) ? NULL
                                                                   : software_fma(site, value, in_library);
   if (value->type == IR_F64)
      return fit_double_division(site, value);
   if (!in_library || opcode == IR_OP_RSQRT)
      return NULL;
   return opcode == IR_OP_SQRT ? builtins_sqrt(site, ir_operand(value, 0))
                               : builtins_divide(site, ir_operand(value, 0), ir_operand(value, 1));
}
