/* Images, which are memory objects too. The caller checks sizes, pitches and that the format is supported.
 *
 * To commands other than launches, an image is bytes in rows and slices. So it is read, written and copied,
 * to and from buffers too, with the commands of queue.h and the layout that runtime_image_layout() gives.
 *
 * Coordinates follow OpenCL: the layer of an array comes after its last dimension. The layers of a 1D array
 * are therefore rows, and what OpenCL calls its slice pitch is a row pitch here.
 */
#pragma once

#include "runtime/queue.h"

/* Numbered as in SPIR-V: from 0, in the order of CL_R and of CL_SNORM_INT8. */
struct runtime_image_format {
   uint32_t channel_order, channel_type;
};

enum runtime_image_use {
   RUNTIME_IMAGE_READ = 1 << 0,
   RUNTIME_IMAGE_WRITE = 1 << 1,
   RUNTIME_IMAGE_READ_WRITE = 1 << 2, /* In one kernel. */
};

/* What kernels can do with such an image, as enum runtime_image_use; 0 for any other format. */
uint32_t runtime_image_format_uses(const struct runtime_device *device, enum compiler_image_type type,
                                   struct runtime_image_format format);

struct runtime_image_description {
   enum compiler_image_type type;
   struct runtime_image_format format;
   uint32_t texel_size;
   size_t extent[3]; /* 1 where there is no coordinate. */

   /* With a `parent`, the image is a view of that buffer's or image's bytes, and `storage` is not read.
    * Otherwise `storage` is as for a buffer, but for its size, which is not read. */
   struct runtime_memory *parent;
   struct runtime_buffer_description storage;
   size_t row_pitch, slice_pitch; /* Of the parent, the contents or the host pointer; 0 for no padding. */
};

enum runtime_status runtime_image_create(const struct runtime_image_description *description,
                                         struct runtime_memory **result);

/* Where the pixel at `origin` lies, in bytes. The pitches hold for the pointer of a map too. */
struct runtime_layout runtime_image_layout(const struct runtime_memory *memory, const size_t origin[3]);

/* `origin` and `region` count pixels. `texel` is in the image's format. */
enum runtime_status runtime_enqueue_fill_image(const struct runtime_request *request,
                                               struct runtime_memory *image, const size_t origin[3],
                                               const size_t region[3], const void *texel);
enum runtime_status runtime_enqueue_map_image(const struct runtime_request *request,
                                              struct runtime_memory *image, const size_t origin[3],
                                              const size_t region[3], uint32_t flags, void **pointer);
