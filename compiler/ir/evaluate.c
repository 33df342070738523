#include "compiler/ir/evaluate.h"

#include <math.h>

/* Assumes a little-endian host, as does the argument buffer. */
union float_bits {
   uint64_t bits;
   _Float16 f16;
   float f32;
   double f64;
};

double
ir_float_from_bits(enum ir_type type, uint64_t bits)
{
   union float_bits value = {bits};
   return type == IR_F16 ? value.f16 : type == IR_F32 ? value.f32 : value.f64;
}

uint64_t
ir_float_to_bits(enum ir_type type, double value)
{
   union float_bits result = {0};
   if (type == IR_F16)
      result.f16 = (_Float16)value;
   else if (type == IR_F32)
      result.f32 = (float)value;
   else
      result.f64 = value;
   return result.bits & low_bits(ir_type_bits(type));
}

static uint64_t
evaluate_integer(enum ir_opcode opcode, unsigned width, uint64_t a, uint64_t b)
{
   int64_t signed_a = sign_extend(a, width), signed_b = sign_extend(b, width);
   switch (opcode) {
   case IR_OP_PTR_ADD:
   case IR_OP_ADD: return a + b;
   case IR_OP_SUB: return a - b;
   case IR_OP_MUL: return a * b;
   case IR_OP_UMUL_HIGH: return (uint64_t)((unsigned __int128)a * b >> width);
   case IR_OP_SMUL_HIGH: return (uint64_t)((__int128)signed_a * signed_b >> width);
   case IR_OP_UDIV: return b ? a / b : 0;
   case IR_OP_SDIV: return b ? (uint64_t)((__int128)signed_a / signed_b) : 0;
   case IR_OP_UREM: return b ? a % b : 0;
   case IR_OP_SREM: return b ? (uint64_t)((__int128)signed_a % signed_b) : 0;
   case IR_OP_SHL: return a << b % width;
   case IR_OP_LSHR: return a >> b % width;
   case IR_OP_ASHR: return signed_a >> b % width;
   case IR_OP_UMIN: return MIN(a, b);
   case IR_OP_UMAX: return MAX(a, b);
   case IR_OP_SMIN: return MIN(signed_a, signed_b);
   case IR_OP_SMAX: return MAX(signed_a, signed_b);
   case IR_OP_CLZ: return width - bit_length(a);
   case IR_OP_CTZ: return MIN(trailing_zeros(a), width);
   case IR_OP_POPCOUNT: return __builtin_popcountll(a);
   case IR_OP_AND: return a & b;
   case IR_OP_OR: return a | b;
   case IR_OP_XOR: return a ^ b;
   case IR_OP_EQ: return a == b;
   case IR_OP_NE: return a != b;
   case IR_OP_ULT: return a < b;
   case IR_OP_ULE: return a <= b;
   case IR_OP_SLT: return signed_a < signed_b;
   case IR_OP_SLE: return signed_a <= signed_b;
   default: __builtin_unreachable();
   }
}

/* A double has over twice the digits of the narrower types, so rounding a result again changes nothing. */
static double
evaluate_float(enum ir_opcode opcode, enum ir_type type, double a, double b, double c)
{
   switch (opcode) {
   case IR_OP_FADD: return a + b;
   case IR_OP_FSUB: return a - b;
   case IR_OP_FMUL: return a * b;
   case IR_OP_FDIV: return a / b;
   case IR_OP_FMA: return type == IR_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
   case IR_OP_MAD: return ir_float_from_bits(type, ir_float_to_bits(type, a * b)) + c;
   case IR_OP_FMIN: return fmin(a, b);
   case IR_OP_FMAX: return fmax(a, b);
   case IR_OP_FLOOR: return floor(a);
   case IR_OP_CEIL: return ceil(a);
   case IR_OP_FTRUNC: return trunc(a);
   case IR_OP_ROUND_EVEN: return rint(a);
   case IR_OP_SQRT: return sqrt(a);
   case IR_OP_RSQRT: return 1 / sqrt(a);
   case IR_OP_NATIVE_SIN: return sin(a);
   case IR_OP_NATIVE_COS: return cos(a);
   case IR_OP_NATIVE_EXP2: return exp2(a);
   case IR_OP_NATIVE_LOG2: return log2(a);
   case IR_OP_FEQ: return a == b;
   case IR_OP_FNE: return a != b;
   case IR_OP_FLT: return a < b;
   case IR_OP_FLE: return a <= b;
   default: __builtin_unreachable();
   }
}

