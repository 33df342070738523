/* Conversions with saturation and rounding. The device only ever rounds to nearest even, so the directed
 * modes are worked out on the bits. */

#include "compiler/builtins/expand.h"

#include <math.h>

/* Vulkan lets a device flush denormal halves and pick the rounding, unless the shader can ask otherwise. */
#define ROUNDED_HALVES (COMPILER_FEATURE_FP16 | COMPILER_FEATURE_ROUND_TO_EVEN)
#define EXACT_HALVES (ROUNDED_HALVES | COMPILER_FEATURE_PRESERVE_DENORMALS)

static const struct format {
   unsigned fraction_bits, bias;
} formats[] = {[IR_F16] = {10, 15}, [IR_F32] = {23, 127}, [IR_F64] = {52, 1023}};

static uint64_t
infinity_bits(enum ir_type type)
{
   return ir_float_to_bits(type, INFINITY);
}

static bool
is_directed(enum builtins_rounding rounding)
{
   return rounding >= BUILTINS_ROUND_ZERO;
}

/* Whether a directed mode takes an inexact number away from zero. */
static struct ir_value *
rounds_away(struct ir_builder *builder, enum builtins_rounding rounding, struct ir_value *negative)
{
   if (rounding == BUILTINS_ROUND_ZERO)
      return ir_constant(builder->function, IR_BOOL, false);
   return rounding == BUILTINS_ROUND_DOWN ? negative : ir_not(builder, negative);
}

static struct ir_value *
low_mask(struct ir_builder *builder, struct ir_value *bits)
{
   return ir_immediate(builder, IR_OP_SUB,
                       ir_binary(builder, IR_OP_SHL, builtins_bits(builder, bits, 1), bits), 1);
}

/* `away` is null for rounding to nearest even. */
static struct ir_value *
shift_rounding(struct ir_builder *builder, struct ir_value *value, struct ir_value *shift,
               struct ir_value *away)
{
   struct ir_value *dropped = low_mask(builder, shift), *bias;
   if (away) {
      bias = ir_select(builder, away, dropped, builtins_bits(builder, value, 0));
   } else {
      struct ir_value *odd =
         ir_immediate(builder, IR_OP_AND, ir_binary(builder, IR_OP_LSHR, value, shift), 1);
      bias = ir_binary(builder, IR_OP_ADD, ir_immediate(builder, IR_OP_LSHR, dropped, 1), odd);
   }
   return ir_binary(builder, IR_OP_LSHR, ir_binary(builder, IR_OP_ADD, value, bias), shift);
}

/* The exponent is lowered to the narrow format's; where it cannot go that far, the fraction shifts further
 * instead and becomes a denormal. A carry out of the fraction raises the exponent by itself. */
static struct ir_value *
narrow_magnitude(struct ir_builder *builder, struct format from, struct format to, struct ir_value *size,
                 struct ir_value *away)
{
   unsigned excess = from.bias - to.bias;
   struct ir_value *exponent = ir_immediate(builder, IR_OP_LSHR, size, from.fraction_bits);
   struct ir_value *lowered =
      ir_immediate(builder, IR_OP_SUB, ir_immediate(builder, IR_OP_UMAX, exponent, 1), 1);
   lowered = ir_immediate(builder, IR_OP_UMIN, lowered, excess);

   struct ir_value *longest = builtins_bits(builder, size, from.fraction_bits - to.fraction_bits + excess);
   struct ir_value *shift = ir_immediate(builder, IR_OP_UMIN, ir_binary(builder, IR_OP_SUB, longest, lowered),
                                         from.fraction_bits + 2);
   size = ir_binary(builder, IR_OP_SUB, size, ir_immediate(builder, IR_OP_SHL, lowered, from.fraction_bits));
   return shift_rounding(builder, size, shift, away);
}

struct ir_value *
builtins_narrow_bits(struct ir_builder *builder, enum ir_type from, enum ir_type type, struct ir_value *x,
                     enum builtins_rounding rounding)
{
   struct ir_value *bits = builtins_as_integer(builder, x), *negative = builtins_is_negative(builder, bits);
   struct ir_value *size = ir_immediate(builder, IR_OP_AND, bits, builtins_sign_bit(from) - 1);
   struct ir_value *away = is_directed(rounding) ? rounds_away(builder, rounding, negative) : NULL;
   struct ir_value *result = narrow_magnitude(builder, formats[from], formats[type], size, away);

