/* A format is a channel order, which picks a column and a swizzle, and a channel type, which picks a row. */
#include "runtime/format.h"

#include "runtime/device_private.h"

#include <spirv/unified1/spirv.h>

enum column {
   COLUMN_NONE,
   COLUMN_R,
   COLUMN_RG,
   COLUMN_RGBA,
   COLUMN_BGRA,
   COLUMN_COUNT
};

#define R VK_COMPONENT_SWIZZLE_R
#define ZERO VK_COMPONENT_SWIZZLE_ZERO

/* Luminance is left out: it needs both a swizzle and an opaque border, and Vulkan leaves that pair undefined.
 */
static const struct order {
   enum column column;
   uint32_t border;
   VkComponentMapping swizzle;
} orders[] = {
   [SpvImageChannelOrderR] = {COLUMN_R, COMPILER_IMAGE_OPAQUE_BORDER},
   [SpvImageChannelOrderRG] = {COLUMN_RG, COMPILER_IMAGE_OPAQUE_BORDER},
   [SpvImageChannelOrderRGBA] = {COLUMN_RGBA},
   [SpvImageChannelOrderBGRA] = {COLUMN_BGRA},
   [SpvImageChannelOrderA] = {COLUMN_R, 0, {ZERO, ZERO, ZERO, R}},
   [SpvImageChannelOrderIntensity] = {COLUMN_R, 0, {R, R, R, R}},
};

#define NORMALIZED (COMPILER_TEXEL_FLOAT | COMPILER_IMAGE_NORMALIZED)
#define FORMATS(n, kind)                                                                                     \
   VK_FORMAT_UNDEFINED, VK_FORMAT_R##n##_##kind, VK_FORMAT_R##n##G##n##_##kind,                              \
      VK_FORMAT_R##n##G##n##B##n##A##n##_##kind

static const struct type {
   uint32_t mode;
   VkFormat formats[COLUMN_COUNT];
} types[] = {
   [SpvImageChannelDataTypeSnormInt8] = {NORMALIZED, {FORMATS(8, SNORM), VK_FORMAT_B8G8R8A8_SNORM}},
   [SpvImageChannelDataTypeSnormInt16] = {NORMALIZED, {FORMATS(16, SNORM)}},
   [SpvImageChannelDataTypeUnormInt8] = {NORMALIZED, {FORMATS(8, UNORM), VK_FORMAT_B8G8R8A8_UNORM}},
   [SpvImageChannelDataTypeUnormInt16] = {NORMALIZED, {FORMATS(16, UNORM)}},
   [SpvImageChannelDataTypeSignedInt8] = {COMPILER_TEXEL_SIGNED_8,
                                          {FORMATS(8, SINT), VK_FORMAT_B8G8R8A8_SINT}},
   [SpvImageChannelDataTypeSignedInt16] = {COMPILER_TEXEL_SIGNED_16, {FORMATS(16, SINT)}},
   [SpvImageChannelDataTypeSignedInt32] = {COMPILER_TEXEL_SIGNED_32, {FORMATS(32, SINT)}},
   [SpvImageChannelDataTypeUnsignedInt8] = {COMPILER_TEXEL_UNSIGNED_8,
                                            {FORMATS(8, UINT), VK_FORMAT_B8G8R8A8_UINT}},
   [SpvImageChannelDataTypeUnsignedInt16] = {COMPILER_TEXEL_UNSIGNED_16, {FORMATS(16, UINT)}},
   [SpvImageChannelDataTypeUnsignedInt32] = {COMPILER_TEXEL_UNSIGNED_32, {FORMATS(32, UINT)}},
   [SpvImageChannelDataTypeHalfFloat] = {COMPILER_TEXEL_FLOAT, {FORMATS(16, SFLOAT)}},
   [SpvImageChannelDataTypeFloat] = {COMPILER_TEXEL_FLOAT, {FORMATS(32, SFLOAT)}},
};

struct format
format_translate(struct runtime_image_format format)
{
   if (format.channel_order >= ARRAY_LENGTH(orders) || format.channel_type >= ARRAY_LENGTH(types))
      return (struct format){0};
   const struct order *order = &orders[format.channel_order];
   const struct type *type = &types[format.channel_type];
   if (format.channel_order == SpvImageChannelOrderIntensity &&
       (type->mode & COMPILER_TEXEL_MASK) != COMPILER_TEXEL_FLOAT)
      return (struct format){0};
   return (struct format){type->formats[order->column], order->swizzle, type->mode | order->border};
}

static bool
has_all(VkFormatFeatureFlags features, VkFormatFeatureFlags wanted)
{
   return (features & wanted) == wanted;
}

/* Vulkan swizzles neither storage images nor texel buffers. */
uint32_t
runtime_image_format_uses(const struct runtime_device *device, enum compiler_image_type type,
                          struct runtime_image_format format)
{
   struct format known = format_translate(format);
   uint32_t features = device->info.target.features;
   if (!known.vulkan || !(features & COMPILER_FEATURE_IMAGES))
      return 0;
   VkFormatProperties properties;
   vkGetPhysicalDeviceFormatProperties(device->physical, known.vulkan, &properties);
   bool plain = known.swizzle.r == VK_COMPONENT_SWIZZLE_IDENTITY;
   uint32_t writing =
      RUNTIME_IMAGE_WRITE | (features & COMPILER_FEATURE_READ_WRITE_IMAGES ? RUNTIME_IMAGE_READ_WRITE : 0);

   /* Every VkBuffer has both texel usages, so a view of one needs both features. */
   const VkFormatFeatureFlags viewed =
      VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT | VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT;
   if (type == COMPILER_IMAGE_1D_BUFFER)
      return plain && has_all(properties.bufferFeatures, viewed) ? RUNTIME_IMAGE_READ | writing : 0;

   bool filters = (known.mode & COMPILER_TEXEL_MASK) == COMPILER_TEXEL_FLOAT;
   if (!has_all(properties.optimalTilingFeatures,
                VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                   (filters ? VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT : 0)))
      return 0;
   bool stores = plain && has_all(properties.optimalTilingFeatures, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
   return RUNTIME_IMAGE_READ | (stores ? writing : 0);
}
