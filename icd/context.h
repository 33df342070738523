/* A context: a set of open devices, and where error messages go. Only its map of addresses changes. */
#pragma once

#include "icd/addresses.h"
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

   struct address_map addresses;
};

/* Each checks that all of the context's devices have the feature. */
cl_int context_check_shares_memory(cl_context context);
cl_int context_check_has_addresses(cl_context context);

static inline struct location
context_find_shared(cl_context context, const void *pointer)
{
   return address_map_find(&context->addresses, SHARED_SPACE, (uintptr_t)pointer);
}
