/* Reads, writes, copies and fills. Each is a plain memcpy where the memory is mapped and nothing is in its
 * way. */
#include "runtime/transfer.h"
#include "runtime/scheduler.h"
#include "runtime/staging.h"

#include <string.h>

/* Up to this size, copying on the host beats a round trip to the device, and staging a write beats a stall.
 */
#define SMALL_SIZE (64 << 10)
#define TILE_SIZE (256 << 10)

/* Offsets count from the start of the root, or of `host`. */
struct transfer {
   struct runtime_transfer layout;
   struct allocation *source, *destination;
   void *host;
   uint32_t pattern_size;
   char pattern[];
};

/* The last of the work that the command follows which can touch the same bytes. */
static uint64_t
conflicting_serial(const struct command *command)
{
   uint64_t serial = command->event.device->opaque_serial;
   for (uint32_t i = 0; i < command->use_count; i++) {
      const struct storage *storage = command->uses[i].storage;
      serial = MAX(serial, command_writes(command, i) ? storage->last_use : storage->last_write);
   }
   return MIN(serial, command->serial);
}

static bool
is_small(const struct command *command)
{
   const struct transfer *transfer = command->payload;
   return region_size(transfer->layout.region) <= SMALL_SIZE;
}

static bool
is_unhindered(const struct command *command)
{
   const struct runtime_device *device = command->event.device;
   return device->info.unified_memory && conflicting_serial(command) <= device->stream.completed;
}

/* Staging queues up behind earlier work by itself, but only a blocking call can afford to wait in that queue.
 */
static bool
plan_read(struct command *command, uint64_t *due)
{
   if (command->event.device->info.unified_memory)
      *due = conflicting_serial(command);
   else
      *due = command->blocking ? 0 : command->serial;
   return true;
}

/* Recording takes the source at once, which is too early if work in flight may write to the host's memory. */
static bool
plan_write(struct command *command, uint64_t *due)
{
   const struct runtime_device *device = command->event.device;
   bool records =
      is_small(command) && !is_unhindered(command) && device->opaque_serial <= device->stream.completed;
   return !records && plan_read(command, due);
}

static bool
plan_within_device(struct command *command, uint64_t *due)
{
   *due = 0;
   return is_small(command) && is_unhindered(command) &&
          (!command->profiled || command->serial <= command->event.device->stream.completed);
}

static enum runtime_status
run_read(struct command *command)
{
   struct transfer *transfer = command->payload;
   return staging_read(transfer->host, transfer->source, &transfer->layout);
}

static enum runtime_status
run_write(struct command *command)
{
   struct transfer *transfer = command->payload;
   enum runtime_status status = staging_write(transfer->destination, transfer->host, &transfer->layout);
   if (transfer->destination->pointer)
      return status;

   /* The last chunk is still in the stream. */
   scheduler_lock();
   command->serial = stream_latest(&command->event.device->stream);
   if (command->profiled)
      scheduler_await(command->event.device, command->serial);
   scheduler_unlock();
   return status;
}

static enum runtime_status
record_write(struct command *command, VkCommandBuffer commands)
{
   const struct transfer *transfer = command->payload;
   const size_t *region = transfer->layout.region;
   struct allocation *staging;
   enum runtime_status status = stream_stage(&command->event.device->stream, region_size(region), &staging);
   if (status != RUNTIME_SUCCESS)
      return status;
   struct runtime_transfer gather = transfer->layout, scatter = transfer->layout;
   gather.destination = scatter.source = (struct runtime_layout){0, region[0], region[0] * region[1]};
   region_copy(staging->pointer, transfer->host, &gather);
   staging_record_copy(commands, transfer->destination, staging, &scatter);
   return RUNTIME_SUCCESS;
}

static enum runtime_status
run_copy(struct command *command)
{
   const struct transfer *transfer = command->payload;
   region_copy(transfer->destination->pointer, transfer->source->pointer, &transfer->layout);
   return RUNTIME_SUCCESS;
}

static enum runtime_status
record_copy(struct command *command, VkCommandBuffer commands)
{
   const struct transfer *transfer = command->payload;
   staging_record_copy(commands, transfer->destination, transfer->source, &transfer->layout);
   return RUNTIME_SUCCESS;
}

static void
repeat_pattern(char *destination, size_t size, const struct transfer *transfer)
{
   memcpy(destination, transfer->pattern, transfer->pattern_size);
   for (size_t done = transfer->pattern_size; done < size; done *= 2)
      memcpy(destination + done, destination, MIN(done, size - done));
}

static enum runtime_status
run_fill(struct command *command)
{
   const struct transfer *transfer = command->payload;
   struct region_cursor cursor = region_start(&transfer->layout);
   for (struct piece piece; region_next(&cursor, SIZE_MAX, &piece);)
      repeat_pattern(transfer->destination->pointer + piece.destination, piece.size, transfer);
   return RUNTIME_SUCCESS;
}

