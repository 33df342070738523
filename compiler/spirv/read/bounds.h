/* What the reader refuses as too large. Below these limits its time and memory are linear in the module. */
#pragma once

#include <stdint.h>

#define SPIRV_MAX_MODULE_SIZE (256u << 20)
#define SPIRV_MAX_ID_BOUND (1u << 23)
#define SPIRV_MAX_LINKAGE_NAME 8192u
#define SPIRV_MAX_TYPE_DEPTH 256u /* Bounds each recursion over a type or a constant. */
#define SPIRV_MAX_TYPE_SIZE (UINT64_C(1) << 44)
#define SPIRV_MAX_LEAVES 65536u            /* Scalars in one value; memory may hold larger aggregates. */
#define SPIRV_MAX_OBJECT_SIZE (256u << 20) /* Of one variable, and of all of those at a module's scope. */
#define SPIRV_MAX_ALIGNMENT (1u << 16)     /* Of a variable. */

/* A few words can describe a huge aggregate, so the scalars that a module makes and uses are counted. */
#define SPIRV_BASE_BUDGET (1u << 22)
#define SPIRV_BUDGET_PER_WORD 32u
