/* The maths built-ins that the library computes, and the native forms, which are the device's instructions.
 *
 * Under unsafe maths OpenCL asks of some what Vulkan promises for its instructions, so those turn native.
 */

#include "compiler/builtins/expand.h"

#include <math.h>
#include <string.h>

static struct ir_value *
expand_call(struct builtins_lane *lane)
{
   const struct builtin *builtin = lane->builtin;
   return builtins_call_library(lane->site, builtin->library ? builtin->library : builtin->name, lane->type,
                                strlen(builtin->signature + 2), lane->operands);
}

/* libclc's functions of doubles lose the sign of a zero result. It is that of `sign`. */
static struct ir_value *
call_signing_zero(struct builtins_lane *lane, const char *name, struct ir_value *sign)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *result = builtins_call_library(lane->site, name, lane->type, 1, &lane->x);
   if (lane->type != IR_F64)
      return result;
   struct ir_value *zero = builtins_number(builder, result, 0),
                   *signed_zero = builtins_copy_sign(builder, zero, sign);
   return ir_select(builder, ir_binary(builder, IR_OP_FEQ, result, zero), signed_zero, result);
}

static struct ir_value *
expand_odd(struct builtins_lane *lane)
{
   return call_signing_zero(lane, lane->builtin->name, lane->x);
}

static struct ir_value *
expand_cospi(struct builtins_lane *lane)
{
   return call_signing_zero(lane, "cospi", builtins_number(lane->builder, lane->x, 1));
}

/* The library gives the second result through a private pointer. */
static struct ir_value *
expand_call_with_integer(struct builtins_lane *lane)
{
   struct ir_function *function = lane->builder->function;
   uint32_t size = ir_type_size(IR_I32);
   struct ir_value *slot =
      ir_address(function, ir_object_create(function->module, lane->builtin->name, IR_PRIVATE, size, size));
   lane->operands[lane->y ? 2 : 1] = slot;

   struct ir_value *result = expand_call(lane);
   ir_load(lane->builder, IR_I32, 1, slot, size, &lane->stored);
   return result;
}

static struct ir_value *
expand_sincos(struct builtins_lane *lane)
{
   lane->stored = builtins_call_library(lane->site, "cos", lane->type, 1, &lane->x);
   return call_signing_zero(lane, "sin", lane->x);
}

/* Vulkan has these instructions for floats only. */
static struct ir_value *
native(struct builtins_lane *lane, enum ir_opcode opcode, struct ir_value *x)
{
   x = ir_unary(lane->builder, opcode, builtins_resize_float(lane->site, IR_F32, x));
   return builtins_resize_float(lane->site, lane->type, x);
}

static struct ir_value *
scale(struct builtins_lane *lane, struct ir_value *x)
{
   double factor = lane->builtin->factor;
   return factor ? ir_binary(lane->builder, IR_OP_FMUL, x, builtins_number(lane->builder, x, factor)) : x;
}

static struct ir_value *
native_sin(struct builtins_lane *lane)
{
   return native(lane, IR_OP_NATIVE_SIN, lane->x);
}

static struct ir_value *
native_cos(struct builtins_lane *lane)
{
   return native(lane, IR_OP_NATIVE_COS, lane->x);
}

static struct ir_value *
native_sincos(struct builtins_lane *lane)
{
   lane->stored = native_cos(lane);
   return native_sin(lane);
}

static struct ir_value *
native_tan(struct builtins_lane *lane)
{
   struct ir_value *sine = native_sin(lane);
   return ir_binary(lane->builder, IR_OP_FDIV, sine, native_cos(lane));
}

static struct ir_value *
native_exp(struct builtins_lane *lane)
{
   return native(lane, IR_OP_NATIVE_EXP2, scale(lane, lane->x));
}

static struct ir_value *
native_log(struct builtins_lane *lane)
{
   return scale(lane, native(lane, IR_OP_NATIVE_LOG2, lane->x));
}

