/* The float built-ins that take a few instructions: rounding, signs, neighbours and the common functions. */

#include "compiler/builtins/expand.h"

#include <math.h>

static struct ir_value *
number(struct builtins_lane *lane, double value)
{
   return ir_float_constant(lane->builder->function, lane->type, value);
}

static struct ir_value *
expand_fma(struct builtins_lane *lane)
{
   return builtins_fma(lane->site, lane->x, lane->y, lane->z);
}

static struct ir_value *
expand_sqrt(struct builtins_lane *lane)
{
   return builtins_sqrt(lane->site, lane->x);
}

/* With one operand, the reciprocal. */
static struct ir_value *
expand_divide(struct builtins_lane *lane)
{
   return lane->y ? builtins_divide(lane->site, lane->x, lane->y)
                  : builtins_divide(lane->site, number(lane, 1), lane->x);
}

static struct ir_value *
expand_copysign(struct builtins_lane *lane)
{
   return builtins_copy_sign(lane->builder, lane->x, lane->y);
}

static struct ir_value *
expand_fdim(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *below = ir_binary(builder, IR_OP_FLE, lane->x, lane->y);
   return ir_select(builder, below, number(lane, 0), ir_binary(builder, IR_OP_FSUB, lane->x, lane->y));
}

/* A device that compares denormals as zeros may pick the wrong one of two, and pass it on without flushing.
 */
static struct ir_value *
flush_choice(struct builtins_lane *lane, struct ir_value *choice)
{
   struct ir_builder *builder = lane->builder;
   if (lane->type != IR_F32 || (lane->site->flags & COMPILER_FLAG_UNSAFE_MATH) ||
       builtins_target_has(lane->site, COMPILER_FEATURE_FP32_DENORMALS))
      return choice;

   /* The driver's compiler would see through a comparison of floats. */
   struct ir_value *exponent =
      ir_immediate(builder, IR_OP_AND, builtins_as_integer(builder, choice), number(lane, INFINITY)->bits);
   struct ir_value *zero = builtins_copy_sign(builder, number(lane, 0), choice);
   return ir_select(builder, ir_immediate(builder, IR_OP_EQ, exponent, 0), zero, choice);
}

static struct ir_value *
expand_extreme(struct builtins_lane *lane)
{
   return flush_choice(lane, builtins_instruction(lane));
}

/* The opcode decides between equal sizes. */
static struct ir_value *
expand_by_magnitude(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   bool larger = lane->builtin->opcode == IR_OP_FMAX;
   struct ir_value *x_size = ir_unary(builder, IR_OP_FABS, lane->x);
   struct ir_value *y_size = ir_unary(builder, IR_OP_FABS, lane->y);
   struct ir_value *result = builtins_instruction(lane);
   result = ir_select(builder, ir_binary(builder, IR_OP_FLT, x_size, y_size), lane->operands[larger], result);
   result =
      ir_select(builder, ir_binary(builder, IR_OP_FLT, y_size, x_size), lane->operands[!larger], result);
   return flush_choice(lane, result);
}

static struct ir_value *
expand_round(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *size = ir_unary(builder, IR_OP_FABS, lane->x);
   struct ir_value *whole = ir_unary(builder, IR_OP_FLOOR, size);
   struct ir_value *up =
      ir_binary(builder, IR_OP_FLE, number(lane, 0.5), ir_binary(builder, IR_OP_FSUB, size, whole));
   whole = ir_select(builder, up, ir_binary(builder, IR_OP_FADD, whole, number(lane, 1)), whole);
   return builtins_copy_sign(builder, whole, lane->x);
}

/* Stores the whole part that the opcode gives. What is left of an infinity is zero. */
static struct ir_value *
split_off_whole(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   lane->stored = builtins_instruction(lane);
   struct ir_value *none = ir_binary(builder, IR_OP_FEQ, lane->x, lane->stored);
   return ir_select(builder, none, number(lane, 0), ir_binary(builder, IR_OP_FSUB, lane->x, lane->stored));
}

static struct ir_value *
expand_modf(struct builtins_lane *lane)
{
   return builtins_copy_sign(lane->builder, split_off_whole(lane), lane->x);
}

/* The rest of a tiny negative number rounds to one, which is out of range. Zeros and infinities give a zero
 * with their sign. */
