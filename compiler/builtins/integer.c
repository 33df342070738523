/* The integer built-ins, at every width. */

#include "compiler/builtins/expand.h"

static struct ir_value *
less_than(struct builtins_lane *lane, struct ir_value *a, struct ir_value *b)
{
   return ir_binary(lane->builder, lane->builtin->is_signed ? IR_OP_SLT : IR_OP_ULT, a, b);
}

static struct ir_value *
minimum(struct builtins_lane *lane, struct ir_value *a, struct ir_value *b)
{
   return ir_binary(lane->builder, lane->builtin->is_signed ? IR_OP_SMIN : IR_OP_UMIN, a, b);
}

static struct ir_value *
maximum(struct builtins_lane *lane, struct ir_value *a, struct ir_value *b)
{
   return ir_binary(lane->builder, lane->builtin->is_signed ? IR_OP_SMAX : IR_OP_UMAX, a, b);
}

/* All ones for a negative signed value, and otherwise zero. */
static struct ir_value *
sign_mask(struct builtins_lane *lane, struct ir_value *a)
{
   if (!lane->builtin->is_signed)
      return builtins_bits(lane->builder, a, 0);
   return ir_immediate(lane->builder, IR_OP_ASHR, a, ir_type_bits(a->type) - 1);
}

/* The limit of the type on the side of zero where `a` lies. */
static struct ir_value *
limit_towards(struct builtins_lane *lane, struct ir_value *a)
{
   uint64_t largest = low_bits(ir_type_bits(a->type) - lane->builtin->is_signed);
   return ir_immediate(lane->builder, IR_OP_XOR, sign_mask(lane, a), largest);
}

static struct ir_value *
expand_abs(struct builtins_lane *lane)
{
   if (!lane->builtin->is_signed)
      return lane->x;
   struct ir_value *zero = builtins_bits(lane->builder, lane->x, 0);
   return maximum(lane, lane->x, ir_binary(lane->builder, IR_OP_SUB, zero, lane->x));
}

static struct ir_value *
expand_abs_diff(struct builtins_lane *lane)
{
   struct ir_value *larger = maximum(lane, lane->x, lane->y);
   return ir_binary(lane->builder, IR_OP_SUB, larger, minimum(lane, lane->x, lane->y));
}

/* Unless it wraps, the sum is below x exactly when y is negative. */
static struct ir_value *
expand_add_sat(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *sum = ir_binary(builder, IR_OP_ADD, lane->x, lane->y);
   struct ir_value *wrapped = less_than(lane, sum, lane->x);
   if (lane->builtin->is_signed)
      wrapped = ir_binary(builder, IR_OP_XOR, wrapped, builtins_is_negative(builder, lane->y));
   return ir_select(builder, wrapped, limit_towards(lane, lane->x), sum);
}

static struct ir_value *
expand_sub_sat(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   if (!lane->builtin->is_signed)
      return ir_binary(builder, IR_OP_SUB, maximum(lane, lane->x, lane->y), lane->y);

   struct ir_value *difference = ir_binary(builder, IR_OP_SUB, lane->x, lane->y);
   struct ir_value *grew = less_than(lane, lane->x, difference);
   struct ir_value *wrapped = ir_binary(builder, IR_OP_XOR, grew, builtins_is_negative(builder, lane->y));
   return ir_select(builder, wrapped, limit_towards(lane, lane->x), difference);
}

/* x + y is both 2(x & y) + (x ^ y) and 2(x | y) - (x ^ y); the opcode picks the form, and so the rounding. */
static struct ir_value *
expand_halving_add(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *common = builtins_instruction(lane);
   struct ir_value *half = ir_immediate(builder, lane->builtin->is_signed ? IR_OP_ASHR : IR_OP_LSHR,
                                        ir_binary(builder, IR_OP_XOR, lane->x, lane->y), 1);
   return ir_binary(builder, lane->builtin->opcode == IR_OP_AND ? IR_OP_ADD : IR_OP_SUB, common, half);
}

static struct ir_value *
expand_clamp(struct builtins_lane *lane)
{
   return minimum(lane, maximum(lane, lane->x, lane->y), lane->z);
}

static struct ir_value *
expand_multiply_add(struct builtins_lane *lane)
{
   return ir_binary(lane->builder, IR_OP_ADD, builtins_instruction(lane), lane->z);
}

/* The exact result is in two words, and fits if the high one only extends the low one. */
static struct ir_value *
expand_mad_sat(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *low = ir_binary(builder, IR_OP_MUL, lane->x, lane->y);
   low = ir_binary(builder, IR_OP_ADD, low, lane->z);
   struct ir_value *carried = ir_binary(builder, IR_OP_ULT, low, lane->z);

   struct ir_value *high = builtins_instruction(lane);
   high = ir_binary(builder, IR_OP_ADD, high, sign_mask(lane, lane->z));
   high = ir_select(builder, carried, ir_immediate(builder, IR_OP_ADD, high, 1), high);

   struct ir_value *fits = ir_binary(builder, IR_OP_EQ, high, sign_mask(lane, low));
   return ir_select(builder, fits, low, limit_towards(lane, high));
}

