/* A map points into the storage itself where it can. Otherwise it points into the application's memory or a
 * shadow, and map and unmap are a read and a write.
 */
#include "runtime/command.h"
#include "runtime/region.h"
#include "runtime/scheduler.h"
#include "runtime/transfer.h"

#include <stdlib.h>

#define SHADOW_ALIGNMENT 4096

/* A map that moves nothing still passes through the host. That holds later commands back, which may take the
 * mapped bytes as their source, until the bytes are there. */
static bool
plan_handover(struct command *command, uint64_t *due)
{
   *due = command->serial;
   return true;
}

static enum runtime_status
run_handover(struct command *command)
{
   return RUNTIME_SUCCESS;
}

static const struct command_kind map_kind = {plan_handover, NULL, run_handover}, unmap_kind;

static bool
maps_in_place(const struct runtime_memory *root)
{
   return root->aliases_host ||
          (!root->host_pointer && root->storage_count == 1 && root->storages->allocation->pointer);
}

/* Where the first byte of the object appears, or null without memory. */
static char *
host_address(struct runtime_memory *memory)
{
   struct runtime_memory *root = memory->root;
   char *base = maps_in_place(root) ? root->storages->allocation->pointer : root->host_pointer;
   if (!base && !root->shadow) {
      char *shadow = aligned_alloc(SHADOW_ALIGNMENT, align_up(root->size, SHADOW_ALIGNMENT)), *none = NULL;
      if (!atomic_compare_exchange_strong(&root->shadow, &none, shadow))
         free(shadow);
   }
   if (!base)
      base = root->shadow;
   return base ? base + memory->offset : NULL;
}

static enum runtime_status
enqueue_in_place(const struct runtime_request *request, const struct command_kind *kind,
                 struct runtime_memory *memory, const struct runtime_transfer *region, uint32_t access)
{
   struct command *command = command_create(request, kind, 1, 0);
   if (command)
      command_use(command, memory, region->source.offset, region_span(&region->source, region->region),
                  access);
   return command_enqueue(command, request);
}

static void
add_mapping(struct runtime_memory *memory, struct mapping *mapping)
{
   scheduler_lock();
   list_insert_after(&memory->mappings, &mapping->link);
   memory->map_count++;
   scheduler_unlock();
}

static struct mapping *
take_mapping(struct runtime_memory *memory, const void *pointer)
{
   struct mapping *found = NULL;
   scheduler_lock();
   list_for_each (link, &memory->mappings) {
      if (container_of(link, struct mapping, link)->pointer == pointer) {
         found = container_of(link, struct mapping, link);
         list_remove(link);
         memory->map_count--;
         break;
      }
   }
   scheduler_unlock();
   return found;
}

enum runtime_status
transfer_enqueue_map(const struct runtime_request *request, struct runtime_memory *memory,
                     const struct runtime_transfer *region, uint32_t flags, void **pointer)
{
   char *address = host_address(memory);
   struct mapping *mapping = address ? malloc(sizeof(*mapping)) : NULL;
   if (!mapping)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   *mapping =
      (struct mapping){.pointer = address + region->source.offset, .transfer = *region, .flags = flags};

   enum runtime_status status =
      maps_in_place(memory->root) || !(flags & RUNTIME_MAP_READ)
         ? enqueue_in_place(request, &map_kind, memory, region, COMPILER_ACCESS_READ)
         : runtime_enqueue_read(request, memory, address, region);
   if (status != RUNTIME_SUCCESS) {
      free(mapping);
      return status;
   }
   *pointer = mapping->pointer;
   add_mapping(memory, mapping);
   return RUNTIME_SUCCESS;
}

enum runtime_status
runtime_enqueue_map(const struct runtime_request *request, struct runtime_memory *buffer, size_t offset,
                    size_t size, uint32_t flags, void **pointer)
{
   struct runtime_transfer range = {{offset}, {offset}, {size, 1, 1}};
   return transfer_enqueue_map(request, buffer, &range, flags, pointer);
}

enum runtime_status
runtime_enqueue_unmap(const struct runtime_request *request, struct runtime_memory *memory, void *pointer)
{
   struct mapping *mapping = take_mapping(memory, pointer);
   if (!mapping)
      return RUNTIME_NOT_MAPPED;
   bool written = mapping->flags & RUNTIME_MAP_WRITE;
   enum runtime_status status =
      written && !maps_in_place(memory->root)
         ? runtime_enqueue_write(request, host_address(memory), memory, &mapping->transfer)
         : enqueue_in_place(request, &unmap_kind, memory, &mapping->transfer,
                            written ? COMPILER_ACCESS_WRITE : COMPILER_ACCESS_READ);
   if (status == RUNTIME_SUCCESS)
      free(mapping);
   else
      add_mapping(memory, mapping);
   return status;
}

uint32_t
runtime_memory_map_count(struct runtime_memory *memory)
{
   return memory->map_count;
}
