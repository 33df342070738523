/* OpenCL's image formats in Vulkan's terms. */
#pragma once

#include "runtime/image.h"

#include <vulkan/vulkan.h>

struct format {
   VkFormat vulkan; /* Undefined for a format that Clinker does not know. */
   VkComponentMapping swizzle;
   uint32_t mode; /* See compiler/image.h. */
};

struct format format_translate(struct runtime_image_format format);
