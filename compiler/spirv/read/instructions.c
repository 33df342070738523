/* The one table of the instructions that are supported. */
#include "compiler/spirv/read/instructions.h"

#define DECLARATION RULE_IN_MODULE
#define CODE RULE_IN_BLOCK
#define FOLDS (RULE_IN_BLOCK | RULE_IN_CONSTANT)
#define LANES (RULE_IN_BLOCK | RULE_SUBGROUP)
#define ENDS (RULE_IN_BLOCK | RULE_TERMINATES)
#define ANYWHERE (RULE_IN_MODULE | RULE_IN_BLOCK | RULE_IN_GAPS)

static const struct rule core_rules[] = {
   [SpvOpNop] = {read_nothing, ANYWHERE},
   [SpvOpLine] = {read_nothing, ANYWHERE},
   [SpvOpNoLine] = {read_nothing, ANYWHERE},
   [SpvOpCapability] = {read_nothing, DECLARATION},
   [SpvOpExtension] = {read_nothing, DECLARATION},
   [SpvOpSource] = {read_nothing, DECLARATION},
   [SpvOpSourceContinued] = {read_nothing, DECLARATION},
   [SpvOpSourceExtension] = {read_source_extension, DECLARATION},
   [SpvOpModuleProcessed] = {read_nothing, DECLARATION},
   [SpvOpMemberName] = {read_nothing, DECLARATION},
   [SpvOpMemberDecorate] = {read_decoration, DECLARATION},
   [SpvOpGroupMemberDecorate] = {read_nothing, DECLARATION},
   [SpvOpMemoryModel] = {read_memory_model, DECLARATION},
   [SpvOpExtInstImport] = {read_set_import, DECLARATION},
   [SpvOpString] = {read_string, DECLARATION},
   [SpvOpName] = {read_name, DECLARATION},
   [SpvOpDecorate] = {read_decoration, DECLARATION},
   [SpvOpDecorateId] = {read_nothing, DECLARATION},
   [SpvOpDecorationGroup] = {read_decoration_group, DECLARATION},
   [SpvOpGroupDecorate] = {read_group_decoration, DECLARATION},
   [SpvOpEntryPoint] = {read_entry_point, DECLARATION},
   [SpvOpExecutionMode] = {read_execution_mode, DECLARATION},
   [SpvOpExecutionModeId] = {read_execution_mode, DECLARATION},

   [SpvOpTypeVoid] = {read_simple_type, DECLARATION, TYPE_VOID},
   [SpvOpTypeBool] = {read_simple_type, DECLARATION, TYPE_BOOL},
   [SpvOpTypeEvent] = {read_simple_type, DECLARATION, TYPE_EVENT},
   [SpvOpTypeOpaque] = {read_simple_type, DECLARATION, TYPE_OPAQUE},
   [SpvOpTypeSampler] = {read_simple_type, DECLARATION, TYPE_SAMPLER},
   [SpvOpTypeImage] = {read_image_type, DECLARATION},
   [SpvOpTypeSampledImage] = {read_sampled_image_type, DECLARATION},
   [SpvOpTypeInt] = {read_integer_type, DECLARATION},
   [SpvOpTypeFloat] = {read_float_type, DECLARATION},
   [SpvOpTypeVector] = {read_vector_type, DECLARATION},
   [SpvOpTypeArray] = {read_array_type, DECLARATION},
   [SpvOpTypeRuntimeArray] = {read_array_type, DECLARATION},
   [SpvOpTypeStruct] = {read_struct_type, DECLARATION},
   [SpvOpTypePointer] = {read_pointer_type, DECLARATION},
   [SpvOpTypeForwardPointer] = {read_forward_pointer, DECLARATION},
   [SpvOpTypeFunction] = {read_function_type, DECLARATION},

   [SpvOpConstantTrue] = {read_bool_constant, DECLARATION, true},
   [SpvOpConstantFalse] = {read_bool_constant, DECLARATION, false},
   [SpvOpSpecConstantTrue] = {read_bool_constant, DECLARATION, true},
   [SpvOpSpecConstantFalse] = {read_bool_constant, DECLARATION, false},
   [SpvOpConstant] = {read_number_constant, DECLARATION},
   [SpvOpSpecConstant] = {read_number_constant, DECLARATION},
   [SpvOpConstantComposite] = {read_composite_constant, DECLARATION},
   [SpvOpSpecConstantComposite] = {read_composite_constant, DECLARATION},
   [SpvOpSpecConstantOp] = {read_constant_operation, DECLARATION},
   [SpvOpConstantSampler] = {read_sampler_constant, DECLARATION},
   [SpvOpConstantNull] = {read_null_constant, DECLARATION},
   [SpvOpUndef] = {read_null_constant, ANYWHERE},
   [SpvOpVariable] = {read_variable, DECLARATION | CODE},

   [SpvOpFunction] = {read_function, DECLARATION},
   [SpvOpFunctionParameter] = {read_nothing},
   [SpvOpFunctionEnd] = {read_nothing},
   [SpvOpLabel] = {read_nothing},
   [SpvOpFunctionCall] = {read_call, CODE},
   [SpvOpExtInst] = {read_extended, ANYWHERE},
   [SpvOpPhi] = {read_phi, CODE},
   [SpvOpLoopMerge] = {read_loop_merge, CODE},
   [SpvOpSelectionMerge] = {read_nothing, CODE},
   [SpvOpLifetimeStart] = {read_nothing, CODE},
   [SpvOpLifetimeStop] = {read_nothing, CODE},
   [SpvOpBranch] = {read_nothing, ENDS},
   [SpvOpBranchConditional] = {read_selector, ENDS, TYPE_BOOL},
   [SpvOpSwitch] = {read_selector, ENDS, TYPE_INTEGER},
   [SpvOpReturn] = {read_return, ENDS},
   [SpvOpReturnValue] = {read_return, ENDS},
   [SpvOpUnreachable] = {read_nothing, ENDS},

   [SpvOpIAdd] = {read_integer_binary, FOLDS, IR_OP_ADD},
   [SpvOpISub] = {read_integer_binary, FOLDS, IR_OP_SUB},
   [SpvOpIMul] = {read_integer_binary, FOLDS, IR_OP_MUL},
   [SpvOpUDiv] = {read_integer_binary, FOLDS, IR_OP_UDIV},
   [SpvOpUMod] = {read_integer_binary, FOLDS, IR_OP_UREM},
   [SpvOpSDiv] = {read_integer_binary, FOLDS | RULE_SIGNED, IR_OP_SDIV},
   [SpvOpSRem] = {read_integer_binary, FOLDS | RULE_SIGNED, IR_OP_SREM},
   [SpvOpSMod] = {read_signed_modulo, FOLDS},
   [SpvOpBitwiseAnd] = {read_integer_binary, FOLDS, IR_OP_AND},
   [SpvOpBitwiseOr] = {read_integer_binary, FOLDS, IR_OP_OR},
   [SpvOpBitwiseXor] = {read_integer_binary, FOLDS, IR_OP_XOR},
   [SpvOpSNegate] = {read_integer_unary, FOLDS, IR_OP_SUB},
   [SpvOpNot] = {read_integer_unary, FOLDS, IR_OP_XOR},
   [SpvOpShiftLeftLogical] = {read_shift, FOLDS, IR_OP_SHL},
   [SpvOpShiftRightLogical] = {read_shift, FOLDS, IR_OP_LSHR},
   [SpvOpShiftRightArithmetic] = {read_shift, FOLDS | RULE_SIGNED, IR_OP_ASHR},
   [SpvOpBitCount] = {read_bit_count, CODE},
   [SpvOpBitReverse] = {read_bit_reversal, CODE},
   [SpvOpBitFieldInsert] = {read_field_insertion, CODE},
   [SpvOpBitFieldUExtract] = {read_field_extraction, CODE},
   [SpvOpBitFieldSExtract] = {read_field_extraction, CODE | RULE_SIGNED},
   [SpvOpIAddCarry] = {read_carrying, CODE, IR_OP_ADD},
   [SpvOpISubBorrow] = {read_carrying, CODE, IR_OP_SUB},
   [SpvOpUMulExtended] = {read_carrying, CODE, IR_OP_MUL},
   [SpvOpSMulExtended] = {read_carrying, CODE | RULE_SIGNED, IR_OP_MUL},

   [SpvOpIEqual] = {read_integer_comparison, FOLDS, IR_OP_EQ},
   [SpvOpINotEqual] = {read_integer_comparison, FOLDS, IR_OP_NE},
   [SpvOpPtrEqual] = {read_integer_comparison, CODE, IR_OP_EQ},
   [SpvOpPtrNotEqual] = {read_integer_comparison, CODE, IR_OP_NE},
   [SpvOpULessThan] = {read_integer_comparison, FOLDS, IR_OP_ULT},
   [SpvOpULessThanEqual] = {read_integer_comparison, FOLDS, IR_OP_ULE},
   [SpvOpUGreaterThan] = {read_integer_comparison, FOLDS | RULE_SWAPPED, IR_OP_ULT},
   [SpvOpUGreaterThanEqual] = {read_integer_comparison, FOLDS | RULE_SWAPPED, IR_OP_ULE},
   [SpvOpSLessThan] = {read_integer_comparison, FOLDS | RULE_SIGNED, IR_OP_SLT},
   [SpvOpSLessThanEqual] = {read_integer_comparison, FOLDS | RULE_SIGNED, IR_OP_SLE},
   [SpvOpSGreaterThan] = {read_integer_comparison, FOLDS | RULE_SIGNED | RULE_SWAPPED, IR_OP_SLT},
   [SpvOpSGreaterThanEqual] = {read_integer_comparison, FOLDS | RULE_SIGNED | RULE_SWAPPED, IR_OP_SLE},

   [SpvOpLogicalAnd] = {read_logical, FOLDS, IR_OP_AND},
   [SpvOpLogicalOr] = {read_logical, FOLDS, IR_OP_OR},
   [SpvOpLogicalNotEqual] = {read_logical, FOLDS, IR_OP_XOR},
   [SpvOpLogicalEqual] = {read_logical, FOLDS | RULE_NEGATED, IR_OP_XOR},
   [SpvOpLogicalNot] = {read_logical, FOLDS | RULE_NEGATED},
   [SpvOpAny] = {read_any_or_all, CODE, IR_OP_OR},
   [SpvOpAll] = {read_any_or_all, CODE, IR_OP_AND},

   [SpvOpFAdd] = {read_float_binary, FOLDS, IR_OP_FADD},
   [SpvOpFSub] = {read_float_binary, FOLDS, IR_OP_FSUB},
   [SpvOpFMul] = {read_float_binary, FOLDS, IR_OP_FMUL},
   [SpvOpFDiv] = {read_float_binary, FOLDS, IR_OP_FDIV},
   [SpvOpFRem] = {read_float_binary, FOLDS},
   [SpvOpFMod] = {read_float_binary, FOLDS},
   [SpvOpFNegate] = {read_float_negation, FOLDS},
   [SpvOpVectorTimesScalar] = {read_vector_times_scalar, CODE},
   [SpvOpDot] = {read_dot, CODE},
   [SpvOpQuantizeToF16] = {read_quantization, FOLDS},

   [SpvOpFOrdEqual] = {read_float_comparison, CODE, IR_OP_FEQ},
   [SpvOpFUnordNotEqual] = {read_float_comparison, CODE, IR_OP_FNE},
   [SpvOpFOrdLessThan] = {read_float_comparison, CODE, IR_OP_FLT},
   [SpvOpFOrdLessThanEqual] = {read_float_comparison, CODE, IR_OP_FLE},
   [SpvOpFOrdGreaterThan] = {read_float_comparison, CODE | RULE_SWAPPED, IR_OP_FLT},
   [SpvOpFOrdGreaterThanEqual] = {read_float_comparison, CODE | RULE_SWAPPED, IR_OP_FLE},
   [SpvOpFUnordLessThan] = {read_float_comparison, CODE | RULE_NEGATED | RULE_SWAPPED, IR_OP_FLE},
   [SpvOpFUnordLessThanEqual] = {read_float_comparison, CODE | RULE_NEGATED | RULE_SWAPPED, IR_OP_FLT},
   [SpvOpFUnordGreaterThan] = {read_float_comparison, CODE | RULE_NEGATED, IR_OP_FLE},
   [SpvOpFUnordGreaterThanEqual] = {read_float_comparison, CODE | RULE_NEGATED, IR_OP_FLT},
   [SpvOpFOrdNotEqual] = {read_less_or_greater, CODE},
   [SpvOpLessOrGreater] = {read_less_or_greater, CODE},
   [SpvOpFUnordEqual] = {read_less_or_greater, CODE | RULE_NEGATED},
   [SpvOpOrdered] = {read_ordered, CODE},
   [SpvOpUnordered] = {read_ordered, CODE | RULE_NEGATED},
   [SpvOpIsNan] = {read_float_class, CODE},
   [SpvOpIsInf] = {read_float_class, CODE},
   [SpvOpIsFinite] = {read_float_class, CODE},
   [SpvOpIsNormal] = {read_float_class, CODE},
   [SpvOpSignBitSet] = {read_float_class, CODE},

   [SpvOpUConvert] = {read_conversion, FOLDS, IR_OP_ZEXT},
   [SpvOpSConvert] = {read_conversion, FOLDS | RULE_SIGNED | RULE_SIGNED_RESULT, IR_OP_SEXT},
   [SpvOpSatConvertSToU] = {read_conversion, CODE | RULE_SATURATED | RULE_SIGNED, IR_OP_SEXT},
   [SpvOpSatConvertUToS] = {read_conversion, CODE | RULE_SATURATED | RULE_SIGNED_RESULT, IR_OP_ZEXT},
   [SpvOpFConvert] = {read_conversion, FOLDS, IR_OP_FCONVERT},
   [SpvOpConvertFToU] = {read_conversion, FOLDS, IR_OP_FLOAT_TO_U},
   [SpvOpConvertFToS] = {read_conversion, FOLDS | RULE_SIGNED_RESULT, IR_OP_FLOAT_TO_S},
   [SpvOpConvertUToF] = {read_conversion, FOLDS, IR_OP_U_TO_FLOAT},
   [SpvOpConvertSToF] = {read_conversion, FOLDS | RULE_SIGNED, IR_OP_S_TO_FLOAT},
   [SpvOpConvertPtrToU] = {read_pointer_to_integer, FOLDS},
   [SpvOpConvertUToPtr] = {read_integer_to_pointer, FOLDS},
   [SpvOpPtrCastToGeneric] = {read_generic_cast, FOLDS},
   [SpvOpGenericCastToPtr] = {read_generic_cast, FOLDS | RULE_SWAPPED},
   [SpvOpGenericCastToPtrExplicit] = {read_checked_cast, CODE | RULE_SWAPPED},
   [SpvOpGenericPtrMemSemantics] = {read_pointer_semantics, CODE},
   [SpvOpBitcast] = {read_bitcast, FOLDS},

   [SpvOpCopyObject] = {read_copy, CODE},
   [SpvOpCopyLogical] = {read_logical_copy, CODE},
   [SpvOpSelect] = {read_select, FOLDS},
   [SpvOpCompositeConstruct] = {read_construct, CODE},
   [SpvOpCompositeExtract] = {read_extract, FOLDS},
   [SpvOpCompositeInsert] = {read_insert, FOLDS},
   [SpvOpVectorShuffle] = {read_shuffle, FOLDS},
   [SpvOpVectorExtractDynamic] = {read_dynamic_extract, CODE},
   [SpvOpVectorInsertDynamic] = {read_dynamic_insert, CODE},

   [SpvOpAccessChain] = {read_access_chain, FOLDS},
   [SpvOpInBoundsAccessChain] = {read_access_chain, FOLDS | RULE_IN_BOUNDS},
   [SpvOpPtrAccessChain] = {read_access_chain, FOLDS | RULE_ELEMENT},
   [SpvOpInBoundsPtrAccessChain] = {read_access_chain, FOLDS | RULE_ELEMENT | RULE_IN_BOUNDS},
   [SpvOpPtrDiff] = {read_pointer_difference, CODE},
   [SpvOpSizeOf] = {read_size_of, DECLARATION | CODE},
   [SpvOpLoad] = {read_load, CODE},
   [SpvOpStore] = {read_store, CODE},
   [SpvOpCopyMemory] = {read_memory_copy, CODE},
   [SpvOpCopyMemorySized] = {read_memory_copy, CODE},

   [SpvOpAtomicLoad] = {read_atomic, CODE, IR_ATOMIC_LOAD},
   [SpvOpAtomicStore] = {read_atomic, CODE, IR_ATOMIC_STORE},
   [SpvOpAtomicExchange] = {read_atomic, CODE, IR_ATOMIC_EXCHANGE},
   [SpvOpAtomicCompareExchange] = {read_atomic, CODE, IR_ATOMIC_COMPARE_EXCHANGE},
   [SpvOpAtomicCompareExchangeWeak] = {read_atomic, CODE, IR_ATOMIC_COMPARE_EXCHANGE},
   [SpvOpAtomicIIncrement] = {read_atomic, CODE, IR_ATOMIC_ADD},
   [SpvOpAtomicIDecrement] = {read_atomic, CODE | RULE_NEGATED, IR_ATOMIC_ADD},
   [SpvOpAtomicIAdd] = {read_atomic, CODE, IR_ATOMIC_ADD},
   [SpvOpAtomicISub] = {read_atomic, CODE | RULE_NEGATED, IR_ATOMIC_ADD},
   [SpvOpAtomicSMin] = {read_atomic, CODE, IR_ATOMIC_SMIN},
   [SpvOpAtomicUMin] = {read_atomic, CODE, IR_ATOMIC_UMIN},
   [SpvOpAtomicSMax] = {read_atomic, CODE, IR_ATOMIC_SMAX},
   [SpvOpAtomicUMax] = {read_atomic, CODE, IR_ATOMIC_UMAX},
   [SpvOpAtomicAnd] = {read_atomic, CODE, IR_ATOMIC_AND},
   [SpvOpAtomicOr] = {read_atomic, CODE, IR_ATOMIC_OR},
   [SpvOpAtomicXor] = {read_atomic, CODE, IR_ATOMIC_XOR},
   [SpvOpAtomicFlagTestAndSet] = {read_atomic_flag, CODE, IR_ATOMIC_EXCHANGE},
   [SpvOpAtomicFlagClear] = {read_atomic_flag, CODE, IR_ATOMIC_STORE},
   [SpvOpControlBarrier] = {read_control_barrier, CODE},
   [SpvOpMemoryBarrier] = {read_memory_barrier, CODE},
   [SpvOpGroupAsyncCopy] = {read_group_copy, CODE},
   [SpvOpGroupWaitEvents] = {read_group_wait, CODE},

   [SpvOpGroupIAdd] = {read_integer_scan, CODE, IR_OP_ADD},
   [SpvOpGroupUMin] = {read_integer_scan, CODE, IR_OP_UMIN},
   [SpvOpGroupSMin] = {read_integer_scan, CODE, IR_OP_SMIN},
   [SpvOpGroupUMax] = {read_integer_scan, CODE, IR_OP_UMAX},
   [SpvOpGroupSMax] = {read_integer_scan, CODE, IR_OP_SMAX},
   [SpvOpGroupFAdd] = {read_float_scan, CODE, IR_OP_FADD},
   [SpvOpGroupFMin] = {read_float_scan, CODE, IR_OP_FMIN},
   [SpvOpGroupFMax] = {read_float_scan, CODE, IR_OP_FMAX},
   [SpvOpGroupAny] = {read_vote, CODE, IR_OP_OR},
   [SpvOpGroupAll] = {read_vote, CODE, IR_OP_AND},
   [SpvOpGroupBroadcast] = {read_broadcast, CODE},

   [SpvOpGroupNonUniformIAdd] = {read_integer_scan, LANES, IR_OP_ADD},
   [SpvOpGroupNonUniformIMul] = {read_integer_scan, LANES, IR_OP_MUL},
   [SpvOpGroupNonUniformUMin] = {read_integer_scan, LANES, IR_OP_UMIN},
   [SpvOpGroupNonUniformSMin] = {read_integer_scan, LANES, IR_OP_SMIN},
   [SpvOpGroupNonUniformUMax] = {read_integer_scan, LANES, IR_OP_UMAX},
   [SpvOpGroupNonUniformSMax] = {read_integer_scan, LANES, IR_OP_SMAX},
   [SpvOpGroupNonUniformBitwiseAnd] = {read_integer_scan, LANES, IR_OP_AND},
   [SpvOpGroupNonUniformBitwiseOr] = {read_integer_scan, LANES, IR_OP_OR},
   [SpvOpGroupNonUniformBitwiseXor] = {read_integer_scan, LANES, IR_OP_XOR},
   [SpvOpGroupNonUniformFAdd] = {read_float_scan, LANES, IR_OP_FADD},
   [SpvOpGroupNonUniformFMul] = {read_float_scan, LANES, IR_OP_FMUL},
   [SpvOpGroupNonUniformFMin] = {read_float_scan, LANES, IR_OP_FMIN},
   [SpvOpGroupNonUniformFMax] = {read_float_scan, LANES, IR_OP_FMAX},
   [SpvOpGroupNonUniformLogicalAnd] = {read_logical_scan, LANES, IR_OP_AND},
   [SpvOpGroupNonUniformLogicalOr] = {read_logical_scan, LANES, IR_OP_OR},
   [SpvOpGroupNonUniformLogicalXor] = {read_logical_scan, LANES, IR_OP_XOR},
   [SpvOpGroupNonUniformAny] = {read_vote, LANES, IR_OP_OR},
   [SpvOpGroupNonUniformAll] = {read_vote, LANES, IR_OP_AND},
   [SpvOpGroupNonUniformAllEqual] = {read_all_equal, LANES},
   [SpvOpGroupNonUniformElect] = {read_election, LANES},
   [SpvOpGroupNonUniformBroadcast] = {read_broadcast, LANES},
   [SpvOpGroupNonUniformBroadcastFirst] = {read_first_broadcast, LANES},
   [SpvOpGroupNonUniformShuffle] = {read_subgroup_shuffle, LANES},
   [SpvOpGroupNonUniformShuffleXor] = {read_subgroup_shuffle, LANES, IR_OP_XOR},
   [SpvOpGroupNonUniformShuffleUp] = {read_subgroup_shuffle, LANES, IR_OP_SUB},
   [SpvOpGroupNonUniformShuffleDown] = {read_subgroup_shuffle, LANES, IR_OP_ADD},
   [SpvOpGroupNonUniformBallot] = {read_ballot, LANES},
   [SpvOpGroupNonUniformInverseBallot] = {read_ballot_bit, LANES},
   [SpvOpGroupNonUniformBallotBitExtract] = {read_ballot_bit, LANES},
   [SpvOpGroupNonUniformBallotBitCount] = {read_ballot_count, LANES},
   [SpvOpGroupNonUniformBallotFindLSB] = {read_ballot_search, LANES, IR_OP_CTZ},
   [SpvOpGroupNonUniformBallotFindMSB] = {read_ballot_search, LANES, IR_OP_CLZ},

   [SpvOpSampledImage] = {read_sampled_image, CODE},
   [SpvOpImage] = {read_image_of_sampled, CODE},
   [SpvOpImageSampleExplicitLod] = {read_texel_read, CODE, TYPE_SAMPLED_IMAGE},
   [SpvOpImageRead] = {read_texel_read, CODE, TYPE_IMAGE},
   [SpvOpImageFetch] = {read_texel_read, CODE, TYPE_IMAGE},
   [SpvOpImageWrite] = {read_texel_write, CODE},
   [SpvOpImageQuerySize] = {read_image_size, CODE},
   [SpvOpImageQuerySizeLod] = {read_image_size, CODE},
   [SpvOpImageQueryFormat] = {read_image_format, CODE},
   [SpvOpImageQueryOrder] = {read_image_format, CODE},
};

