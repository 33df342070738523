/* The capabilities and extensions that the table of instructions adds up to. */
#include "compiler/spirv/read/support.h"

#include "compiler/spirv/read/grammar.h"

#include <assert.h>

#define DOUBLE_ATOMICS (COMPILER_FEATURE_FP64 | COMPILER_FEATURE_INT64_ATOMICS)

static const struct {
   SpvCapability capability;
   uint32_t needs; /* enum compiler_feature */
} capabilities[] = {
   {SpvCapabilityAddresses},
   {SpvCapabilityKernel},
   {SpvCapabilityLinkage},
   {SpvCapabilityInt8},
   {SpvCapabilityInt16},
   {SpvCapabilityInt64},
   {SpvCapabilityFloat16Buffer},
   {SpvCapabilityVector16},
   {SpvCapabilityGenericPointer},
   {SpvCapabilityGroups},
   {SpvCapabilityUniformDecoration},
   {SpvCapabilityExpectAssumeKHR},
   {SpvCapabilityBitInstructions},
   {SpvCapabilityDotProduct},
   {SpvCapabilityDotProductInput4x8Bit},
   {SpvCapabilityDotProductInput4x8BitPacked},
   {SpvCapabilityAtomicFloat32AddEXT},
   {SpvCapabilityAtomicFloat32MinMaxEXT},
   {SpvCapabilityAtomicFloat64AddEXT, DOUBLE_ATOMICS},
   {SpvCapabilityAtomicFloat64MinMaxEXT, DOUBLE_ATOMICS},
   {SpvCapabilityInt64Atomics, COMPILER_FEATURE_INT64_ATOMICS},
   {SpvCapabilityFloat16, COMPILER_FEATURE_FP16},
   {SpvCapabilityFloat64, COMPILER_FEATURE_FP64},
   {SpvCapabilityImageBasic, COMPILER_FEATURE_IMAGES},
   {SpvCapabilityImage1D, COMPILER_FEATURE_IMAGES},
   {SpvCapabilityImageBuffer, COMPILER_FEATURE_IMAGES},
   {SpvCapabilitySampled1D, COMPILER_FEATURE_IMAGES},
   {SpvCapabilitySampledBuffer, COMPILER_FEATURE_IMAGES},
   {SpvCapabilityLiteralSampler, COMPILER_FEATURE_IMAGES},
   {SpvCapabilityImageReadWrite, COMPILER_FEATURE_READ_WRITE_IMAGES},
   {SpvCapabilitySubgroupDispatch, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniform, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformVote, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformArithmetic, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformBallot, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformShuffle, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformShuffleRelative, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformClustered, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilityGroupNonUniformRotateKHR, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilitySubgroupShuffleINTEL, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilitySubgroupBufferBlockIOINTEL, COMPILER_FEATURE_SUBGROUPS},
   {SpvCapabilitySubgroupImageBlockIOINTEL, COMPILER_FEATURE_SUBGROUPS | COMPILER_FEATURE_IMAGES},
};

static const struct {
   const char *name;
   uint32_t needs; /* enum compiler_feature */
} extensions[] = {
   {"SPV_KHR_bit_instructions"},
   {"SPV_KHR_expect_assume"},
   {"SPV_KHR_integer_dot_product"},
   {"SPV_KHR_linkonce_odr"},
   {"SPV_KHR_no_integer_wrap_decoration"},
   {"SPV_EXT_shader_atomic_float_add"},
   {"SPV_EXT_shader_atomic_float_min_max"},
   {"SPV_KHR_subgroup_rotate", COMPILER_FEATURE_SUBGROUPS},
   {"SPV_INTEL_subgroups", COMPILER_FEATURE_SUBGROUPS},
};

static_assert(ARRAY_LENGTH(capabilities) <= SPIRV_SUPPORT_CAPACITY, "the capabilities must fit");

void
spirv_describe_support(uint32_t features, struct spirv_support *support)
{
   *support = (struct spirv_support){.instruction_set_count = 1, .instruction_sets = {"OpenCL.std"}};
   for (size_t i = 0; i < ARRAY_LENGTH(capabilities); i++) {
      if (!(capabilities[i].needs & ~features))
         support->capabilities[support->capability_count++] = capabilities[i].capability;
   }
   for (size_t i = 0; i < ARRAY_LENGTH(extensions); i++) {
      if (!(extensions[i].needs & ~features))
         support->extensions[support->extension_count++] = extensions[i].name;
   }
}
