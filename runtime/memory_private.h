/* The inside of memory objects. A root owns the bytes, with a copy for each of its devices; every other
 * object is a range of a root.
 */
#pragma once

#include "runtime/heap.h"
#include "runtime/queue.h"
#include "runtime/threads.h"

/* A root's bytes on one device. */
struct storage {
   struct runtime_device *device;
   struct allocation *_Atomic allocation; /* Made on first use; then constant. */

   /* Under the scheduler's lock. */
   uint64_t last_use, last_write, last_copy_out; /* Serials. */
   struct texture *newer;                        /* Holds contents that are not in the bytes yet. */
   uint64_t version;                             /* Counts the commands that changed the bytes. */
   bool outdated;                                /* Another device has newer contents. */
   uint32_t readers, writers;                    /* Commands that have claimed it; see residency.h. */
   bool filling;                                 /* One of them is bringing it up to date. */
};

struct runtime_memory {
   atomic_uint references;
   atomic_uint owners; /* The references that are not commands'. */
   struct runtime_memory *parent, *root;
   size_t offset, size; /* In the root. */
   struct image *image; /* Null for a buffer. */

   /* Under the scheduler's lock. */
   struct list mappings;
   atomic_uint map_count;
   void (*destroyed)(void *data);
   void *destroyed_data;
   struct callback destruction;

   /* Only in a root. */
   char *host_pointer;
   char *_Atomic shadow; /* Where maps point if neither the host pointer nor the storage serves. */
   bool aliases_host;    /* Every storage is the very bytes at the host pointer. */
   uint32_t storage_count;
   struct storage storages[];
};

/* A mapped region, which lies the same way in the object and behind the host's pointer. */
struct mapping {
   struct list link;
   void *pointer;
   struct runtime_transfer transfer;
   uint32_t flags; /* enum runtime_map_flag */
};

/* Like runtime_buffer_create(), with the first contents laid out as `transfer` says. */
enum runtime_status memory_create_root(const struct runtime_buffer_description *description,
                                       const struct runtime_transfer *transfer,
                                       struct runtime_memory **result);

/* heap_allocate(), tried again after the work in flight if it fails. Call it without the scheduler's lock. */
enum runtime_status memory_allocate(struct heap *heap, size_t size, struct allocation **allocation);

struct storage *memory_on_device(struct runtime_memory *memory, const struct runtime_device *device);

/* The same, allocated if need be. Call it without the scheduler's lock. */
enum runtime_status memory_storage(struct runtime_memory *memory, struct runtime_device *device,
                                   struct storage **result);

/* A command's reference. Dropping it needs the scheduler's lock. */
void memory_hold(struct runtime_memory *memory);
void memory_drop(struct runtime_memory *memory);

/* Whether someone waits to hear of the end of the object or of a parent. Needs the scheduler's lock. */
bool memory_is_observed(const struct runtime_memory *memory);

/* The bytes that only commands still hold. */
size_t memory_orphaned_size(void);

static inline bool
memory_migrates(const struct runtime_memory *memory)
{
   return memory->root->storage_count > 1 && !memory->root->aliases_host;
}