/* Vulkan fills only whole words with one word. Anything else is copied from a tile of the pattern. */
static enum runtime_status
record_fill(struct command *command, VkCommandBuffer commands)
{
   const struct transfer *transfer = command->payload;
   const struct allocation *buffer = transfer->destination;
   struct region_cursor cursor = region_start(&transfer->layout);
   size_t offset = transfer->layout.destination.offset, size = cursor.transfer.region[0];
   uint32_t word;
   if (transfer->pattern_size <= sizeof(word) && size == region_size(transfer->layout.region) &&
       (offset | size) % sizeof(word) == 0) {
      repeat_pattern((char *)&word, sizeof(word), transfer);
      vkCmdFillBuffer(commands, buffer->buffer, buffer->offset + offset, size, word);
      return RUNTIME_SUCCESS;
   }

   struct allocation *tile;
   enum runtime_status status = stream_stage(&command->event.device->stream, MIN(size, TILE_SIZE), &tile);
   if (status != RUNTIME_SUCCESS)
      return status;
   repeat_pattern(tile->pointer, MIN(size, TILE_SIZE), transfer);
   for (struct piece piece; region_next(&cursor, TILE_SIZE, &piece);)
      vkCmdCopyBuffer(commands, tile->buffer, buffer->buffer, 1,
                      &(VkBufferCopy){tile->offset, buffer->offset + piece.destination, piece.size});
   return RUNTIME_SUCCESS;
}

static const struct command_kind read_kind = {plan_read, NULL, run_read};
static const struct command_kind write_kind = {plan_write, record_write, run_write};
static const struct command_kind copy_kind = {plan_within_device, record_copy, run_copy};
static const struct command_kind fill_kind = {plan_within_device, record_fill, run_fill};

static struct allocation *
use_side(struct command *command, struct runtime_memory *memory, struct runtime_layout *layout,
         const size_t region[3], uint32_t access)
{
   if (!memory)
      return NULL;
   struct storage *storage =
      command_use(command, memory, layout->offset, region_span(layout, region), access);
   layout->offset += memory->offset;
   return storage ? storage->allocation : NULL;
}

static struct command *
create_transfer(const struct runtime_request *request, const struct command_kind *kind,
                struct runtime_memory *source, struct runtime_memory *destination, const void *host,
                const struct runtime_transfer *layout)
{
   size_t size = sizeof(struct transfer) + (kind == &fill_kind ? RUNTIME_MAX_PATTERN_SIZE : 0);
   struct command *command = command_create(request, kind, 2, size);
   if (!command)
      return NULL;
   struct transfer *transfer = command->payload;
   transfer->layout = *layout;
   transfer->host = (void *)host;
   transfer->destination =
      use_side(command, destination, &transfer->layout.destination, layout->region, COMPILER_ACCESS_WRITE);
   transfer->source =
      use_side(command, source, &transfer->layout.source, layout->region, COMPILER_ACCESS_READ);
   return command;
}

enum runtime_status
runtime_enqueue_read(const struct runtime_request *request, struct runtime_memory *source, void *destination,
                     const struct runtime_transfer *transfer)
{
   return command_enqueue(create_transfer(request, &read_kind, source, NULL, destination, transfer), request);
}

enum runtime_status
runtime_enqueue_write(const struct runtime_request *request, const void *source,
                      struct runtime_memory *destination, const struct runtime_transfer *transfer)
{
   return command_enqueue(create_transfer(request, &write_kind, NULL, destination, source, transfer),
                          request);
}

enum runtime_status
runtime_enqueue_copy(const struct runtime_request *request, struct runtime_memory *source,
                     struct runtime_memory *destination, const struct runtime_transfer *transfer)
{
   return command_enqueue(create_transfer(request, &copy_kind, source, destination, NULL, transfer), request);
}

enum runtime_status
transfer_enqueue_fill(const struct runtime_request *request, struct runtime_memory *memory,
                      const struct runtime_transfer *region, const void *pattern, size_t pattern_size)
{
   struct command *command = create_transfer(request, &fill_kind, NULL, memory, NULL, region);
   if (command) {
      while (pattern_size > 1 &&
             memcmp(pattern, (const char *)pattern + pattern_size / 2, pattern_size / 2) == 0)
         pattern_size /= 2;
      struct transfer *transfer = command->payload;
      transfer->pattern_size = pattern_size;
      memcpy(transfer->pattern, pattern, pattern_size);
   }
   return command_enqueue(command, request);
}

enum runtime_status
runtime_enqueue_fill(const struct runtime_request *request, struct runtime_memory *buffer, size_t offset,
                     size_t size, const void *pattern, size_t pattern_size)
{
   if (!size)
      return runtime_enqueue_nothing(request);
   struct runtime_transfer range = {{offset}, {offset}, {size, 1, 1}};
   return transfer_enqueue_fill(request, buffer, &range, pattern, pattern_size);
}
