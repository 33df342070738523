/* A device's memory, in allocations cut from large blocks. One VkBuffer spans each block, so a small
 * allocation needs no Vulkan call. Thread-safe, under a lock of its own that is taken last.
 */
#pragma once

#include "runtime/device.h"
#include "runtime/suballocator.h"

#include <pthread.h>
#include <stdatomic.h>
#include <vulkan/vulkan.h>

/* Of the offset and size of every allocation that is not imported. No device asks more of a binding. */
#define HEAP_ALIGNMENT 256

struct heap {
   struct runtime_device *device;
   uint32_t memory_type;
   bool mapped;

   pthread_mutex_t lock;
   struct suballocator allocator;
   struct span *spare; /* An empty block, kept so that a loop of create and release stays cheap. */
   uint64_t size;      /* Of all blocks. */
};

struct allocation {
   VkDeviceMemory memory;
   VkBuffer buffer;
   uint64_t offset; /* In both. */
   uint64_t size;
   char *pointer;     /* Null if the host cannot reach it. */
   uint64_t address;  /* Made up where the device has no addresses. */
   uint64_t block_id; /* Unlike a handle, never used again. */

   atomic_uint references;
   struct heap *heap;
   struct span *span;
};

void heap_init(struct heap *heap, struct runtime_device *device, uint32_t memory_type, bool mapped);

enum runtime_status heap_allocate(struct heap *heap, uint64_t size, struct allocation **result);

/* Makes the application's memory an allocation. Returns null where the device cannot use it in place. */
struct allocation *heap_import(struct heap *heap, void *pointer, uint64_t size);

void allocation_retain(struct allocation *allocation);
/* Takes null too. */
void allocation_release(struct allocation *allocation);
