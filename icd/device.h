/* A device. It is immutable and lives as long as the process. */
#pragma once

#include "icd/extensions.h"
#include "icd/object.h"
#include "icd/query.h"
#include "runtime/device.h"

#define DEVICE_QUEUE_PROPERTIES (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

struct _cl_device_id {
   struct object object;
   struct runtime_device *runtime;
   const struct runtime_device_info *info;
   cl_device_type type;
   uint32_t buffer_alignment; /* Bytes; the same on every device. */
   uint32_t features;         /* The enum compiler_feature that applications are offered. */
   char driver_version[96];
   struct extension_list extensions, language_features;
};

static inline bool
device_has(cl_device_id device, enum compiler_feature feature)
{
   return device->features & feature;
}

/* Doubles in software have no atomics, which add and compare with the device's own instructions. */
static inline bool
device_has_double_atomics(cl_device_id device)
{
   return device->info->target.features & COMPILER_FEATURE_FP64 &&
          device_has(device, COMPILER_FEATURE_INT64_ATOMICS);
}

void device_add_language_features(cl_device_id device, struct extension_list *list);

/* Whether the device lists an extension or an OpenCL C feature. */
bool device_offers(cl_device_id device, const char *name);

/* The part of clGetDeviceInfo that is about optional features. */
cl_int device_describe_features(cl_device_id device, struct query query);

void device_init(cl_device_id device, struct runtime_device *runtime, uint32_t buffer_alignment);

/* Devices without repeats, in the order in which they were added. */
struct device_set {
   cl_uint count;
   cl_device_id items[RUNTIME_MAX_DEVICES];
};

/* Returns the device's place, or -1. */
static inline int
device_set_find(const struct device_set *set, cl_device_id device)
{
   for (cl_uint i = 0; i < set->count; i++) {
      if (set->items[i] == device)
         return (int)i;
   }
   return -1;
}

/* Fills `set` from an application's list. With `within`, the devices must be among those, and a null list
 * means all of them. */
cl_int device_set_init(cl_context context, struct device_set *set, const struct device_set *within,
                       cl_uint count, const cl_device_id *devices);
