/* Textures stay in the general layout. For barriers, the range of an image's bytes stands for its texture
 * too. */
#include "runtime/texture.h"

#include "runtime/format.h"

#include <stdlib.h>

struct texture {
   struct runtime_memory *owner;
   struct storage *storage;
   uint64_t id;
   VkBufferView texels; /* For a 1D buffer image, which has none of the rest. */

   VkImage image;
   VkImageView view;
   struct allocation *allocation;
   bool has_layout;
   uint64_t version; /* Of the storage, when the two were last the same. */
};

static const struct {
   VkImageType image;
   VkImageViewType view;
   int layer_axis; /* 0 for none. */
} shapes[] = {
   [COMPILER_IMAGE_1D] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D},
   [COMPILER_IMAGE_1D_ARRAY] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, 1},
   [COMPILER_IMAGE_2D] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D},
   [COMPILER_IMAGE_2D_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, 2},
   [COMPILER_IMAGE_3D] = {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
};

static const VkImageSubresourceRange all_layers = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                                                   VK_REMAINING_ARRAY_LAYERS};

static VkImageCreateInfo
image_info(const struct runtime_device *device, const struct image *image)
{
   int axis = shapes[image->type].layer_axis;
   const uint32_t *extent = image->shape.extent;
   bool stores = runtime_image_format_uses(device, image->type, image->format) & RUNTIME_IMAGE_WRITE;
   return (VkImageCreateInfo){
      VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = shapes[image->type].image,
      .format = format_translate(image->format).vulkan,
      .extent = {extent[0], axis == 1 ? 1 : extent[1], axis == 2 ? 1 : extent[2]},
      .mipLevels = 1,
      .arrayLayers = axis ? extent[axis] : 1,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
               VK_IMAGE_USAGE_SAMPLED_BIT | (stores ? VK_IMAGE_USAGE_STORAGE_BIT : 0),
   };
}

/* Vulkan gives the same answer for all colour images with one tiling, so any of them will do. */
uint32_t
texture_memory_types(const struct runtime_device *device)
{
   VkImageCreateInfo info = image_info(device, &(struct image){COMPILER_IMAGE_2D, .shape = {{1, 1, 1}}});
   VkMemoryRequirements needs = {.memoryTypeBits = UINT32_MAX};
   VkImage image;
   if (vkCreateImage(device->handle, &info, NULL, &image) == VK_SUCCESS) {
      vkGetImageMemoryRequirements(device->handle, image, &needs);
      vkDestroyImage(device->handle, image, NULL);
   }
   return needs.memoryTypeBits;
}

/* The padding also keeps the image off the pages of any buffer in the same block. */
static enum runtime_status
bind_memory(struct texture *texture, struct runtime_device *device)
{
   VkMemoryRequirements needs;
   vkGetImageMemoryRequirements(device->handle, texture->image, &needs);
   uint64_t alignment = MAX(needs.alignment, device->properties.limits.bufferImageGranularity);
   enum runtime_status status = memory_allocate(
      device->texture_heap, align_up(needs.size, alignment) + alignment, &texture->allocation);
   if (status != RUNTIME_SUCCESS)
      return status;
   return status_of(vkBindImageMemory(device->handle, texture->image, texture->allocation->memory,
                                      align_up(texture->allocation->offset, alignment)));
}

static enum runtime_status
create_image(struct texture *texture, struct runtime_device *device)
{
   const struct image *image = texture->owner->image;
   VkImageCreateInfo info = image_info(device, image);
   enum runtime_status status = status_of(vkCreateImage(device->handle, &info, NULL, &texture->image));
   if (status == RUNTIME_SUCCESS)
      status = bind_memory(texture, device);
   VkImageViewCreateInfo view = {
      VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = texture->image,
      .viewType = shapes[image->type].view,
      .format = info.format,
      .components = format_translate(image->format).swizzle,
      .subresourceRange = all_layers,
   };
   return status == RUNTIME_SUCCESS
             ? status_of(vkCreateImageView(device->handle, &view, NULL, &texture->view))
             : status;
}

static enum runtime_status
create_texels(struct texture *texture, struct runtime_device *device)
{
   const struct runtime_memory *owner = texture->owner;
   const struct allocation *bytes = texture->storage->allocation;
   VkBufferViewCreateInfo info = {
      VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
      .buffer = bytes->buffer,
      .format = format_translate(owner->image->format).vulkan,
      .offset = bytes->offset + owner->offset,
      .range = (uint64_t)owner->image->shape.extent[0] * owner->image->texel_size,
   };
   return status_of(vkCreateBufferView(device->handle, &info, NULL, &texture->texels));
}

static void
destroy_texture(struct texture *texture)
{
   VkDevice device = texture->storage->device->handle;
   vkDestroyBufferView(device, texture->texels, NULL);
   vkDestroyImageView(device, texture->view, NULL);
   vkDestroyImage(device, texture->image, NULL);
   allocation_release(texture->allocation);
   free(texture);
}

void
textures_destroy(struct runtime_memory *image)
{
   for (uint32_t i = 0; i < image->root->storage_count; i++) {
      if (image->image->textures[i])
         destroy_texture(image->image->textures[i]);
   }
}

static struct texture *_Atomic *
texture_place(struct runtime_memory *image, const struct runtime_device *device)
{
   return &image->image->textures[memory_on_device(image, device) - image->root->storages];
}