static uint64_t
evaluate_float_bits(enum ir_opcode opcode, enum ir_type type, enum ir_type operand_type, const uint64_t *bits)
{
   /* These two keep the payload of a NaN. */
   uint64_t sign = ~(low_bits(ir_type_bits(operand_type)) >> 1);
   if (opcode == IR_OP_FNEG)
      return bits[0] ^ sign;
   if (opcode == IR_OP_FABS)
      return bits[0] & ~sign;

   double result =
      evaluate_float(opcode, type, ir_float_from_bits(operand_type, bits[0]),
                     ir_float_from_bits(operand_type, bits[1]), ir_float_from_bits(operand_type, bits[2]));
   return type == IR_BOOL ? result != 0 : ir_float_to_bits(type, result);
}

/* A 64-bit integer would be rounded twice on its way through a double. */
static uint64_t
integer_to_float(enum ir_type type, __int128 value)
{
   return ir_float_to_bits(type, type == IR_F32 ? (float)value : (double)value);
}

static uint64_t
evaluate_conversion(enum ir_opcode opcode, enum ir_type type, enum ir_type operand_type, uint64_t a)
{
   switch (opcode) {
   case IR_OP_SEXT: return sign_extend(a, ir_type_bits(operand_type));
   case IR_OP_FCONVERT: return ir_float_to_bits(type, ir_float_from_bits(operand_type, a));
   case IR_OP_S_TO_FLOAT: return integer_to_float(type, sign_extend(a, ir_type_bits(operand_type)));
   case IR_OP_U_TO_FLOAT: return integer_to_float(type, a);
   case IR_OP_FLOAT_TO_S:
   case IR_OP_FLOAT_TO_U: {
      double value = ir_float_from_bits(operand_type, a);
      return fabs(value) < 0x1p64 ? (uint64_t)(__int128)value : 0;
   }
   default: return a;
   }
}

bool
ir_can_evaluate(enum ir_opcode opcode)
{
   return ir_opcodes[opcode].typing != IR_TYPING_SPECIAL || opcode == IR_OP_PTR_ADD;
}

uint64_t
ir_evaluate(enum ir_opcode opcode, enum ir_type type, enum ir_type operand_type, const uint64_t *operands)
{
   uint64_t bits[3] = {0};
   for (int i = 0; i < ir_opcodes[opcode].operand_count; i++)
      bits[i] = operands[i];

   uint64_t result;
   if (ir_opcodes[opcode].typing == IR_TYPING_CONVERT)
      result = evaluate_conversion(opcode, type, operand_type, bits[0]);
   else if (ir_type_is_float(operand_type))
      result = evaluate_float_bits(opcode, type, operand_type, bits);
   else
      result = evaluate_integer(opcode, ir_type_bits(operand_type), bits[0], bits[1]);
   return result & low_bits(ir_type_bits(type));
}

struct ir_value *
ir_fold(struct ir_function *function, enum ir_opcode opcode, enum ir_type type, uint32_t operand_count,
        struct ir_value *const *operands)
{
   if (!ir_can_evaluate(opcode))
      return NULL;

   uint64_t bits[3] = {0};
   for (uint32_t i = 0; i < operand_count; i++) {
      const struct ir_value *operand = ir_resolve(operands[i]);
      if (!ir_is_constant(operand))
         return NULL;
      bits[i] = operand->bits;
   }

   /* Only null is the same number in every address space. */
   if (opcode == IR_OP_PTR_CAST && bits[0])
      return NULL;
   return ir_constant(function, type, ir_evaluate(opcode, type, operands[0]->type, bits));
}
