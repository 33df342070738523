/* What the reader accepts for a target, in the terms of cl_khr_spirv_queries. */
#pragma once

#include "compiler/target.h"

#define SPIRV_SUPPORT_CAPACITY 64

/* The strings are static. */
struct spirv_support {
   uint32_t capability_count, extension_count, instruction_set_count;
   uint32_t capabilities[SPIRV_SUPPORT_CAPACITY];
   const char *extensions[SPIRV_SUPPORT_CAPACITY];
   const char *instruction_sets[SPIRV_SUPPORT_CAPACITY];
};

/* `features` is a set of enum compiler_feature: those that the device offers to applications. */
void spirv_describe_support(uint32_t features, struct spirv_support *support);
