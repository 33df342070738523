/* The shader deals with everything about a sampler but its addressing, its filter and its border. */
#include "runtime/sampler.h"

#include "runtime/device_private.h"

static const VkSamplerAddressMode address_modes[COMPILER_ADDRESS_MASK + 1] = {
   [COMPILER_ADDRESS_CLAMP_TO_EDGE] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
   [COMPILER_ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
   [COMPILER_ADDRESS_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
   [COMPILER_ADDRESS_MIRRORED_REPEAT] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
};

static VkResult
create_sampler(struct runtime_device *device, uint32_t mode)
{
   VkSamplerAddressMode addressing = address_modes[mode & COMPILER_ADDRESS_MASK];
   VkFilter filter = mode & COMPILER_SAMPLER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
   VkSamplerCreateInfo info = {
      VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = filter,
      .minFilter = filter,
      .addressModeU = addressing,
      .addressModeV = addressing,
      .addressModeW = addressing,
      .borderColor = mode & COMPILER_IMAGE_OPAQUE_BORDER ? VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK
                                                         : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
   };
   return vkCreateSampler(device->handle, &info, NULL, &device->samplers[mode]);
}

enum runtime_status
sampler_describe(struct runtime_device *device, uint32_t mode, struct descriptor *descriptor)
{
   static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
   pthread_mutex_lock(&lock);
   VkResult result = device->samplers[mode] ? VK_SUCCESS : create_sampler(device, mode);
   descriptor->image.sampler = device->samplers[mode];
   pthread_mutex_unlock(&lock);
   return status_of(result);
}
