/* Small allocations share blocks, which grow with the heap; large and imported ones have their own. */
#include "runtime/heap.h"

#include "runtime/device_private.h"

#include <stdlib.h>

#define MIN_BLOCK_SIZE (UINT64_C(4) << 20)
#define MAX_BLOCK_SIZE (UINT64_C(64) << 20)
#define MAX_SHARING_SIZE (MAX_BLOCK_SIZE / 4)
#define FIRST_MADE_UP_ADDRESS (UINT64_C(1) << 20)
#define IMPORTED_HANDLE VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT

struct block {
   VkDeviceMemory memory;
   VkBuffer buffer;
   char *pointer;
   uint64_t size, address, id;
   bool imported, shared;
};

static bool
has_addresses(const struct runtime_device *device)
{
   return device->info.target.features & COMPILER_FEATURE_DEVICE_ADDRESSES;
}

static VkResult
create_buffer(const struct runtime_device *device, struct block *block)
{
   VkExternalMemoryBufferCreateInfo external = {VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                .handleTypes = IMPORTED_HANDLE};
   VkBufferCreateInfo info = {
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .pNext = block->imported ? &external : NULL,
      .size = block->size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
               (has_addresses(device) ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0),
   };
   return vkCreateBuffer(device->handle, &info, NULL, &block->buffer);
}

static VkResult
bind_memory(const struct heap *heap, struct block *block)
{
   const struct runtime_device *device = heap->device;
   VkMemoryRequirements needs;
   vkGetBufferMemoryRequirements(device->handle, block->buffer, &needs);
   if (!(needs.memoryTypeBits >> heap->memory_type & 1) || (block->imported && needs.size > block->size))
      return VK_ERROR_OUT_OF_DEVICE_MEMORY;

   VkImportMemoryHostPointerInfoEXT import = {VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
                                              .handleType = IMPORTED_HANDLE, .pHostPointer = block->pointer};
   VkMemoryAllocateFlagsInfo flags = {
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, .pNext = block->imported ? &import : NULL,
      .flags = has_addresses(device) ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0};
   VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                block->imported ? block->size : needs.size, heap->memory_type};
   VkResult result = vkAllocateMemory(device->handle, &info, NULL, &block->memory);
   if (result == VK_SUCCESS)
      result = vkBindBufferMemory(device->handle, block->buffer, block->memory, 0);
   if (result == VK_SUCCESS && heap->mapped && !block->imported)
      result = vkMapMemory(device->handle, block->memory, 0, VK_WHOLE_SIZE, 0, (void **)&block->pointer);
   return result;
}

/* The ids of blocks are spaced by their sizes, so that they also serve as made-up addresses. */
static void
number_block(const struct runtime_device *device, struct block *block)
{
   static _Atomic uint64_t next_id = FIRST_MADE_UP_ADDRESS;
   block->id = atomic_fetch_add(&next_id, align_up(block->size, FIRST_MADE_UP_ADDRESS));
   VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = block->buffer};
   block->address = has_addresses(device) ? vkGetBufferDeviceAddress(device->handle, &info) : block->id;
}

static void
destroy_block(struct heap *heap, struct block *block)
{
   vkDestroyBuffer(heap->device->handle, block->buffer, NULL);
   vkFreeMemory(heap->device->handle, block->memory, NULL);
   heap->size -= block->size;
   free(block);
}

/* Returns the span of the whole block, or null. */
static struct span *
create_block(struct heap *heap, uint64_t size, void *imported)
{
   /* A driver that overcommits would let the process be killed later instead of failing here. */
   const VkPhysicalDeviceMemoryProperties *memory = &heap->device->memory;
   if (heap->size + size > memory->memoryHeaps[memory->memoryTypes[heap->memory_type].heapIndex].size)
      return NULL;
   struct block *block = malloc(sizeof(*block));
   if (!block)
      return NULL;
   *block = (struct block){.size = size, .pointer = imported, .imported = imported};
   heap->size += size;

   struct span *span = NULL;
   if (create_buffer(heap->device, block) == VK_SUCCESS && bind_memory(heap, block) == VK_SUCCESS)
      span = suballocator_adopt(block, size);
   if (span)
      number_block(heap->device, block);
   else
      destroy_block(heap, block);
   return span;
}

