/* An image is a buffer, or a range of one, with a shape. */
#include "runtime/format.h"
#include "runtime/region.h"
#include "runtime/texture.h"
#include "runtime/transfer.h"

#include <stdlib.h>

static struct image *
create_shape(const struct runtime_image_description *description, uint32_t storage_count)
{
   struct image *image = calloc(1, sizeof(*image) + storage_count * sizeof(*image->textures));
   if (!image)
      return NULL;
   const size_t *extent = description->extent;
   struct runtime_image_format format = description->format;
   image->type = description->type;
   image->format = format;
   image->shape = (struct compiler_image_shape){
      {extent[0], extent[1], extent[2]}, format.channel_order, format.channel_type};
   image->mode = format_translate(format).mode;
   image->texel_size = description->texel_size;
   return image;
}

/* Both sides are the same region of an image's bytes. */
static struct runtime_transfer
image_region(const struct runtime_memory *image, const size_t origin[3], const size_t region[3])
{
   struct runtime_layout layout = runtime_image_layout(image, origin);
   return (struct runtime_transfer){
      layout, layout, {region[0] * image->image->texel_size, region[1], region[2]}};
}

/* From the layout that the application gave to the image's own, which has no padding unless the bytes are
 * shared. */
static struct runtime_transfer
first_contents(const struct runtime_image_description *description)
{
   const size_t *extent = description->extent;
   size_t row = extent[0] * description->texel_size;
   struct runtime_layout tight = {0, row, row * extent[1]}, given = {0, MAX(description->row_pitch, row)};
   given.slice_pitch = MAX(description->slice_pitch, given.row_pitch * extent[1]);
   bool shared = description->parent || description->storage.host_pointer;
   return (struct runtime_transfer){given, shared ? given : tight, {row, extent[1], extent[2]}};
}

enum runtime_status
runtime_image_create(const struct runtime_image_description *description, struct runtime_memory **result)
{
   struct runtime_memory *parent = description->parent;
   struct runtime_buffer_description storage = description->storage;
   struct image *image =
      create_shape(description, parent ? parent->root->storage_count : storage.device_count);
   if (!image)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   struct runtime_transfer contents = first_contents(description);
   image->row_pitch = contents.destination.row_pitch;
   image->slice_pitch = contents.destination.slice_pitch;
   storage.size = region_span(&contents.destination, contents.region);

   enum runtime_status status = parent ? runtime_buffer_create_range(parent, 0, storage.size, result)
                                       : memory_create_root(&storage, &contents, result);
   if (status == RUNTIME_SUCCESS)
      (*result)->image = image;
   else
      free(image);
   return status;
}

struct runtime_layout
runtime_image_layout(const struct runtime_memory *memory, const size_t origin[3])
{
   const struct image *image = memory->image;
   return (struct runtime_layout){origin[0] * image->texel_size + origin[1] * image->row_pitch +
                                     origin[2] * image->slice_pitch,
                                  image->row_pitch, image->slice_pitch};
}

enum runtime_status
runtime_enqueue_fill_image(const struct runtime_request *request, struct runtime_memory *image,
                           const size_t origin[3], const size_t region[3], const void *texel)
{
   struct runtime_transfer bytes = image_region(image, origin, region);
   return transfer_enqueue_fill(request, image, &bytes, texel, image->image->texel_size);
}

enum runtime_status
runtime_enqueue_map_image(const struct runtime_request *request, struct runtime_memory *image,
                          const size_t origin[3], const size_t region[3], uint32_t flags, void **pointer)
{
   struct runtime_transfer bytes = image_region(image, origin, region);
   return transfer_enqueue_map(request, image, &bytes, flags, pointer);
}