static struct ir_value *
expand_rotate(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *back = ir_binary(builder, IR_OP_SUB, builtins_bits(builder, lane->y, 0), lane->y);
   struct ir_value *high = ir_binary(builder, IR_OP_SHL, lane->x, lane->y);
   return ir_binary(builder, IR_OP_OR, high, ir_binary(builder, IR_OP_LSHR, lane->x, back));
}

static struct ir_value *
expand_upsample(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   unsigned bits = ir_type_bits(lane->x->type);
   if (lane->y->type != lane->x->type || ir_type_bits(lane->type) != 2 * bits)
      return NULL;
   struct ir_value *high =
      ir_immediate(builder, IR_OP_SHL, ir_resize(builder, lane->type, lane->x, false), bits);
   return ir_binary(builder, IR_OP_OR, high, ir_resize(builder, lane->type, lane->y, false));
}

const struct builtin builtins_integer[] = {
   {OpenCLstd_SAbs, "s_abs", "i:x", expand_abs, .is_signed = true},
   {OpenCLstd_UAbs, "u_abs", "i:x", expand_abs},
   {OpenCLstd_SAbs_diff, "s_abs_diff", "i:xx", expand_abs_diff, .is_signed = true},
   {OpenCLstd_UAbs_diff, "u_abs_diff", "i:xx", expand_abs_diff},
   {OpenCLstd_SAdd_sat, "s_add_sat", "i:xx", expand_add_sat, .is_signed = true},
   {OpenCLstd_UAdd_sat, "u_add_sat", "i:xx", expand_add_sat},
   {OpenCLstd_SSub_sat, "s_sub_sat", "i:xx", expand_sub_sat, .is_signed = true},
   {OpenCLstd_USub_sat, "u_sub_sat", "i:xx", expand_sub_sat},
   {OpenCLstd_SHadd, "s_hadd", "i:xx", expand_halving_add, .opcode = IR_OP_AND, .is_signed = true},
   {OpenCLstd_UHadd, "u_hadd", "i:xx", expand_halving_add, .opcode = IR_OP_AND},
   {OpenCLstd_SRhadd, "s_rhadd", "i:xx", expand_halving_add, .opcode = IR_OP_OR, .is_signed = true},
   {OpenCLstd_URhadd, "u_rhadd", "i:xx", expand_halving_add, .opcode = IR_OP_OR},
   {OpenCLstd_SClamp, "s_clamp", "i:xxx", expand_clamp, .is_signed = true},
   {OpenCLstd_UClamp, "u_clamp", "i:xxx", expand_clamp},
   {OpenCLstd_SMax, "s_max", "i:xx", builtins_instruction, .opcode = IR_OP_SMAX},
   {OpenCLstd_UMax, "u_max", "i:xx", builtins_instruction, .opcode = IR_OP_UMAX},
   {OpenCLstd_SMin, "s_min", "i:xx", builtins_instruction, .opcode = IR_OP_SMIN},
   {OpenCLstd_UMin, "u_min", "i:xx", builtins_instruction, .opcode = IR_OP_UMIN},
   {OpenCLstd_SMul_hi, "s_mul_hi", "i:xx", builtins_instruction, .opcode = IR_OP_SMUL_HIGH},
   {OpenCLstd_UMul_hi, "u_mul_hi", "i:xx", builtins_instruction, .opcode = IR_OP_UMUL_HIGH},
   {OpenCLstd_SMad_hi, "s_mad_hi", "i:xxx", expand_multiply_add, .opcode = IR_OP_SMUL_HIGH},
   {OpenCLstd_UMad_hi, "u_mad_hi", "i:xxx", expand_multiply_add, .opcode = IR_OP_UMUL_HIGH},
   {OpenCLstd_SMad_sat, "s_mad_sat", "i:xxx", expand_mad_sat, .opcode = IR_OP_SMUL_HIGH, .is_signed = true},
   {OpenCLstd_UMad_sat, "u_mad_sat", "i:xxx", expand_mad_sat, .opcode = IR_OP_UMUL_HIGH},
   {OpenCLstd_SMul24, "s_mul24", "i:xx", builtins_instruction, .opcode = IR_OP_MUL},
   {OpenCLstd_UMul24, "u_mul24", "i:xx", builtins_instruction, .opcode = IR_OP_MUL},
   {OpenCLstd_SMad24, "s_mad24", "i:xxx", expand_multiply_add, .opcode = IR_OP_MUL},
   {OpenCLstd_UMad24, "u_mad24", "i:xxx", expand_multiply_add, .opcode = IR_OP_MUL},
   {OpenCLstd_S_Upsample, "s_upsample", "i:ii", expand_upsample},
   {OpenCLstd_U_Upsample, "u_upsample", "i:ii", expand_upsample},
   {OpenCLstd_Clz, "clz", "i:x", builtins_instruction, .opcode = IR_OP_CLZ},
   {OpenCLstd_Ctz, "ctz", "i:x", builtins_instruction, .opcode = IR_OP_CTZ},
   {OpenCLstd_Popcount, "popcount", "i:x", builtins_instruction, .opcode = IR_OP_POPCOUNT},
   {OpenCLstd_Rotate, "rotate", "i:xx", expand_rotate},
   {0},
};