static enum runtime_status
create_texture(struct runtime_memory *image, struct storage *storage)
{
   static _Atomic uint64_t last_id;
   struct texture *texture = malloc(sizeof(*texture)), *none = NULL;
   if (!texture)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   *texture = (struct texture){image, storage, ++last_id};
   enum runtime_status status = image->image->type == COMPILER_IMAGE_1D_BUFFER
                                   ? create_texels(texture, storage->device)
                                   : create_image(texture, storage->device);
   if (status != RUNTIME_SUCCESS ||
       !atomic_compare_exchange_strong(texture_place(image, storage->device), &none, texture))
      destroy_texture(texture);
   return status;
}

void
command_use_texture(struct command *command, struct runtime_memory *image, uint32_t access)
{
   struct storage *storage = command_use(command, image, 0, image->size, access);
   if (!storage)
      return;
   struct texture *_Atomic *place = texture_place(image, storage->device);
   enum runtime_status status = *place ? RUNTIME_SUCCESS : create_texture(image, storage);
   if (status != RUNTIME_SUCCESS)
      command->event.status = status;
   else if ((*place)->image)
      command->uses[command->use_count - 1].texture = *place;
}

struct descriptor
texture_describe(struct runtime_memory *image, const struct runtime_device *device)
{
   const struct texture *texture = *texture_place(image, device);
   struct descriptor descriptor = {.buffer = {0}, .id = texture->id};
   if (texture->texels) {
      descriptor.texels = texture->texels;
   } else {
      descriptor.image.imageView = texture->view;
      descriptor.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
   }
   return descriptor;
}

static VkBufferImageCopy
whole_copy(const struct texture *texture)
{
   const struct image *image = texture->owner->image;
   VkImageCreateInfo info = image_info(texture->storage->device, image);
   return (VkBufferImageCopy){
      .bufferOffset = texture->storage->allocation->offset + texture->owner->offset,
      .bufferRowLength = image->row_pitch / image->texel_size,
      .bufferImageHeight = info.imageType == VK_IMAGE_TYPE_1D ? 1 : image->slice_pitch / image->row_pitch,
      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, info.arrayLayers},
      .imageExtent = info.extent,
   };
}

/* A copy either way writes one of the two things that the range stands for. */
static VkCommandBuffer
order_copy(const struct texture *texture)
{
   uint64_t begin = texture->storage->allocation->address + texture->owner->offset;
   struct hazard_access access = {begin, begin + texture->owner->size, COMPILER_ACCESS_WRITE};
   return stream_order(&texture->storage->device->stream, &access, 1);
}

static void
copy_out(struct texture *texture)
{
   VkBufferImageCopy copy = whole_copy(texture);
   vkCmdCopyImageToBuffer(order_copy(texture), texture->image, VK_IMAGE_LAYOUT_GENERAL,
                          texture->storage->allocation->buffer, 1, &copy);
}

static void
copy_in(struct texture *texture)
{
   VkBufferImageCopy copy = whole_copy(texture);
   vkCmdCopyBufferToImage(order_copy(texture), texture->storage->allocation->buffer, texture->image,
                          VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
   texture->version = texture->storage->version;
}

static void
set_layout(struct texture *texture, VkCommandBuffer commands)
{
   VkImageMemoryBarrier barrier = {
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = texture->image,
      .subresourceRange = all_layers,
   };
   vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                        0, NULL, 0, NULL, 1, &barrier);
   texture->has_layout = true;
}

enum runtime_status
textures_expose_bytes(struct command *command)
{
   struct stream *stream = &command->event.device->stream;
   for (const struct use *use = command->uses; use < command->uses + command->use_count; use++) {
      struct storage *storage = use->storage;
      if (!storage)
         continue;
      if (storage->newer && storage->newer != use->texture) {
         enum runtime_status status = stream_begin(stream);
         if (status != RUNTIME_SUCCESS)
            return status;
         copy_out(storage->newer);
         storage->newer->version = storage->version;
         storage->newer = NULL;
         storage->last_use = storage->last_write = storage->last_copy_out = stream_latest(stream);
      }
      /* The copy covers the whole image, so even a command that nothing orders after it must wait. */
      command->serial = MAX(command->serial, storage->last_copy_out);
   }
   return RUNTIME_SUCCESS;
}

/* The host may write to a shared buffer without any command. */
static bool
is_stale(const struct texture *texture)
{
   const struct runtime_memory *owner = texture->owner;
   return !texture->storage->newer &&
          (texture->version != texture->storage->version || (owner->parent && owner->root->aliases_host));
}

void
textures_before_recording(struct command *command)
{
   struct stream *stream = &command->event.device->stream;
   for (const struct use *use = command->uses; use < command->uses + command->use_count; use++) {
      struct texture *texture = use->texture;
      if (texture && !texture->has_layout)
         set_layout(texture, stream_order(stream, NULL, 0));
      if (texture && is_stale(texture))
         copy_in(texture);
   }
}

void
textures_after_recording(struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      const struct use *use = &command->uses[i];
      if (!use->texture || !command_writes(command, i))
         continue;
      if (use->memory->parent || memory_migrates(use->memory))
         copy_out(use->texture);
      else
         use->storage->newer = use->texture;
   }
}
