/* Arithmetic, comparisons and conversions: nearly all are one instruction. */
#include "compiler/spirv/write/writer.h"

static const struct {
   SpvOp opcode;
   enum GLSLstd450 extended;
   SpvOp on_bools;
} instructions[IR_OPCODE_COUNT] = {
   [IR_OP_ADD] = {SpvOpIAdd},
   [IR_OP_SUB] = {SpvOpISub},
   [IR_OP_MUL] = {SpvOpIMul},
   [IR_OP_UMUL_HIGH] = {SpvOpUMulExtended},
   [IR_OP_SMUL_HIGH] = {SpvOpSMulExtended},
   [IR_OP_UDIV] = {SpvOpUDiv},
   [IR_OP_SDIV] = {SpvOpSDiv},
   [IR_OP_UREM] = {SpvOpUMod},
   [IR_OP_SHL] = {SpvOpShiftLeftLogical},
   [IR_OP_LSHR] = {SpvOpShiftRightLogical},
   [IR_OP_ASHR] = {SpvOpShiftRightArithmetic},
   [IR_OP_UMIN] = {.extended = GLSLstd450UMin},
   [IR_OP_UMAX] = {.extended = GLSLstd450UMax},
   [IR_OP_SMIN] = {.extended = GLSLstd450SMin},
   [IR_OP_SMAX] = {.extended = GLSLstd450SMax},
   [IR_OP_CLZ] = {.extended = GLSLstd450FindUMsb},
   [IR_OP_CTZ] = {.extended = GLSLstd450FindILsb},
   [IR_OP_POPCOUNT] = {SpvOpBitCount},
   [IR_OP_AND] = {SpvOpBitwiseAnd, .on_bools = SpvOpLogicalAnd},
   [IR_OP_OR] = {SpvOpBitwiseOr, .on_bools = SpvOpLogicalOr},
   [IR_OP_XOR] = {SpvOpBitwiseXor, .on_bools = SpvOpLogicalNotEqual},
   [IR_OP_EQ] = {SpvOpIEqual},
   [IR_OP_NE] = {SpvOpINotEqual},
   [IR_OP_ULT] = {SpvOpULessThan},
   [IR_OP_ULE] = {SpvOpULessThanEqual},
   [IR_OP_SLT] = {SpvOpSLessThan},
   [IR_OP_SLE] = {SpvOpSLessThanEqual},
   [IR_OP_FADD] = {SpvOpFAdd},
   [IR_OP_FSUB] = {SpvOpFSub},
   [IR_OP_FMUL] = {SpvOpFMul},
   [IR_OP_FDIV] = {SpvOpFDiv},
   [IR_OP_FMA] = {.extended = GLSLstd450Fma},
   [IR_OP_MAD] = {.extended = GLSLstd450Fma},
   [IR_OP_FNEG] = {SpvOpFNegate},
   [IR_OP_FABS] = {.extended = GLSLstd450FAbs},
   [IR_OP_FMIN] = {.extended = GLSLstd450NMin},
   [IR_OP_FMAX] = {.extended = GLSLstd450NMax},
   [IR_OP_FLOOR] = {.extended = GLSLstd450Floor},
   [IR_OP_CEIL] = {.extended = GLSLstd450Ceil},
   [IR_OP_FTRUNC] = {.extended = GLSLstd450Trunc},
   [IR_OP_ROUND_EVEN] = {.extended = GLSLstd450RoundEven},
   [IR_OP_SQRT] = {.extended = GLSLstd450Sqrt},
   [IR_OP_RSQRT] = {.extended = GLSLstd450InverseSqrt},
   [IR_OP_NATIVE_SIN] = {.extended = GLSLstd450Sin},
   [IR_OP_NATIVE_COS] = {.extended = GLSLstd450Cos},
   [IR_OP_NATIVE_EXP2] = {.extended = GLSLstd450Exp2},
   [IR_OP_NATIVE_LOG2] = {.extended = GLSLstd450Log2},
   [IR_OP_FEQ] = {SpvOpFOrdEqual},
   [IR_OP_FNE] = {SpvOpFUnordNotEqual},
   [IR_OP_FLT] = {SpvOpFOrdLessThan},
   [IR_OP_FLE] = {SpvOpFOrdLessThanEqual},
   [IR_OP_ZEXT] = {SpvOpUConvert},
   [IR_OP_SEXT] = {SpvOpSConvert},
   [IR_OP_TRUNC] = {SpvOpUConvert},
   [IR_OP_FCONVERT] = {SpvOpFConvert},
   [IR_OP_FLOAT_TO_S] = {SpvOpConvertFToS},
   [IR_OP_FLOAT_TO_U] = {SpvOpConvertFToU},
   [IR_OP_S_TO_FLOAT] = {SpvOpConvertSToF},
   [IR_OP_U_TO_FLOAT] = {SpvOpConvertUToF},
   [IR_OP_BITCAST] = {SpvOpBitcast},
   [IR_OP_SELECT] = {SpvOpSelect},
};

static uint32_t
write_instruction(struct writer *writer, const struct ir_value *value, uint32_t type)
{
   uint32_t words[5] = {writer->glsl, instructions[value->opcode].extended};
   for (uint32_t i = 0; i < value->operand_count; i++)
      words[2 + i] = writer_operand(writer, value, i);
   if (instructions[value->opcode].extended)
      return writer_compute(writer, SpvOpExtInst, type, (struct operands){words, 2 + value->operand_count});

   SpvOp opcode = instructions[value->opcode].opcode, on_bools = instructions[value->opcode].on_bools;
   assert(opcode);
   return writer_compute(writer, value->type == IR_BOOL && on_bools ? on_bools : opcode, type,
                         (struct operands){words + 2, value->operand_count});
}

/* Whether the driver must keep the operation as it is, rather than fuse, reorder or cancel it. */
static bool
is_exact(const struct ir_value *value)
{
   bool is_float =
      ir_type_is_float(value->type) || ir_opcodes[value->opcode].typing == IR_TYPING_FLOAT_COMPARE;
   return is_float && value->opcode != IR_OP_BITCAST &&
          (value->opcode == IR_OP_FMA || !(value->flags & IR_FLAG_FAST));
}

uint32_t
writer_arithmetic(struct writer *writer, const struct ir_value *value)
{
   uint32_t type = writer_type_of(writer, value);
   if (value->opcode == IR_OP_UMUL_HIGH || value->opcode == IR_OP_SMUL_HIGH) {
      uint32_t halves = assembly_declare(&writer->assembly, SpvOpTypeStruct, 0, OPERANDS(type, type));
      return writer_compute(writer, SpvOpCompositeExtract, type,
                            OPERANDS(write_instruction(writer, value, halves), 1));
   }
   if (value->opcode == IR_OP_XOR && ir_equals(ir_operand(value, 1), UINT64_MAX))
      return writer_compute(writer, value->type == IR_BOOL ? SpvOpLogicalNot : SpvOpNot, type,
                            OPERANDS(writer_operand(writer, value, 0)));

   uint32_t id = write_instruction(writer, value, type);
   if (is_exact(value))
      writer_decorate(writer, OPERANDS(id, SpvDecorationNoContraction));

   /* Vulkan gives the position of the bit, and -1 for none. */
   if (value->opcode == IR_OP_CLZ)
      return writer_compute(writer, SpvOpISub, type, OPERANDS(writer_word(writer, 31), id));
   if (value->opcode == IR_OP_CTZ)
      return writer_compute(writer, SpvOpExtInst, type,
                            OPERANDS(writer->glsl, GLSLstd450UMin, id, writer_word(writer, 32)));
   return id;
}