static struct ir_value *
expand_fract(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *rest = split_off_whole(lane), *one = number(lane, 1);
   struct ir_value *below_one = builtins_bits(builder, one, one->bits - 1);
   rest = ir_select(builder, ir_binary(builder, IR_OP_FEQ, rest, one), below_one, rest);

   uint64_t infinity = number(lane, INFINITY)->bits;
   struct ir_value *size = builtins_as_integer(builder, ir_unary(builder, IR_OP_FABS, lane->x));
   struct ir_value *zero = ir_immediate(builder, IR_OP_EQ, size, 0);
   struct ir_value *keeps_sign =
      ir_binary(builder, IR_OP_OR, zero, ir_immediate(builder, IR_OP_EQ, size, infinity));
   return ir_select(builder, keeps_sign, builtins_copy_sign(builder, rest, lane->x), rest);
}

static struct ir_value *
expand_nan(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *code = ir_resize(builder, ir_integer_type(ir_type_bits(lane->type)), lane->x, false);
   return ir_reinterpret(builder, lane->type, ir_immediate(builder, IR_OP_OR, code, number(lane, NAN)->bits));
}

/* A signed integer that counts the floats between zero and x, denormals included on every device. */
static struct ir_value *
rank(struct ir_builder *builder, struct ir_value *x)
{
   struct ir_value *bits = builtins_as_integer(builder, x);
   struct ir_value *sign = builtins_bits(builder, bits, builtins_sign_bit(x->type));
   struct ir_value *negated = ir_binary(builder, IR_OP_SUB, sign, bits);
   return ir_select(builder, builtins_is_negative(builder, bits), negated, bits);
}

static struct ir_value *
expand_nextafter(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *from = rank(builder, lane->x), *to = rank(builder, lane->y);
   struct ir_value *upwards = ir_binary(builder, IR_OP_SLT, from, to);
   struct ir_value *step =
      ir_select(builder, upwards, builtins_bits(builder, from, 1), builtins_bits(builder, from, -1));

   /* Ranking is its own inverse. A step that starts at zero has the sign of y, and any other that of x. */
   struct ir_value *next =
      ir_reinterpret(builder, lane->type, rank(builder, ir_binary(builder, IR_OP_ADD, from, step)));
   struct ir_value *sign = ir_select(builder, ir_immediate(builder, IR_OP_EQ, from, 0), lane->y, lane->x);
   next = builtins_copy_sign(builder, next, sign);

   struct ir_value *y_is_nan = ir_binary(builder, IR_OP_FNE, lane->y, lane->y);
   struct ir_value *gives_y = ir_binary(builder, IR_OP_OR, y_is_nan, ir_binary(builder, IR_OP_EQ, from, to));
   next = ir_select(builder, gives_y, lane->y, next);
   return ir_select(builder, ir_binary(builder, IR_OP_FNE, lane->x, lane->x), lane->x, next);
}

static struct ir_value *
clamp(struct ir_builder *builder, struct ir_value *x, struct ir_value *low, struct ir_value *high)
{
   return ir_binary(builder, IR_OP_FMIN, ir_binary(builder, IR_OP_FMAX, x, low), high);
}

static struct ir_value *
expand_clamp(struct builtins_lane *lane)
{
   return clamp(lane->builder, lane->x, lane->y, lane->z);
}

static struct ir_value *
expand_scale(struct builtins_lane *lane)
{
   return ir_binary(lane->builder, IR_OP_FMUL, lane->x, number(lane, lane->builtin->factor));
}

static struct ir_value *
expand_mix(struct builtins_lane *lane)
{
   struct ir_value *span = ir_binary(lane->builder, IR_OP_FSUB, lane->y, lane->x);
   return ir_ternary(lane->builder, IR_OP_MAD, span, lane->z, lane->x);
}

static struct ir_value *
expand_step(struct builtins_lane *lane)
{
   struct ir_value *below = ir_binary(lane->builder, IR_OP_FLT, lane->y, lane->x);
   return ir_select(lane->builder, below, number(lane, 0), number(lane, 1));
}

static struct ir_value *
expand_smoothstep(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *distance = ir_binary(builder, IR_OP_FSUB, lane->z, lane->x);
   struct ir_value *t =
      builtins_divide(lane->site, distance, ir_binary(builder, IR_OP_FSUB, lane->y, lane->x));
   t = clamp(builder, t, number(lane, 0), number(lane, 1));
   struct ir_value *slope = ir_ternary(builder, IR_OP_MAD, t, number(lane, -2), number(lane, 3));
   return ir_binary(builder, IR_OP_FMUL, ir_binary(builder, IR_OP_FMUL, t, t), slope);
}

