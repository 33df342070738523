/* What Clinker needs of a Vulkan device, and what it uses where present. */
#include "runtime/device_private.h"
#include "runtime/environment.h"

#include <stdlib.h>
#include <string.h>

#define FEATURE(path) offsetof(struct device_features, path), #path

static const struct capability {
   size_t offset;
   const char *path;
   const char *needed_for; /* Null for an optional one. */
   uint32_t gives;         /* enum compiler_feature, if all rows that give it are present. */
} capabilities[] = {
   {FEATURE(vulkan12.timelineSemaphore), "events"},
   {FEATURE(vulkan12.shaderInt8), "char"},
   {FEATURE(core.features.shaderInt16), "short"},
   {FEATURE(core.features.shaderInt64), "long and size_t"},
   {FEATURE(vulkan12.storageBuffer8BitAccess), "char in buffers"},
   {FEATURE(vulkan11.storageBuffer16BitAccess), "short in buffers"},
   {FEATURE(vulkan12.bufferDeviceAddress), .gives = COMPILER_FEATURE_DEVICE_ADDRESSES},
   {FEATURE(vulkan12.shaderFloat16), .gives = COMPILER_FEATURE_FP16},
   {FEATURE(core.features.shaderFloat64), .gives = COMPILER_FEATURE_FP64},
   {FEATURE(core.features.shaderStorageImageWriteWithoutFormat), .gives = COMPILER_FEATURE_IMAGES},
   {FEATURE(core.features.shaderStorageImageReadWithoutFormat), .gives = COMPILER_FEATURE_READ_WRITE_IMAGES},
   {FEATURE(vulkan12.shaderBufferInt64Atomics), .gives = COMPILER_FEATURE_INT64_ATOMICS},
   {FEATURE(vulkan12.shaderSharedInt64Atomics), .gives = COMPILER_FEATURE_INT64_ATOMICS},
   {FEATURE(atomic_float.shaderBufferFloat32AtomicAdd), .gives = COMPILER_FEATURE_FLOAT_ATOMIC_ADD},
   {FEATURE(vulkan12.shaderSubgroupExtendedTypes), .gives = COMPILER_FEATURE_SUBGROUP_EXTENDED_TYPES},
   {FEATURE(size_control.subgroupSizeControl)},
};

static const char *const extension_names[EXTENSION_COUNT] = {
   [EXTENSION_IMPORT] = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME,
   [EXTENSION_SIZE_CONTROL] = VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME,
   [EXTENSION_ATOMIC_FLOAT] = VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME,
};

static void
find_extensions(struct runtime_device *device)
{
   uint32_t count = 0;
   vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL);
   VkExtensionProperties *present = calloc(count + 1, sizeof(*present));
   if (!present ||
       vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, present) != VK_SUCCESS)
      count = 0;
   for (uint32_t i = 0; i < count; i++) {
      for (int known = 0; known < EXTENSION_COUNT; known++) {
         if (strcmp(present[i].extensionName, extension_names[known]) == 0)
            device->extensions[known] = extension_names[known];
      }
   }
   free(present);
}

static void
chain_features(const struct runtime_device *device, struct device_features *features)
{
   *features = (struct device_features){
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features->vulkan11},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features->vulkan12},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
   };
   chain_if(device->extensions[EXTENSION_SIZE_CONTROL], &features->core, &features->size_control);
   chain_if(device->extensions[EXTENSION_ATOMIC_FLOAT], &features->core, &features->atomic_float);
}

static VkBool32 *
feature_flag(struct device_features *features, const struct capability *capability)
{
   return (VkBool32 *)((char *)features + capability->offset);
}

bool
device_choose_features(struct runtime_device *device, struct text *reason)
{
   struct device_features present;
   find_extensions(device);
   chain_features(device, &present);
   chain_features(device, &device->features);
   vkGetPhysicalDeviceFeatures2(device->physical, &present.core);
   if (environment_has(DEBUG_NO_ADDRESSES))
      present.vulkan12.bufferDeviceAddress = false;

   uint32_t missing = 0;
   for (const struct capability *row = capabilities; row < capabilities + ARRAY_LENGTH(capabilities); row++) {
      bool has = *feature_flag(&present, row);
      *feature_flag(&device->features, row) = has;
      *(has ? &device->info.target.features : &missing) |= row->gives;
      if (!has && row->needed_for) {
         text_printf(reason, "it lacks %s, needed for %s", strrchr(row->path, '.') + 1, row->needed_for);
         return false;
      }
   }
   device->info.target.features &= ~missing;
   return true;
}