   struct ir_value *limit = builtins_bits(builder, size, infinity_bits(type));
   if (away) {
      struct ir_value *infinite = ir_immediate(builder, IR_OP_EQ, size, infinity_bits(from));
      limit = ir_select(builder, ir_binary(builder, IR_OP_OR, away, infinite), limit,
                        builtins_bits(builder, size, infinity_bits(type) - 1));
   }
   result = ir_binary(builder, IR_OP_UMIN, result, limit);
   result = ir_select(builder, ir_immediate(builder, IR_OP_ULE, size, infinity_bits(from)), result,
                      builtins_bits(builder, size, ir_float_to_bits(type, NAN)));
   result =
      ir_select(builder, negative, ir_immediate(builder, IR_OP_OR, result, builtins_sign_bit(type)), result);
   return ir_resize(builder, ir_integer_type(ir_type_bits(type)), result, false);
}

struct ir_value *
builtins_pack_half(const struct builtins_site *site, struct ir_value *x, enum builtins_rounding rounding)
{
   struct ir_builder *builder = site->builder;
   if (x->type == IR_F32 && !is_directed(rounding) && builtins_target_has(site, EXACT_HALVES))
      return builtins_as_integer(builder, ir_convert(builder, IR_OP_FCONVERT, IR_F16, x));
   return builtins_narrow_bits(builder, x->type, IR_F16, x, rounding);
}

struct ir_value *
builtins_unpack_half(const struct builtins_site *site, struct ir_value *bits)
{
   struct ir_builder *builder = site->builder;
   if (builtins_target_has(site, EXACT_HALVES))
      return ir_convert(builder, IR_OP_FCONVERT, IR_F32, ir_reinterpret(builder, IR_F16, bits));

   struct format half = formats[IR_F16], single = formats[IR_F32];
   bits = ir_resize(builder, IR_I32, bits, true);
   struct ir_value *size = ir_immediate(builder, IR_OP_AND, bits, builtins_sign_bit(IR_F16) - 1);
   struct ir_value *moved = ir_immediate(builder, IR_OP_SHL, size, single.fraction_bits - half.fraction_bits);
   struct ir_value *normal =
      ir_immediate(builder, IR_OP_ADD, moved, (single.bias - half.bias) << single.fraction_bits);
   struct ir_value *special = ir_immediate(builder, IR_OP_OR, moved, infinity_bits(IR_F32));
   struct ir_value *result =
      ir_select(builder, ir_immediate(builder, IR_OP_ULT, size, infinity_bits(IR_F16)), normal, special);

   struct ir_value *units = ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, size);
   struct ir_value *denormal =
      ir_binary(builder, IR_OP_FMUL, units, builtins_number(builder, units, 0x1p-24));
   struct ir_value *is_denormal = ir_immediate(builder, IR_OP_ULT, size, 1 << half.fraction_bits);
   result = ir_select(builder, is_denormal, builtins_as_integer(builder, denormal), result);

   struct ir_value *sign = ir_immediate(builder, IR_OP_AND, bits, builtins_sign_bit(IR_F32));
   return ir_reinterpret(builder, IR_F32, ir_binary(builder, IR_OP_OR, result, sign));
}

static struct ir_value *
float_to_float(const struct builtins_site *site, enum ir_type type, struct ir_value *x,
               enum builtins_rounding rounding)
{
   struct ir_builder *builder = site->builder;
   if (x->type == IR_F16 && type != IR_F16 && !builtins_target_has(site, COMPILER_FEATURE_FP16))
      x = builtins_unpack_half(site, builtins_as_integer(builder, x));

   /* Devices take a double to a half by way of a float, which rounds twice. */
   bool by_device = !is_directed(rounding) &&
                    (type == IR_F32 || (x->type == IR_F32 && builtins_target_has(site, ROUNDED_HALVES)));
   if (type >= x->type || by_device)
      return ir_convert(builder, IR_OP_FCONVERT, type, x);
   return ir_reinterpret(builder, type, builtins_narrow_bits(builder, x->type, type, x, rounding));
}

struct ir_value *
builtins_resize_float(const struct builtins_site *site, enum ir_type type, struct ir_value *x)
{
   return float_to_float(site, type, x, BUILTINS_ROUND_DEFAULT);
}