static struct ir_value *
expand_sign(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *zero = number(lane, 0);
   struct ir_value *size =
      ir_select(builder, ir_binary(builder, IR_OP_FEQ, lane->x, zero), zero, number(lane, 1));
   struct ir_value *sign = builtins_copy_sign(builder, size, lane->x);
   return ir_select(builder, ir_binary(builder, IR_OP_FNE, lane->x, lane->x), zero, sign);
}

const struct builtin builtins_float[] = {
   {OpenCLstd_Mad, "mad", "f:xxx", builtins_instruction, .opcode = IR_OP_MAD, .in_half = true},
   {OpenCLstd_Fma, "fma", "f:xxx", expand_fma, .in_half = true},
   {OpenCLstd_Sqrt, "sqrt", "f:x", expand_sqrt},
   {OpenCLstd_Rsqrt, "rsqrt", "f:x", builtins_instruction, .opcode = IR_OP_RSQRT},
   {OpenCLstd_Half_sqrt, "half_sqrt", "f:x", builtins_instruction, .opcode = IR_OP_SQRT},
   {OpenCLstd_Half_rsqrt, "half_rsqrt", "f:x", builtins_instruction, .opcode = IR_OP_RSQRT},
   {OpenCLstd_Half_divide, "half_divide", "f:xx", expand_divide},
   {OpenCLstd_Half_recip, "half_recip", "f:x", expand_divide},

   {OpenCLstd_Ceil, "ceil", "f:x", builtins_instruction, .opcode = IR_OP_CEIL},
   {OpenCLstd_Floor, "floor", "f:x", builtins_instruction, .opcode = IR_OP_FLOOR},
   {OpenCLstd_Trunc, "trunc", "f:x", builtins_instruction, .opcode = IR_OP_FTRUNC},
   {OpenCLstd_Rint, "rint", "f:x", builtins_instruction, .opcode = IR_OP_ROUND_EVEN},
   {OpenCLstd_Round, "round", "f:x", expand_round},
   {OpenCLstd_Modf, "modf", "f:xX", expand_modf, .opcode = IR_OP_FTRUNC},
   {OpenCLstd_Fract, "fract", "f:xX", expand_fract, .opcode = IR_OP_FLOOR, .in_half = true},

   {OpenCLstd_Fabs, "fabs", "f:x", builtins_instruction, .opcode = IR_OP_FABS, .in_half = true},
   {OpenCLstd_Copysign, "copysign", "f:xx", expand_copysign, .in_half = true},
   {OpenCLstd_Nan, "nan", "f:i", expand_nan, .in_half = true},
   {OpenCLstd_Nextafter, "nextafter", "f:xx", expand_nextafter, .in_half = true},
   {OpenCLstd_Fdim, "fdim", "f:xx", expand_fdim, .in_half = true},
   {OpenCLstd_Fmax, "fmax", "f:xx", expand_extreme, .opcode = IR_OP_FMAX, .in_half = true},
   {OpenCLstd_Fmin, "fmin", "f:xx", expand_extreme, .opcode = IR_OP_FMIN, .in_half = true},
   {OpenCLstd_Maxmag, "maxmag", "f:xx", expand_by_magnitude, .opcode = IR_OP_FMAX, .in_half = true},
   {OpenCLstd_Minmag, "minmag", "f:xx", expand_by_magnitude, .opcode = IR_OP_FMIN, .in_half = true},

   {OpenCLstd_FMax_common, "f_max", "f:xx", builtins_instruction, .opcode = IR_OP_FMAX, .in_half = true},
   {OpenCLstd_FMin_common, "f_min", "f:xx", builtins_instruction, .opcode = IR_OP_FMIN, .in_half = true},
   {OpenCLstd_FClamp, "f_clamp", "f:xxx", expand_clamp, .in_half = true},
   {OpenCLstd_Degrees, "degrees", "f:x", expand_scale, .factor = 180 / M_PI},
   {OpenCLstd_Radians, "radians", "f:x", expand_scale, .factor = M_PI / 180},
   {OpenCLstd_Mix, "mix", "f:xxx", expand_mix},
   {OpenCLstd_Step, "step", "f:xx", expand_step, .in_half = true},
   {OpenCLstd_Smoothstep, "smoothstep", "f:xxx", expand_smoothstep},
   {OpenCLstd_Sign, "sign", "f:x", expand_sign, .in_half = true},
   {0},
};
