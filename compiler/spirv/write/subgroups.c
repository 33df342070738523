/* The sub-group operations that the device has. */
#include "compiler/spirv/write/writer.h"

static uint32_t
write_scan(struct writer *writer, const struct ir_value *scan, uint32_t scope)
{
   static const SpvOp opcodes[IR_OPCODE_COUNT] = {
      [IR_OP_ADD] = SpvOpGroupNonUniformIAdd,       [IR_OP_MUL] = SpvOpGroupNonUniformIMul,
      [IR_OP_UMIN] = SpvOpGroupNonUniformUMin,      [IR_OP_UMAX] = SpvOpGroupNonUniformUMax,
      [IR_OP_SMIN] = SpvOpGroupNonUniformSMin,      [IR_OP_SMAX] = SpvOpGroupNonUniformSMax,
      [IR_OP_AND] = SpvOpGroupNonUniformBitwiseAnd, [IR_OP_OR] = SpvOpGroupNonUniformBitwiseOr,
      [IR_OP_XOR] = SpvOpGroupNonUniformBitwiseXor, [IR_OP_FADD] = SpvOpGroupNonUniformFAdd,
      [IR_OP_FMUL] = SpvOpGroupNonUniformFMul,      [IR_OP_FMIN] = SpvOpGroupNonUniformFMin,
      [IR_OP_FMAX] = SpvOpGroupNonUniformFMax,
   };
   static const SpvGroupOperation operations[] = {
      [IR_SCAN_REDUCE] = SpvGroupOperationReduce,
      [IR_SCAN_INCLUSIVE] = SpvGroupOperationInclusiveScan,
      [IR_SCAN_EXCLUSIVE] = SpvGroupOperationExclusiveScan,
   };
   uint32_t value = writer_operand(writer, scan, 0);
   assembly_require(&writer->assembly, scan->cluster ? SpvCapabilityGroupNonUniformClustered
                                                     : SpvCapabilityGroupNonUniformArithmetic);
   return writer_compute(writer, opcodes[scan->combine], writer_type_of(writer, scan),
                         scan->cluster ? OPERANDS(scope, SpvGroupOperationClusteredReduce, value,
                                                  writer_word(writer, scan->cluster))
                                       : OPERANDS(scope, operations[scan->scan], value));
}

uint32_t
writer_subgroup(struct writer *writer, const struct ir_value *value)
{
   uint32_t scope = writer_word(writer, SpvScopeSubgroup), type = writer_type_of(writer, value);
   if (value->opcode == IR_OP_SUBGROUP_SCAN)
      return write_scan(writer, value, scope);

   uint32_t own = writer_operand(writer, value, 0);
   if (value->opcode == IR_OP_SUBGROUP_BALLOT) {
      assembly_require(&writer->assembly, SpvCapabilityGroupNonUniformBallot);
      return writer_compute(writer, SpvOpGroupNonUniformBallot, type, OPERANDS(scope, own));
   }
   assembly_require(&writer->assembly, SpvCapabilityGroupNonUniformShuffle);
   return writer_compute(writer, SpvOpGroupNonUniformShuffle, type,
                         OPERANDS(scope, own, writer_operand(writer, value, 1)));
}
