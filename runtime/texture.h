/* What a kernel sees of an image on one device: a Vulkan image that caches the image's bytes, or for a 1D
 * buffer image a view of them. A texture is made when a kernel first needs it.
 *
 * The bytes are copied in when they have changed. What a kernel writes is copied out when another kind of
 * command uses the bytes; but at once if a buffer or another device shares them.
 */
#pragma once

#include "runtime/command.h"
#include "runtime/image.h"
#include "runtime/pipeline.h"

struct image {
   enum compiler_image_type type;
   struct runtime_image_format format;
   struct compiler_image_shape shape;
   uint32_t mode;
   uint32_t texel_size;
   size_t row_pitch, slice_pitch;
   struct texture *_Atomic textures[]; /* One for each storage of the root. */
};

/* The memory types that textures can lie in. */
uint32_t texture_memory_types(const struct runtime_device *device);

void textures_destroy(struct runtime_memory *image);

/* Like command_use(), for a kernel's image. Describing needs a use that succeeded. */
void command_use_texture(struct command *command, struct runtime_memory *image, uint32_t access);
struct descriptor texture_describe(struct runtime_memory *image, const struct runtime_device *device);

/* These need the scheduler's lock. The first comes before any command, and may move its serial on; the others
 * stand around what it records. */
enum runtime_status textures_expose_bytes(struct command *command);
void textures_before_recording(struct command *command);
void textures_after_recording(struct command *command);
