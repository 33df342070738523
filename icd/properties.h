/* The lists of names and values that queues, samplers and buffers are made with, and give back when asked. */
#pragma once

#include "icd/error.h"

#define MAX_PROPERTIES 3

/* All zeros stands for a null list. */
struct properties {
   cl_properties items[2 * MAX_PROPERTIES + 1];
   size_t count; /* With the closing zero. */
};

/* Copies `list`, which may hold each of `names` once. Unused names are zero. `code` is the error for any
 * other. */
cl_int properties_init(cl_context context, struct properties *properties, const cl_properties *list,
                       const cl_properties names[MAX_PROPERTIES], cl_int code);

cl_properties properties_get(const struct properties *properties, cl_properties name,
                             cl_properties otherwise);
