/* Finds the devices to offer, and opens them on demand. */
#include "runtime/device_private.h"
#include "runtime/environment.h"
#include "runtime/host_state.h"
#include "runtime/texture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Devices that turn out unfit stay here too, since a probe has opened them. */
static struct runtime_device candidates[RUNTIME_MAX_DEVICES];
static struct runtime_device *offered[RUNTIME_MAX_DEVICES];
static uint32_t offered_count;
static VkInstance instance;

enum runtime_status
status_of(VkResult result)
{
   switch (result) {
   case VK_SUCCESS: return RUNTIME_SUCCESS;
   case VK_ERROR_OUT_OF_HOST_MEMORY: return RUNTIME_OUT_OF_HOST_MEMORY;
   case VK_ERROR_OUT_OF_DEVICE_MEMORY: return RUNTIME_OUT_OF_DEVICE_MEMORY;
   case VK_ERROR_DEVICE_LOST: return RUNTIME_DEVICE_LOST;
   default: return RUNTIME_OUT_OF_RESOURCES;
   }
}

uint32_t
device_memory_type(const struct runtime_device *device, uint32_t allowed, VkMemoryPropertyFlags required,
                   VkMemoryPropertyFlags preferred)
{
   uint32_t adequate = VK_MAX_MEMORY_TYPES;
   for (uint32_t i = 0; i < device->memory.memoryTypeCount; i++) {
      VkMemoryPropertyFlags missing = ~device->memory.memoryTypes[i].propertyFlags;
      if (!(allowed >> i & 1) || (missing & required))
         continue;
      if (!(missing & preferred))
         return i;
      adequate = MIN(adequate, i);
   }
   return adequate;
}

static VkResult
create_handle(struct runtime_device *device)
{
   const float priority = 0.5f;
   const char *extensions[EXTENSION_COUNT];
   VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                    .queueFamilyIndex = device->queue_family, .queueCount = 1,
                                    .pQueuePriorities = &priority};
   VkDeviceCreateInfo info = {
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &device->features.core,       .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,          .ppEnabledExtensionNames = extensions,
   };
   for (int i = 0; i < EXTENSION_COUNT; i++) {
      if (device->extensions[i])
         extensions[info.enabledExtensionCount++] = device->extensions[i];
   }
   fenv_t host = host_state_enter();
   VkResult result = vkCreateDevice(device->physical, &info, NULL, &device->handle);
   host_state_leave(&host);
   return result;
}

/* Vulkan promises a mappable memory type for buffers, and a device-local one for buffers and for images. */
static void
create_heaps(struct runtime_device *device)
{
   const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
   bool unified = device->info.unified_memory;
   uint32_t mappable = device_memory_type(device, UINT32_MAX, MAPPABLE_MEMORY | (unified ? local : 0),
                                          VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
   heap_init(&device->heaps[0], device, mappable, true);
   heap_init(&device->heaps[1], device, device_memory_type(device, texture_memory_types(device), local, 0),
             false);
   device->staging_heap = &device->heaps[0];
   device->buffer_heap = &device->heaps[!unified];
   device->texture_heap = &device->heaps[1];
}

/* A later call takes up where one that failed left off. */
static enum runtime_status
open_device(struct runtime_device *device)
{
   if (!device->handle) {
      VkResult result = create_handle(device);
      if (result != VK_SUCCESS)
         return status_of(result);
      device->get_host_pointer_properties = (PFN_vkGetMemoryHostPointerPropertiesEXT)vkGetDeviceProcAddr(
         device->handle, "vkGetMemoryHostPointerPropertiesEXT");
      create_heaps(device);
   }
   enum runtime_status status =
      device->stream.timeline ? RUNTIME_SUCCESS : stream_init(&device->stream, device);
   if (status == RUNTIME_SUCCESS && !device->placeholder)
      status = heap_allocate(device->buffer_heap, HEAP_ALIGNMENT, &device->placeholder);
   return status;
}

enum runtime_status
runtime_device_open(struct runtime_device *device)
{
   static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
   pthread_mutex_lock(&lock);
   enum runtime_status status = open_device(device);
   pthread_mutex_unlock(&lock);
   return status;
}

static bool
is_selected(const struct runtime_device_info *info, struct text *reason)
{
   const char *wanted = environment_get()->device;
   if (!wanted || strcasestr(info->name, wanted) || strcasestr(info->driver, wanted))
      return true;
   text_printf(reason, "it does not match CLINKER_DEVICE=%s", wanted);
   return false;
}

static void
consider(struct runtime_device *device, VkPhysicalDevice physical, struct text *refusals)
{
   struct text reason = {0};
   if (device_describe(device, physical, &reason) && is_selected(&device->info, &reason) &&
       device_probe(device, &reason))
      offered[offered_count++] = device;
   else
      text_printf(refusals, "clinker: cannot use %s: %s\n", device->info.name, text_string(&reason));
   text_finish(&reason);
}

static uint32_t
list_physical_devices(VkPhysicalDevice physical[RUNTIME_MAX_DEVICES])
{
   VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Clinker",
                                    .apiVersion = VK_API_VERSION_1_2};
   VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
   uint32_t count = RUNTIME_MAX_DEVICES;
   if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS ||
       vkEnumeratePhysicalDevices(instance, &count, physical) < VK_SUCCESS)
      return 0;
   return count;
}

static void
consider_all(const VkPhysicalDevice *physical, uint32_t count, bool software, struct text *refusals)
{
   for (uint32_t i = 0; i < count; i++) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(physical[i], &properties);
      if ((properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) == software)
         consider(&candidates[i], physical[i], refusals);
   }
}

static void
find_devices(void)
{
   fenv_t host = host_state_enter();
   VkPhysicalDevice physical[RUNTIME_MAX_DEVICES];
   uint32_t count = list_physical_devices(physical);

   struct text refusals = {0};
   consider_all(physical, count, false, &refusals);
   if (!offered_count || environment_get()->device)
      consider_all(physical, count, true, &refusals);
   if (!offered_count)
      fputs(text_string(&refusals), stderr);
   text_finish(&refusals);
   host_state_leave(&host);
}

uint32_t
runtime_device_count(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, find_devices);
   return offered_count;
}

struct runtime_device *
runtime_device_get(uint32_t index)
{
   return index < runtime_device_count() ? offered[index] : NULL;
}

const struct runtime_device_info *
runtime_device_info(const struct runtime_device *device)
{
   return &device->info;
}