static struct span *
take_span(struct heap *heap, uint64_t size)
{
   if (size > MAX_SHARING_SIZE)
      return create_block(heap, size, NULL);

   struct span *span = suballocator_take(&heap->allocator, size);
   if (span == heap->spare)
      heap->spare = NULL;
   if (span)
      return span;
   span = create_block(heap, MIN(MAX(MIN_BLOCK_SIZE, MAX(heap->size, 4 * size)), MAX_BLOCK_SIZE), NULL);
   if (!span)
      return create_block(heap, size, NULL);
   ((struct block *)span->block)->shared = true;
   suballocator_shrink(&heap->allocator, span, size);
   return span;
}

static void
give_back_span(struct heap *heap, struct span *span)
{
   span = suballocator_give_back(&heap->allocator, span);
   if (!span_is_whole_block(span))
      return;
   if (((struct block *)span->block)->shared && (!heap->spare || heap->spare->size < span->size)) {
      struct span *smaller = heap->spare;
      heap->spare = span;
      span = smaller;
   }
   if (span) {
      destroy_block(heap, span->block);
      suballocator_disown(&heap->allocator, span);
   }
}

static void
describe(struct allocation *allocation, struct heap *heap, struct span *span, uint64_t offset)
{
   const struct block *block = span->block;
   *allocation = (struct allocation){
      .memory = block->memory,
      .buffer = block->buffer,
      .offset = offset,
      .size = span->offset + span->size - offset,
      .pointer = block->pointer ? block->pointer + offset : NULL,
      .address = block->address + offset,
      .block_id = block->id,
      .references = 1,
      .heap = heap,
      .span = span,
   };
}

void
heap_init(struct heap *heap, struct runtime_device *device, uint32_t memory_type, bool mapped)
{
   *heap = (struct heap){device, memory_type, mapped, PTHREAD_MUTEX_INITIALIZER};
   suballocator_init(&heap->allocator);
}

enum runtime_status
heap_allocate(struct heap *heap, uint64_t size, struct allocation **result)
{
   struct allocation *allocation = malloc(sizeof(*allocation));
   if (!allocation)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   pthread_mutex_lock(&heap->lock);
   struct span *span = take_span(heap, align_up(size, HEAP_ALIGNMENT));
   pthread_mutex_unlock(&heap->lock);
   if (!span) {
      free(allocation);
      return RUNTIME_OUT_OF_DEVICE_MEMORY;
   }
   describe(allocation, heap, span, span->offset);
   *result = allocation;
   return RUNTIME_SUCCESS;
}

static bool
can_import(const struct heap *heap, const void *pages)
{
   const struct runtime_device *device = heap->device;
   VkMemoryHostPointerPropertiesEXT properties = {VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
   return device->get_host_pointer_properties(device->handle, IMPORTED_HANDLE, pages, &properties) ==
             VK_SUCCESS &&
          (properties.memoryTypeBits >> heap->memory_type & 1);
}

struct allocation *
heap_import(struct heap *heap, void *pointer, uint64_t size)
{
   uint64_t page_size = heap->device->import_alignment;
   if (!heap->mapped || !page_size || (uintptr_t)pointer % heap->device->info.buffer_alignment)
      return NULL;
   uint64_t offset = (uintptr_t)pointer % page_size;
   char *pages = (char *)pointer - offset;
   struct allocation *allocation = can_import(heap, pages) ? malloc(sizeof(*allocation)) : NULL;
   if (!allocation)
      return NULL;

   pthread_mutex_lock(&heap->lock);
   struct span *span = create_block(heap, align_up(offset + size, page_size), pages);
   pthread_mutex_unlock(&heap->lock);
   if (!span) {
      free(allocation);
      return NULL;
   }
   describe(allocation, heap, span, offset);
   return allocation;
}

void
allocation_retain(struct allocation *allocation)
{
   allocation->references++;
}

void
allocation_release(struct allocation *allocation)
{
   if (!allocation || --allocation->references)
      return;
   pthread_mutex_lock(&allocation->heap->lock);
   give_back_span(allocation->heap, allocation->span);
   pthread_mutex_unlock(&allocation->heap->lock);
   free(allocation);
}
