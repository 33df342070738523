/* The extensions and OpenCL C features of the platform and of a device, in the forms that OpenCL lists them
 * in. */
#pragma once

#include "compiler/extensions.h"
#include "icd/opencl.h"

/* All zeros is an empty list. */
struct extension_list {
   cl_name_version items[COMPILER_MAX_EXTENSIONS];
   cl_uint count;
   char names[COMPILER_MAX_EXTENSIONS * CL_NAME_VERSION_MAX_NAME_SIZE]; /* Separated by spaces. */
};

enum extension_kind {
   EXTENSION_OF_API,
   EXTENSION_OF_LANGUAGE, /* An OpenCL C feature. */
};

/* Adds those of a kind that need no more than `features`, a set of enum compiler_feature. */
void extension_list_add(struct extension_list *list, enum extension_kind kind, uint32_t features);

bool extension_list_has(const struct extension_list *list, const char *name);
