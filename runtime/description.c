/* Turns a Vulkan device's properties into the limits that Clinker offers, and tunes it for particular
 * drivers. */
#include "runtime/device_private.h"
#include "runtime/environment.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

#define MIN_BUFFER_ALIGNMENT 128 /* sizeof(long16) */
#define MAX_BINDINGS 64

static const struct tuning {
   VkDriverId driver;
   bool prefers_binding;
   uint32_t group_size;
   uint32_t faults; /* enum compiler_feature */
} tunings[] = {
   /* 64-bit address arithmetic is emulated, which doubles the length of a streaming kernel. */
   {VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA, true, 128},
   /* Addresses need no descriptors, and larger groups spread the cost of handing one to a thread. */
   {VK_DRIVER_ID_MESA_LLVMPIPE, false, 1024, COMPILER_FEATURE_IDLE_LOADS},
   /* Any other: bindings are what graphics drivers are tuned for, and 128 fills two of the widest sub-groups.
    */
   {0, true, 128},
};

static const struct {
   VkSubgroupFeatureFlags operations;
   uint32_t gives;
} subgroup_operations[] = {
   {VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT,
    COMPILER_FEATURE_SUBGROUPS},
   {VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, COMPILER_FEATURE_SUBGROUP_ARITHMETIC},
   {VK_SUBGROUP_FEATURE_CLUSTERED_BIT, COMPILER_FEATURE_SUBGROUP_CLUSTERED},
};

static const char *const type_names[] = {
   [RUNTIME_DEVICE_GPU] = "gpu",
   [RUNTIME_DEVICE_CPU] = "cpu",
   [RUNTIME_DEVICE_ACCELERATOR] = "accelerator",
};

struct properties {
   VkPhysicalDeviceVulkan11Properties vulkan11;
   VkPhysicalDeviceVulkan12Properties vulkan12;
   VkPhysicalDeviceExternalMemoryHostPropertiesEXT import;
   VkPhysicalDeviceSubgroupSizeControlPropertiesEXT size_control;
};

static bool
choose_queue_family(struct runtime_device *device, struct text *reason)
{
   VkQueueFamilyProperties families[16];
   uint32_t count = ARRAY_LENGTH(families);
   vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
   for (uint32_t i = 0; i < count; i++) {
      if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
         device->queue_family = i;
         device->timestamp_bits = families[i].timestampValidBits;
         return true;
      }
   }
   text_printf(reason, "it has no compute queue");
   return false;
}

static void
query_properties(const struct runtime_device *device, struct properties *properties)
{
   *properties = (struct properties){
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &properties->vulkan12},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT},
   };
   VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &properties->vulkan11};
   chain_if(device->extensions[EXTENSION_IMPORT], &all, &properties->import);
   chain_if(device->extensions[EXTENSION_SIZE_CONTROL], &all, &properties->size_control);
   vkGetPhysicalDeviceProperties2(device->physical, &all);
}

