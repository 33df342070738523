/* The life of memory objects. */
#include "runtime/memory_private.h"

#include "runtime/scheduler.h"
#include "runtime/staging.h"
#include "runtime/texture.h"

#include <stdlib.h>

/* Importing takes a Vulkan allocation, which costs more than copying a small buffer at each map. */
#define MIN_IMPORT_SIZE (64 << 10)

static atomic_size_t orphaned_size;

static struct runtime_memory *
create_object(uint32_t storage_count, size_t size)
{
   struct runtime_memory *memory = calloc(1, sizeof(*memory) + storage_count * sizeof(struct storage));
   if (!memory)
      return NULL;
   atomic_init(&memory->references, 1);
   atomic_init(&memory->owners, 1);
   memory->root = memory;
   memory->size = size;
   memory->storage_count = storage_count;
   list_init(&memory->mappings);
   return memory;
}

static size_t
owned_size(const struct runtime_memory *memory)
{
   return memory->parent ? 0 : memory->size;
}

static void
disown(struct runtime_memory *memory)
{
   if (--memory->owners == 0)
      orphaned_size += owned_size(memory);
}

/* Returns the parent, whose reference is still to be dropped. */
static struct runtime_memory *
destroy(struct runtime_memory *memory)
{
   struct runtime_memory *parent = memory->parent;
   list_for_each (link, &memory->mappings)
      free(container_of(link, struct mapping, link));
   if (memory->image)
      textures_destroy(memory);
   free(memory->image);
   for (uint32_t i = memory->storage_count; i-- > 0;)
      allocation_release(memory->storages[i].allocation);
   free(memory->shadow);
   orphaned_size -= owned_size(memory);
   if (memory->destroyed)
      memory->destroyed(memory->destroyed_data);
   free(memory);
   if (parent)
      disown(parent);
   return parent;
}

static void
destroy_with_parents(struct runtime_memory *memory)
{
   do
      memory = destroy(memory);
   while (memory && --memory->references == 0);
}

static void
destroy_from_callback(struct callback *callback)
{
   destroy_with_parents(container_of(callback, struct runtime_memory, destruction));
}

void
memory_hold(struct runtime_memory *memory)
{
   memory->references++;
}

void
memory_drop(struct runtime_memory *memory)
{
   while (memory && --memory->references == 0) {
      if (memory->destroyed) {
         memory->destruction.call = destroy_from_callback;
         threads_post(&memory->destruction);
         return;
      }
      memory = destroy(memory);
   }
}

void
runtime_memory_retain(struct runtime_memory *memory)
{
   memory->owners++;
   memory->references++;
}

void
runtime_memory_release(struct runtime_memory *memory)
{
   disown(memory);
   if (--memory->references == 0)
      destroy_with_parents(memory);
}

size_t
memory_orphaned_size(void)
{
   return orphaned_size;
}

void
runtime_memory_on_destroy(struct runtime_memory *memory, void (*function)(void *data), void *data)
{
   scheduler_lock();
   memory->destroyed = function;
   memory->destroyed_data = data;
   for (uint32_t i = 0; i < memory->root->storage_count; i++) {
      struct runtime_device *device = memory->root->storages[i].device;
      threads_watch(device, stream_latest(&device->stream));
   }
   scheduler_unlock();
}

bool
memory_is_observed(const struct runtime_memory *memory)
{
   while (memory && !memory->destroyed)
      memory = memory->parent;
   return memory;
}

enum runtime_status
memory_allocate(struct heap *heap, size_t size, struct allocation **allocation)
{
   struct runtime_device *device = heap->device;
   enum runtime_status status = heap_allocate(heap, size, allocation);
   if (status != RUNTIME_OUT_OF_DEVICE_MEMORY)
      return status;
   scheduler_lock();
   scheduler_await(device, stream_latest(&device->stream));
   scheduler_advance();
   scheduler_unlock();
   return heap_allocate(heap, size, allocation);
}

