/* The OpenCL headers, with every entry point declared, the deprecated ones too.
 *
 * Entry points are defined under their own names, so that the compiler checks them against these headers.
 * They stay hidden: the loader reaches them through the dispatch table.
 */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <CL/cl_icd.h>

/* Marks the three functions that a loader finds by name. */
#define EXPORTED __attribute__((visibility("default")))

extern const cl_icd_dispatch dispatch_table;
