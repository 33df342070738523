/* What the compiler knows about a device. Plain data without padding, so that it can be hashed. */
#pragma once

#include <stdint.h>

/* Every target has 8-, 16- and 64-bit integers, and 8- and 16-bit access to storage buffers. */
enum compiler_feature {
   COMPILER_FEATURE_DEVICE_ADDRESSES = 1 << 0,
   COMPILER_FEATURE_FP16 = 1 << 1, /* Arithmetic; half values can be loaded and stored without it. */
   COMPILER_FEATURE_FP64 = 1 << 2,

   /* The SignedZeroInfNanPreserve, RoundingModeRTE and DenormPreserve execution modes, at every width. */
   COMPILER_FEATURE_PRESERVE_SPECIALS = 1 << 3,
   COMPILER_FEATURE_ROUND_TO_EVEN = 1 << 4,
   COMPILER_FEATURE_PRESERVE_DENORMALS = 1 << 5,

   /* What Vulkan does not promise, and a probe has seen. */
   COMPILER_FEATURE_FUSED_FMA = 1 << 6,      /* `Fma` rounds once. */
   COMPILER_FEATURE_EXACT_DIVISION = 1 << 7, /* Float division and square root are correctly rounded. */
   COMPILER_FEATURE_FP32_DENORMALS = 1 << 8, /* Float arithmetic keeps denormals. */
   COMPILER_FEATURE_FP64_DENORMALS = 1 << 9,

   COMPILER_FEATURE_IMAGES = 1 << 10,            /* Storage images can be written without a format. */
   COMPILER_FEATURE_READ_WRITE_IMAGES = 1 << 11, /* And read without one. */

   COMPILER_FEATURE_INT64_ATOMICS = 1 << 12,       /* In buffers and in local memory. */
   COMPILER_FEATURE_FLOAT_ATOMIC_ADD = 1 << 13,    /* On floats in buffers. */
   COMPILER_FEATURE_EXACT_FP64_DIVISION = 1 << 14, /* Probed, as for floats. */

   /* The basic, ballot and shuffle operations; and a one-dimensional group fills its sub-groups in order. */
   COMPILER_FEATURE_SUBGROUPS = 1 << 15,
   COMPILER_FEATURE_SUBGROUP_ARITHMETIC = 1 << 16,
   COMPILER_FEATURE_SUBGROUP_CLUSTERED = 1 << 17,
   COMPILER_FEATURE_SUBGROUP_EXTENDED_TYPES = 1 << 18,

   /* A fault: a load from an address may run although no lane is active. Sub-groups have at most 32 lanes. */
   COMPILER_FEATURE_IDLE_LOADS = 1 << 19,
};

struct compiler_target {
   uint32_t features;           /* enum compiler_feature */
   uint32_t push_constant_size; /* Bytes. */
   uint32_t storage_buffers;    /* How many one shader may bind. */

   /* For kernels that use sub-groups: the size that they get, and the set of sizes that they may require. */
   uint32_t subgroup_size, subgroup_sizes;
};