struct storage *
memory_on_device(struct runtime_memory *memory, const struct runtime_device *device)
{
   struct storage *storage = memory->root->storages;
   while (storage->device != device)
      storage++;
   return storage;
}

enum runtime_status
memory_storage(struct runtime_memory *memory, struct runtime_device *device, struct storage **result)
{
   struct storage *storage = *result = memory_on_device(memory, device);
   if (storage->allocation)
      return RUNTIME_SUCCESS;

   struct allocation *allocation, *none = NULL;
   enum runtime_status status = memory_allocate(device->buffer_heap, memory->root->size, &allocation);
   if (status == RUNTIME_SUCCESS && !atomic_compare_exchange_strong(&storage->allocation, &none, allocation))
      allocation_release(allocation);
   return status;
}

/* The other devices import the first one's storage. */
static enum runtime_status
share_storage(struct runtime_memory *root)
{
   root->host_pointer = root->storages->allocation->pointer;
   root->aliases_host = true;
   for (struct storage *storage = root->storages; storage < root->storages + root->storage_count; storage++) {
      if (!storage->allocation)
         storage->allocation = heap_import(storage->device->buffer_heap, root->host_pointer, root->size);
      if (!storage->allocation || storage->allocation->address != (uintptr_t)root->host_pointer)
         return RUNTIME_OUT_OF_RESOURCES;
   }
   return RUNTIME_SUCCESS;
}

static enum runtime_status
place(struct runtime_memory *root, bool shared)
{
   struct storage *first = root->storages;
   if (root->host_pointer && root->storage_count == 1 && root->size >= MIN_IMPORT_SIZE)
      first->allocation = heap_import(first->device->buffer_heap, root->host_pointer, root->size);
   root->aliases_host = first->allocation;
   enum runtime_status status = memory_storage(root, first->device, &first);
   return status == RUNTIME_SUCCESS && shared ? share_storage(root) : status;
}

static enum runtime_status
give_contents(struct runtime_memory *root, const void *contents, const struct runtime_transfer *transfer)
{
   for (uint32_t i = 0; i < root->storage_count; i++) {
      root->storages[i].version = 1;
      root->storages[i].outdated = i > 0;
   }
   struct allocation *first = root->storages->allocation;
   return contents == first->pointer ? RUNTIME_SUCCESS : staging_write(first, contents, transfer);
}

enum runtime_status
memory_create_root(const struct runtime_buffer_description *description,
                   const struct runtime_transfer *transfer, struct runtime_memory **result)
{
   struct runtime_memory *root = create_object(description->device_count, description->size);
   if (!root)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   root->host_pointer = description->host_pointer;
   for (uint32_t i = 0; i < description->device_count; i++)
      root->storages[i].device = description->devices[i];

   const void *contents = root->host_pointer ? root->host_pointer : description->contents;
   enum runtime_status status = place(root, description->shared);
   if (status == RUNTIME_SUCCESS && contents)
      status = give_contents(root, contents, transfer);
   if (status == RUNTIME_SUCCESS)
      *result = root;
   else
      runtime_memory_release(root);
   return status;
}

enum runtime_status
runtime_buffer_create(const struct runtime_buffer_description *description, struct runtime_memory **buffer)
{
   return memory_create_root(description, &(struct runtime_transfer){.region = {description->size, 1, 1}},
                             buffer);
}

enum runtime_status
runtime_buffer_create_range(struct runtime_memory *parent, size_t offset, size_t size,
                            struct runtime_memory **buffer)
{
   struct runtime_memory *range = create_object(0, size);
   if (!range)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   runtime_memory_retain(parent);
   range->parent = parent;
   range->root = parent->root;
   range->offset = parent->offset + offset;
   *buffer = range;
   return RUNTIME_SUCCESS;
}

enum runtime_status
runtime_buffer_address(struct runtime_memory *buffer, struct runtime_device *device, uint64_t *address)
{
   struct storage *storage;
   enum runtime_status status = memory_storage(buffer, device, &storage);
   if (status == RUNTIME_SUCCESS)
      *address = storage->allocation->address + buffer->offset;
   return status;
}
