/* A context: a set of open devices, and where error messages go. Immutable once made. */
#pragma once

#include "icd/device.h"

typedef void notify_function(const char *message, const void *details, size_t details_size, void *data);

struct _cl_context {
   struct object object;
   struct device_set devices;
   struct runtime_device *runtime_devices[RUNTIME_MAX_DEVICES];

   notify_function *notify; /* May be null. */
   void *notify_data;

   cl_context_properties properties[2 * 2 + 1]; /* As given: each of two names once at most, and a zero. */
   size_t property_count;
};
