/* The Vulkan side of a device, for the rest of the runtime. */
#pragma once

#include "runtime/grid.h"
#include "runtime/stream.h"
#include "util/text.h"

struct device_features {
   VkPhysicalDeviceFeatures2 core;
   VkPhysicalDeviceVulkan11Features vulkan11;
   VkPhysicalDeviceVulkan12Features vulkan12;
   VkPhysicalDeviceSubgroupSizeControlFeaturesEXT size_control;
   VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float;
};

enum device_extension {
   EXTENSION_IMPORT,
   EXTENSION_SIZE_CONTROL,
   EXTENSION_ATOMIC_FLOAT,
   EXTENSION_COUNT,
};

struct runtime_device {
   /* Constant once the device is offered. */
   struct runtime_device_info info;
   VkPhysicalDevice physical;
   VkPhysicalDeviceProperties properties;
   VkPhysicalDeviceMemoryProperties memory;
   struct device_features features;         /* Those to enable. */
   const char *extensions[EXTENSION_COUNT]; /* Null where absent. */
   struct grid_limits grid;
   uint32_t queue_family;
   uint32_t timestamp_bits;
   uint64_t tick_length;      /* Nanoseconds, with 32 bits of fraction. */
   uint64_t import_alignment; /* 0 where host memory cannot be imported. */
   bool prefers_binding, sets_subgroup_size;

   /* Set when it is opened. */
   VkDevice handle;
   PFN_vkGetMemoryHostPointerPropertiesEXT get_host_pointer_properties;
   struct heap heaps[2];
   struct heap *buffer_heap, *staging_heap, *texture_heap;
   struct allocation *placeholder; /* Is bound for a null argument. */
   struct stream stream;
   VkSampler samplers[2 * COMPILER_SAMPLER_LINEAR]; /* Made on first use. */

   /* The scheduler's, under its lock. */
   struct list link;
   struct list pending;    /* Commands that wait for a serial, in its order. */
   uint64_t watched;       /* Up to this serial, progress cannot wait until the application asks. */
   uint64_t opaque_serial; /* The last work that may touch memory other than the objects that it names. */
   bool flush_wanted;
   bool has_watcher;
   pthread_cond_t wake_watcher;
};

/* Without its extension, a structure stays out of the chain and keeps its zeros. */
static inline void
chain_if(const char *extension, void *chain, void *structure)
{
   VkBaseOutStructure *head = chain, *link = structure;
   if (extension) {
      link->pNext = head->pNext;
      head->pNext = link;
   }
}

/* Picks the extensions and features to enable. If one that is needed is missing, appends that instead. */
bool device_choose_features(struct runtime_device *device, struct text *reason);

/* Fills in all that is constant, except what a probe finds. If the device is unfit, appends why instead. */
bool device_describe(struct runtime_device *device, VkPhysicalDevice physical, struct text *reason);

/* Adds the features that only running code reveals. If the device is unfit, appends why instead. */
bool device_probe(struct runtime_device *device, struct text *reason);

/* The first of the `allowed` types with the properties, or VK_MAX_MEMORY_TYPES. */
uint32_t device_memory_type(const struct runtime_device *device, uint32_t allowed,
                            VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred);

#define MAPPABLE_MEMORY (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

enum runtime_status status_of(VkResult result);