/* Even a device that keeps denormals may take them for zeros here. */
static struct ir_value *
relaxed_log2(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *x = lane->x;
   if (!builtins_target_has(lane->site, COMPILER_FEATURE_FP32_DENORMALS))
      return native_log(lane);

   struct ir_value *small = ir_binary(builder, IR_OP_FLT, x, builtins_number(builder, x, 0x1p-126));
   x = ir_select(builder, small, ir_binary(builder, IR_OP_FMUL, x, builtins_number(builder, x, 0x1p24)), x);
   x = ir_unary(builder, IR_OP_NATIVE_LOG2, x);
   return ir_select(builder, small, ir_binary(builder, IR_OP_FSUB, x, builtins_number(builder, x, 24)), x);
}

static struct ir_value *
native_powr(struct builtins_lane *lane)
{
   return native(lane, IR_OP_NATIVE_EXP2, ir_binary(lane->builder, IR_OP_FMUL, native_log(lane), lane->y));
}

static struct ir_value *
native_recip(struct builtins_lane *lane)
{
   return ir_binary(lane->builder, IR_OP_FDIV, builtins_number(lane->builder, lane->x, 1), lane->x);
}

#define LOG2_10 (M_LN10 / M_LN2)

const struct builtin builtins_elementary[] = {
   {OpenCLstd_Sin, "sin", "f:x", expand_odd, .relaxed = native_sin},
   {OpenCLstd_Cos, "cos", "f:x", expand_call, .relaxed = native_cos},
   {OpenCLstd_Tan, "tan", "f:x", expand_odd},
   {OpenCLstd_Sincos, "sincos", "f:xX", expand_sincos, .relaxed = native_sincos},
   {OpenCLstd_Exp, "exp", "f:x", expand_call},
   {OpenCLstd_Exp2, "exp2", "f:x", expand_call, .relaxed = native_exp},
   {OpenCLstd_Exp10, "exp10", "f:x", expand_call, .factor = LOG2_10, .relaxed = native_exp},
   {OpenCLstd_Log2, "log2", "f:x", expand_call, .relaxed = relaxed_log2},
   {OpenCLstd_Log, "log", "f:x", expand_call},
   {OpenCLstd_Log10, "log10", "f:x", expand_call},
   {OpenCLstd_Log1p, "log1p", "f:x", expand_call},
   {OpenCLstd_Expm1, "expm1", "f:x", expand_odd},
   {OpenCLstd_Cbrt, "cbrt", "f:x", expand_call},
   {OpenCLstd_Sinpi, "sinpi", "f:x", expand_odd},
   {OpenCLstd_Cospi, "cospi", "f:x", expand_cospi},
   {OpenCLstd_Tanpi, "tanpi", "f:x", expand_call},
   {OpenCLstd_Asin, "asin", "f:x", expand_call},
   {OpenCLstd_Acos, "acos", "f:x", expand_call},
   {OpenCLstd_Atan, "atan", "f:x", expand_odd},
   {OpenCLstd_Asinpi, "asinpi", "f:x", expand_call},
   {OpenCLstd_Acospi, "acospi", "f:x", expand_call},
   {OpenCLstd_Atanpi, "atanpi", "f:x", expand_odd},
   {OpenCLstd_Sinh, "sinh", "f:x", expand_call},
   {OpenCLstd_Cosh, "cosh", "f:x", expand_call},
   {OpenCLstd_Tanh, "tanh", "f:x", expand_call},
   {OpenCLstd_Asinh, "asinh", "f:x", expand_call},
   {OpenCLstd_Acosh, "acosh", "f:x", expand_call},
   {OpenCLstd_Atanh, "atanh", "f:x", expand_call},
   {OpenCLstd_Erf, "erf", "f:x", expand_odd},
   {OpenCLstd_Erfc, "erfc", "f:x", expand_call},
   {OpenCLstd_Tgamma, "tgamma", "f:x", expand_call},
   {OpenCLstd_Lgamma, "lgamma", "f:x", expand_call},
   {OpenCLstd_Logb, "logb", "f:x", expand_call},
   {OpenCLstd_Atan2, "atan2", "f:xx", expand_call},
   {OpenCLstd_Atan2pi, "atan2pi", "f:xx", expand_call},
   {OpenCLstd_Hypot, "hypot", "f:xx", expand_call},
   {OpenCLstd_Pow, "pow", "f:xx", expand_call},
   {OpenCLstd_Powr, "powr", "f:xx", expand_call},
   {OpenCLstd_Fmod, "fmod", "f:xx", expand_call},
   {OpenCLstd_Remainder, "remainder", "f:xx", expand_call},
   {OpenCLstd_Pown, "pown", "f:xn", expand_call},
   {OpenCLstd_Rootn, "rootn", "f:xn", expand_call},
   {OpenCLstd_Ldexp, "ldexp", "f:xn", expand_call},
   {OpenCLstd_Ilogb, "ilogb", "n:f", expand_call},
   {OpenCLstd_Frexp, "frexp", "f:xN", expand_call_with_integer},
   {OpenCLstd_Lgamma_r, "lgamma_r", "f:xN", expand_call_with_integer},
   {OpenCLstd_Remquo, "remquo", "f:xxN", expand_call_with_integer},

   /* These bound the relative error and keep the edge cases, which Vulkan's instructions do not. */
   {OpenCLstd_Half_sin, "half_sin", "f:x", expand_call, .library = "sin"},
   {OpenCLstd_Half_cos, "half_cos", "f:x", expand_call, .library = "cos"},
   {OpenCLstd_Half_tan, "half_tan", "f:x", expand_call, .library = "tan"},
   {OpenCLstd_Half_exp, "half_exp", "f:x", expand_call, .library = "exp"},
   {OpenCLstd_Half_exp2, "half_exp2", "f:x", expand_call, .library = "exp2"},
   {OpenCLstd_Half_exp10, "half_exp10", "f:x", expand_call, .library = "exp10"},
   {OpenCLstd_Half_log, "half_log", "f:x", expand_call, .library = "log"},
   {OpenCLstd_Half_log2, "half_log2", "f:x", expand_call, .library = "log2"},
   {OpenCLstd_Half_log10, "half_log10", "f:x", expand_call, .library = "log10"},
   {OpenCLstd_Half_powr, "half_powr", "f:xx", expand_call, .library = "powr"},

   {OpenCLstd_Native_sin, "native_sin", "f:x", native_sin},
   {OpenCLstd_Native_cos, "native_cos", "f:x", native_cos},
   {OpenCLstd_Native_tan, "native_tan", "f:x", native_tan},
   {OpenCLstd_Native_exp, "native_exp", "f:x", native_exp, .factor = M_LOG2E},
   {OpenCLstd_Native_exp2, "native_exp2", "f:x", native_exp},
   {OpenCLstd_Native_exp10, "native_exp10", "f:x", native_exp, .factor = LOG2_10},
   {OpenCLstd_Native_log, "native_log", "f:x", native_log, .factor = M_LN2},
   {OpenCLstd_Native_log2, "native_log2", "f:x", native_log},
   {OpenCLstd_Native_log10, "native_log10", "f:x", native_log, .factor = 1 / LOG2_10},
   {OpenCLstd_Native_powr, "native_powr", "f:xx", native_powr},
   {OpenCLstd_Native_divide, "native_divide", "f:xx", builtins_instruction, .opcode = IR_OP_FDIV},
   {OpenCLstd_Native_recip, "native_recip", "f:x", native_recip},
   {OpenCLstd_Native_sqrt, "native_sqrt", "f:x", builtins_instruction, .opcode = IR_OP_SQRT},
   {OpenCLstd_Native_rsqrt, "native_rsqrt", "f:x", builtins_instruction, .opcode = IR_OP_RSQRT},
   {0},
};