static bool
is_software(const struct runtime_device *device)
{
   return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static enum runtime_device_type
reported_type(const struct runtime_device *device)
{
   const char *chosen = environment_get()->device_type;
   for (size_t i = 0; chosen && i < ARRAY_LENGTH(type_names); i++) {
      if (strcasecmp(chosen, type_names[i]) == 0)
         return i;
   }
   if (chosen)
      fprintf(stderr, "clinker: CLINKER_DEVICE_TYPE is \"%s\", not gpu, cpu or accelerator\n", chosen);
   return is_software(device) ? RUNTIME_DEVICE_CPU : RUNTIME_DEVICE_GPU;
}

static void
describe_identity(struct runtime_device *device, const struct properties *properties)
{
   struct runtime_device_info *info = &device->info;
   snprintf(info->driver, sizeof(info->driver), "%s %s", properties->vulkan12.driverName,
            properties->vulkan12.driverInfo);
   info->vendor_id = device->properties.vendorID;
   info->device_id = device->properties.deviceID;
   memcpy(info->device_uuid, properties->vulkan11.deviceUUID, VK_UUID_SIZE);
   memcpy(info->driver_uuid, properties->vulkan11.driverUUID, VK_UUID_SIZE);
   info->type = reported_type(device);
}

#define AT_EVERY_WIDTH(control)                                                                              \
   (controls->control##Float32 &&                                                                            \
    (controls->control##Float16 || !(target->features & COMPILER_FEATURE_FP16)) &&                           \
    (controls->control##Float64 || !(target->features & COMPILER_FEATURE_FP64)))

static void
describe_target(struct compiler_target *target, const VkPhysicalDeviceLimits *limits,
                const VkPhysicalDeviceVulkan12Properties *controls)
{
   if (AT_EVERY_WIDTH(shaderSignedZeroInfNanPreserve))
      target->features |= COMPILER_FEATURE_PRESERVE_SPECIALS;
   if (AT_EVERY_WIDTH(shaderRoundingModeRTE))
      target->features |= COMPILER_FEATURE_ROUND_TO_EVEN;
   if (AT_EVERY_WIDTH(shaderDenormPreserve))
      target->features |= COMPILER_FEATURE_PRESERVE_DENORMALS;
   target->push_constant_size = limits->maxPushConstantsSize;
   target->storage_buffers = MIN(
      MAX_BINDINGS, MIN(limits->maxPerStageDescriptorStorageBuffers, limits->maxDescriptorSetStorageBuffers));
}

static void
describe_execution(struct runtime_device *device, const struct properties *properties)
{
   const VkPhysicalDeviceLimits *limits = &device->properties.limits;
   const struct tuning *tuning = tunings;
   while (tuning->driver && tuning->driver != properties->vulkan12.driverID)
      tuning++;

   struct runtime_device_info *info = &device->info;
   cpu_set_t processors;
   bool counted = is_software(device) && sched_getaffinity(0, sizeof(processors), &processors) == 0;
   info->compute_units = counted ? CPU_COUNT(&processors) : 1;
   info->subgroup_size = MAX(properties->vulkan11.subgroupSize, 1);
   info->max_group_size = MIN(limits->maxComputeWorkGroupInvocations, COMPILER_MAX_GROUP_SIZE);
   info->local_memory_size = limits->maxComputeSharedMemorySize;
   info->dedicated_local_memory = !is_software(device);
   info->timer_resolution = device->timestamp_bits ? MAX(1, lroundf(limits->timestampPeriod)) : 1;
   device->tick_length = llround(ldexp(limits->timestampPeriod, 32));

   for (int i = 0; i < 3; i++) {
      info->max_local_size[i] = MIN(limits->maxComputeWorkGroupSize[i], info->max_group_size);
      device->grid.max_local_size[i] = info->max_local_size[i];
      device->grid.max_group_count[i] = limits->maxComputeWorkGroupCount[i];
   }
   device->grid.preferred_group_size =
      MIN(tuning->group_size, low_bits(bit_length(info->max_group_size) - 1) + 1);
   info->target.features |= tuning->faults;
   device->grid.subgroup_size = info->subgroup_size;
   device->grid.compute_units = info->compute_units;
   device->prefers_binding = !device->features.vulkan12.bufferDeviceAddress || environment_has(DEBUG_BOUND) ||
                             (tuning->prefers_binding && !environment_has(DEBUG_ADDRESSES));
}

static void
describe_subgroups(struct runtime_device *device, const struct properties *properties)
{
   struct runtime_device_info *info = &device->info;
   for (size_t i = 0; i < ARRAY_LENGTH(subgroup_operations); i++) {
      if (!(subgroup_operations[i].operations & ~properties->vulkan11.subgroupSupportedOperations))
         info->target.features |= subgroup_operations[i].gives;
   }
   info->target.subgroup_size = info->target.subgroup_sizes = info->subgroup_size;
   info->max_subgroup_count = divide_up(info->max_group_size, info->subgroup_size);

   const VkPhysicalDeviceSubgroupSizeControlPropertiesEXT *control = &properties->size_control;
   device->sets_subgroup_size = device->features.size_control.subgroupSizeControl &&
                                (control->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) &&
                                control->minSubgroupSize < control->maxSubgroupSize;
   if (device->sets_subgroup_size) {
      info->target.subgroup_sizes = 2 * control->maxSubgroupSize - control->minSubgroupSize;
      info->max_subgroup_count = control->maxComputeWorkgroupSubgroups;
   }
}

static void
describe_memory(struct runtime_device *device, const struct properties *properties)
{
   const VkPhysicalDeviceLimits *limits = &device->properties.limits;
   struct runtime_device_info *info = &device->info;
   vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);

   /* A discrete GPU may let the host map its memory, but reading it over the bus is far too slow. */
   info->unified_memory =
      (is_software(device) || device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) &&
      !environment_has(DEBUG_STAGING) &&
      device_memory_type(device, UINT32_MAX, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | MAPPABLE_MEMORY, 0) <
         VK_MAX_MEMORY_TYPES;
   uint32_t type = device_memory_type(device, UINT32_MAX, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0);
   info->memory_size = device->memory.memoryHeaps[device->memory.memoryTypes[type].heapIndex].size;

   /* The margin is for the padding that drivers add to a buffer. */
   const uint64_t margin = 1 << 20, gibibyte = 1 << 30;
   uint64_t largest = MIN(info->memory_size / 2, properties->vulkan11.maxMemoryAllocationSize - margin);
   if (!device->features.vulkan12.bufferDeviceAddress)
      largest = MIN(largest, limits->maxStorageBufferRange);
   info->max_allocation_size = largest / HEAP_ALIGNMENT * HEAP_ALIGNMENT;
   /* OpenCL promises allocations of a quarter of the memory, or of 1 GiB. */
   if (info->max_allocation_size < gibibyte)
      info->memory_size = MIN(info->memory_size, 4 * info->max_allocation_size);

   info->buffer_alignment = MAX(MIN_BUFFER_ALIGNMENT, MAX(limits->minStorageBufferOffsetAlignment,
                                                          limits->minTexelBufferOffsetAlignment));
   device->import_alignment = info->unified_memory ? properties->import.minImportedHostPointerAlignment : 0;
}

/* The counts are capped at what OpenCL asks for, since each argument takes a binding. */
static void
describe_images(struct runtime_device_info *info, const VkPhysicalDeviceLimits *limits)
{
   if (!(info->target.features & COMPILER_FEATURE_IMAGES)) {
      info->target.features &= ~COMPILER_FEATURE_READ_WRITE_IMAGES;
      return;
   }
   info->images = (struct runtime_image_limits){
      .size_2d = MIN(limits->maxImageDimension1D, limits->maxImageDimension2D),
      .size_3d = limits->maxImageDimension3D,
      .array_layers = limits->maxImageArrayLayers,
      .buffer_size = limits->maxTexelBufferElements,
      .read_arguments = MIN(limits->maxPerStageDescriptorSampledImages, 128),
      .write_arguments = MIN(limits->maxPerStageDescriptorStorageImages, 64),
      .samplers = 16,
   };
}

bool
device_describe(struct runtime_device *device, VkPhysicalDevice physical, struct text *reason)
{
   device->physical = physical;
   vkGetPhysicalDeviceProperties(physical, &device->properties);
   snprintf(device->info.name, sizeof(device->info.name), "%s", device->properties.deviceName);
   if (device->properties.apiVersion < VK_API_VERSION_1_2) {
      text_printf(reason, "it lacks Vulkan 1.2");
      return false;
   }
   if (!device_choose_features(device, reason) || !choose_queue_family(device, reason))
      return false;

   struct properties properties;
   query_properties(device, &properties);
   describe_identity(device, &properties);
   describe_target(&device->info.target, &device->properties.limits, &properties.vulkan12);
   describe_execution(device, &properties);
   describe_subgroups(device, &properties);
   describe_memory(device, &properties);
   describe_images(&device->info, &device->properties.limits);
   return true;
}
