/* A staged transfer goes in chunks, two at a time: the host copies one while the device copies the other. */
#include "runtime/staging.h"

#include "runtime/scheduler.h"

#include <string.h>

#define CHUNK_SIZE (4 << 20)
#define MAX_PIECES 256
#define SUBMIT_SIZE (256 << 10) /* A smaller write can share its batch without piling up staging memory. */

/* The pieces lie one after the other in the staging memory. */
struct chunk {
   struct allocation *staging;
   uint64_t serial;
   size_t size;
   uint32_t count;
   struct piece pieces[MAX_PIECES];
};

void
staging_record_copy(VkCommandBuffer commands, const struct allocation *destination,
                    const struct allocation *source, const struct runtime_transfer *transfer)
{
   struct region_cursor cursor = region_start(transfer);
   VkBufferCopy copies[MAX_PIECES];
   uint32_t count;
   do {
      struct piece piece;
      for (count = 0; count < MAX_PIECES && region_next(&cursor, SIZE_MAX, &piece); count++)
         copies[count] = (VkBufferCopy){source->offset + piece.source,
                                        destination->offset + piece.destination, piece.size};
      if (count)
         vkCmdCopyBuffer(commands, source->buffer, destination->buffer, count, copies);
   } while (count == MAX_PIECES);
}

/* The chunk is empty at the end of the transfer. */
static enum runtime_status
next_chunk(struct runtime_device *device, struct region_cursor *cursor, struct chunk *chunk)
{
   chunk->staging = NULL;
   chunk->size = chunk->count = 0;
   while (chunk->count < MAX_PIECES && chunk->size < CHUNK_SIZE &&
          region_next(cursor, CHUNK_SIZE - chunk->size, &chunk->pieces[chunk->count]))
      chunk->size += chunk->pieces[chunk->count++].size;
   return chunk->size ? heap_allocate(device->staging_heap, chunk->size, &chunk->staging) : RUNTIME_SUCCESS;
}

static void
record_chunk(struct stream *stream, const struct chunk *chunk, const struct allocation *memory, bool writes)
{
   VkBufferCopy copies[MAX_PIECES];
   struct hazard_access accesses[2] = {
      {UINT64_MAX, 0, writes ? COMPILER_ACCESS_WRITE : COMPILER_ACCESS_READ},
      {chunk->staging->address, chunk->staging->address + chunk->size,
       writes ? COMPILER_ACCESS_READ : COMPILER_ACCESS_WRITE},
   };
   uint64_t staged = chunk->staging->offset;
   for (uint32_t i = 0; i < chunk->count; i++) {
      const struct piece *piece = &chunk->pieces[i];
      uint64_t offset = writes ? piece->destination : piece->source;
      copies[i] = writes ? (VkBufferCopy){staged, memory->offset + offset, piece->size}
                         : (VkBufferCopy){memory->offset + offset, staged, piece->size};
      accesses[0].begin = MIN(accesses[0].begin, memory->address + offset);
      accesses[0].end = MAX(accesses[0].end, memory->address + offset + piece->size);
      staged += piece->size;
   }
   vkCmdCopyBuffer(stream_order(stream, accesses, 2), (writes ? chunk->staging : memory)->buffer,
                   (writes ? memory : chunk->staging)->buffer, chunk->count, copies);
}

/* Sends a chunk on its way, and waits for the one before. */
static enum runtime_status
exchange(struct chunk *chunk, uint64_t previous_serial, struct allocation *memory, bool writes)
{
   struct runtime_device *device = memory->heap->device;
   struct stream *stream = &device->stream;
   enum runtime_status status = RUNTIME_SUCCESS;
   scheduler_lock();
   if (chunk->size && (status = stream_begin(stream)) == RUNTIME_SUCCESS &&
       (status = stream_keep(stream, chunk->staging)) == RUNTIME_SUCCESS &&
       (status = stream_keep(stream, memory)) == RUNTIME_SUCCESS) {
      record_chunk(stream, chunk, memory, writes);
      chunk->serial = stream_latest(stream);
      if (!writes || chunk->size >= SUBMIT_SIZE)
         stream_submit(stream);
   }
   scheduler_await(device, previous_serial);
   scheduler_pace(device);
   scheduler_unlock();
   return stream->lost ? RUNTIME_DEVICE_LOST : status;
}

enum runtime_status
staging_write(struct allocation *destination, const void *source, const struct runtime_transfer *transfer)
{
   if (destination->pointer) {
      region_copy(destination->pointer, source, transfer);
      return RUNTIME_SUCCESS;
   }
   struct region_cursor cursor = region_start(transfer);
   struct chunk chunk;
   chunk.serial = 0;
   enum runtime_status status;
   while ((status = next_chunk(destination->heap->device, &cursor, &chunk)) == RUNTIME_SUCCESS &&
          chunk.size) {
      char *staged = chunk.staging->pointer;
      for (const struct piece *piece = chunk.pieces; piece < chunk.pieces + chunk.count; piece++)
         staged = mempcpy(staged, (const char *)source + piece->source, piece->size);
      status = exchange(&chunk, chunk.serial, destination, true);
      allocation_release(chunk.staging);
      if (status != RUNTIME_SUCCESS)
         break;
   }
   return status;
}

static void
scatter(char *destination, const struct chunk *chunk)
{
   size_t staged = 0;
   for (const struct piece *piece = chunk->pieces; piece < chunk->pieces + chunk->count; piece++) {
      memcpy(destination + piece->destination, chunk->staging->pointer + staged, piece->size);
      staged += piece->size;
   }
}

enum runtime_status
staging_read(void *destination, struct allocation *source, const struct runtime_transfer *transfer)
{
   if (source->pointer) {
      region_copy(destination, source->pointer, transfer);
      return RUNTIME_SUCCESS;
   }
   struct region_cursor cursor = region_start(transfer);
   struct chunk chunks[2] = {0};
   for (int turn = 0;; turn ^= 1) {
      struct chunk *chunk = &chunks[turn], *previous = &chunks[!turn];
      enum runtime_status status = next_chunk(source->heap->device, &cursor, chunk);
      if (status == RUNTIME_SUCCESS)
         status = exchange(chunk, previous->serial, source, false);
      if (status == RUNTIME_SUCCESS)
         scatter(destination, previous);
      allocation_release(previous->staging);
      if (status != RUNTIME_SUCCESS || !chunk->size) {
         allocation_release(chunk->staging);
         return status;
      }
   }
}