/* Extensions have opcodes in the thousands. */
static const struct {
   SpvOp opcode;
   struct rule rule;
} extension_rules[] = {
   {SpvOpAssumeTrueKHR, {read_nothing, CODE}},
   {SpvOpExpectKHR, {read_copy, CODE}},
   {SpvOpDecorateString, {read_nothing, DECLARATION}},
   {SpvOpMemberDecorateString, {read_nothing, DECLARATION}},
   {SpvOpAtomicFAddEXT, {read_atomic, CODE, IR_ATOMIC_FADD}},
   {SpvOpAtomicFMinEXT, {read_atomic, CODE, IR_ATOMIC_FMIN}},
   {SpvOpAtomicFMaxEXT, {read_atomic, CODE, IR_ATOMIC_FMAX}},

   /* The first vector is signed if the result is. */
   {SpvOpUDot, {read_integer_dot, CODE}},
   {SpvOpSUDot, {read_integer_dot, CODE | RULE_SIGNED_RESULT}},
   {SpvOpSDot, {read_integer_dot, CODE | RULE_SIGNED_RESULT | RULE_SIGNED}},
   {SpvOpUDotAccSat, {read_integer_dot, CODE | RULE_SATURATED}},
   {SpvOpSUDotAccSat, {read_integer_dot, CODE | RULE_SATURATED | RULE_SIGNED_RESULT}},
   {SpvOpSDotAccSat, {read_integer_dot, CODE | RULE_SATURATED | RULE_SIGNED_RESULT | RULE_SIGNED}},

   {SpvOpGroupNonUniformRotateKHR, {read_rotation, LANES, IR_OP_ADD}},
   {SpvOpSubgroupShuffleINTEL, {read_intel_shuffle, CODE}},
   {SpvOpSubgroupShuffleXorINTEL, {read_intel_shuffle, CODE, IR_OP_XOR}},
   {SpvOpSubgroupShuffleUpINTEL, {read_intel_shift, CODE, IR_OP_SUB}},
   {SpvOpSubgroupShuffleDownINTEL, {read_intel_shift, CODE, IR_OP_ADD}},
   {SpvOpSubgroupBlockReadINTEL, {read_block_load, CODE}},
   {SpvOpSubgroupBlockWriteINTEL, {read_block_store, CODE}},
   {SpvOpSubgroupImageBlockReadINTEL, {read_image_block_load, CODE}},
   {SpvOpSubgroupImageBlockWriteINTEL, {read_image_block_store, CODE}},
};

const struct rule *
instruction_rule(uint32_t opcode)
{
   if (opcode < ARRAY_LENGTH(core_rules))
      return core_rules[opcode].read ? &core_rules[opcode] : NULL;

   for (size_t i = 0; i < ARRAY_LENGTH(extension_rules); i++) {
      if (extension_rules[i].opcode == opcode)
         return &extension_rules[i].rule;
   }
   return NULL;
}

void
instruction_read(struct reader *reader, uint32_t offset, unsigned place)
{
   reader_enter(reader, offset);
   const struct instruction *instruction = &reader->instruction;
   struct id *result = instruction->result;
   struct type *type = instruction->type;

   if (!reader_rule_has(reader, place))
      reader_fail(reader, "may not stand %s",
                  place == RULE_IN_MODULE  ? "outside a function"
                  : place == RULE_IN_BLOCK ? "inside a block"
                                           : "outside a block");
   if (type)
      reader->builder.float_flags = float_flags(reader, result->decorations);
   instruction->rule->read(reader);

   /* Only now, so that an instruction cannot use its own result. */
   if (type && result->kind == ID_UNREAD) {
      result->kind = result->leaves ? ID_VALUE : ID_IGNORED;
      result->type = type;
      result->block = reader->block;
   }
}