/* Without the bits that do not fit, the conversion is exact; the next float up has the next bit pattern. */
static struct ir_value *
integer_to_float_directed(struct ir_builder *builder, enum ir_type type, struct ir_value *x,
                          const struct builtins_conversion *conversion)
{
   struct ir_value *zero = builtins_bits(builder, x, 0);
   struct ir_value *negative = conversion->from_signed ? builtins_is_negative(builder, x)
                                                       : ir_constant(builder->function, IR_BOOL, false);
   struct ir_value *size = ir_select(builder, negative, ir_binary(builder, IR_OP_SUB, zero, x), x);

   struct ir_value *most = builtins_bits(builder, x, ir_type_bits(x->type) - formats[type].fraction_bits - 1);
   struct ir_value *excess = ir_binary(builder, IR_OP_SUB, most, ir_unary(builder, IR_OP_CLZ, size));
   struct ir_value *dropped =
      ir_binary(builder, IR_OP_AND, size, low_mask(builder, ir_binary(builder, IR_OP_SMAX, excess, zero)));
   struct ir_value *result =
      ir_convert(builder, IR_OP_U_TO_FLOAT, type, ir_binary(builder, IR_OP_XOR, size, dropped));

   struct ir_value *away = rounds_away(builder, conversion->rounding, negative);
   away = ir_binary(builder, IR_OP_AND, away, ir_binary(builder, IR_OP_NE, dropped, zero));
   struct ir_value *next = ir_immediate(builder, IR_OP_ADD, builtins_as_integer(builder, result), 1);
   result = ir_select(builder, away, ir_reinterpret(builder, type, next), result);
   return ir_select(builder, negative, ir_unary(builder, IR_OP_FNEG, result), result);
}

/* A half goes by way of a float, which holds every integer in a half's range. */
static struct ir_value *
integer_to_float(const struct builtins_site *site, struct ir_value *x,
                 const struct builtins_conversion *conversion)
{
   enum ir_type type = MAX(conversion->type, IR_F32);
   if (is_directed(conversion->rounding) && ir_type_bits(x->type) > formats[type].fraction_bits)
      x = integer_to_float_directed(site->builder, type, x, conversion);
   else
      x = ir_convert(site->builder, conversion->from_signed ? IR_OP_S_TO_FLOAT : IR_OP_U_TO_FLOAT, type, x);
   return float_to_float(site, conversion->type, x, conversion->rounding);
}

static struct ir_value *
float_to_integer(const struct builtins_site *site, struct ir_value *x,
                 const struct builtins_conversion *conversion)
{
   static const enum ir_opcode roundings[] = {
      [BUILTINS_ROUND_EVEN] = IR_OP_ROUND_EVEN,
      [BUILTINS_ROUND_UP] = IR_OP_CEIL,
      [BUILTINS_ROUND_DOWN] = IR_OP_FLOOR,
   };
   struct ir_builder *builder = site->builder;
   bool is_signed = conversion->to_signed;

   x = builtins_resize_float(site, MAX(x->type, IR_F32), x);
   if (roundings[conversion->rounding])
      x = ir_unary(builder, roundings[conversion->rounding], x);
   struct ir_value *result =
      ir_convert(builder, is_signed ? IR_OP_FLOAT_TO_S : IR_OP_FLOAT_TO_U, conversion->type, x);
   if (!conversion->saturate)
      return result;

   unsigned value_bits = ir_type_bits(conversion->type) - is_signed;
   double end = ldexp(1, value_bits);
   struct ir_value *above = ir_binary(builder, IR_OP_FLE, builtins_number(builder, x, end), x);
   result = ir_select(builder, above, builtins_bits(builder, result, low_bits(value_bits)), result);
   if (is_signed) {
      struct ir_value *below = ir_binary(builder, IR_OP_FLT, x, builtins_number(builder, x, -end));
      result = ir_select(builder, below, builtins_bits(builder, result, ~low_bits(value_bits)), result);
   }

   /* Either test fails for a NaN. */
   struct ir_value *counts = ir_binary(builder, IR_OP_FLE, is_signed ? x : builtins_number(builder, x, 0), x);
   return ir_select(builder, counts, result, builtins_bits(builder, result, 0));
}

static struct ir_value *
integer_to_integer(struct ir_builder *builder, struct ir_value *x,
                   const struct builtins_conversion *conversion)
{
   bool from_signed = conversion->from_signed;
   unsigned from_bits = ir_type_bits(x->type) - from_signed;
   unsigned to_bits = ir_type_bits(conversion->type) - conversion->to_signed;

   if (conversion->saturate && from_signed && (!conversion->to_signed || to_bits < from_bits))
      x = ir_immediate(builder, IR_OP_SMAX, x, conversion->to_signed ? ~low_bits(to_bits) : 0);
   if (conversion->saturate && to_bits < from_bits)
      x = ir_immediate(builder, from_signed ? IR_OP_SMIN : IR_OP_UMIN, x, low_bits(to_bits));
   return ir_resize(builder, conversion->type, x, from_signed);
}

struct ir_value *
builtins_convert(const struct builtins_site *site, struct ir_value *value,
                 const struct builtins_conversion *conversion)
{
   if (ir_type_is_integer(value->type))
      return ir_type_is_integer(conversion->type) ? integer_to_integer(site->builder, value, conversion)
                                                  : integer_to_float(site, value, conversion);
   return ir_type_is_integer(conversion->type)
             ? float_to_integer(site, value, conversion)
             : float_to_float(site, conversion->type, value, conversion->rounding);
}
