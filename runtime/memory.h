/* Memory objects: buffers and ranges of them.
 *
 * An object serves the devices that it was made for, and its contents follow the commands from one to
 * another. It is reference-counted; a sub-buffer holds its parent, and a command holds what it uses until it
 * ends. Every function is thread-safe. The caller checks sizes and ranges.
 */
#pragma once

#include "runtime/device.h"

struct runtime_memory;

struct runtime_buffer_description {
   struct runtime_device *const *devices;
   uint32_t device_count;
   size_t size;          /* Not 0. */
   const void *contents; /* Copied before the call returns, or null. */
   void *
      host_pointer; /* Or null. Gives the first contents, and is where maps point; must outlive the buffer. */

   /* The host and all of the devices, which have `shared_addresses`, see the same coherent bytes at one
    * address. Takes no `host_pointer`. */
   bool shared;
};

enum runtime_status runtime_buffer_create(const struct runtime_buffer_description *description,
                                          struct runtime_memory **buffer);
enum runtime_status runtime_buffer_create_range(struct runtime_memory *parent, size_t offset, size_t size,
                                                struct runtime_memory **buffer);

/* Where kernels see a buffer, for all its life. The device has COMPILER_FEATURE_DEVICE_ADDRESSES. */
enum runtime_status runtime_buffer_address(struct runtime_memory *buffer, struct runtime_device *device,
                                           uint64_t *address);

void runtime_memory_retain(struct runtime_memory *memory);
void runtime_memory_release(struct runtime_memory *memory);

/* Sets the one function that is called when the object is gone and its host pointer is no longer used. It
 * runs outside every lock: inside the last release, or on the callback thread if a command held the object.
 * Set it only where needed, since work that uses the object is then watched by a thread. */
void runtime_memory_on_destroy(struct runtime_memory *memory, void (*function)(void *data), void *data);

uint32_t runtime_memory_map_count(struct runtime_memory *memory);
