/* Which extensions and OpenCL C features the platform and each device offer. */
#pragma once

#include "icd/opencl.h"
#include "runtime/device.h"

#define MAX_EXTENSIONS 80

/* Both forms in which OpenCL lists names. All zeros is an empty list. */
struct extension_list {
   cl_name_version items[MAX_EXTENSIONS];
   cl_uint count;
   char names[MAX_EXTENSIONS * CL_NAME_VERSION_MAX_NAME_SIZE]; /* Separated by spaces. */
};

bool extension_list_has(const struct extension_list *list, const char *name);

/* Each adds to the list. The platform has the extensions that every device has. */
void extensions_of_platform(struct extension_list *list);
void extensions_of_device(struct extension_list *list, const struct runtime_device_info *info);
void extensions_of_language(struct extension_list *list, const struct runtime_device_info *info);
