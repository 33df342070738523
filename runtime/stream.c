/* Batches are recycled with their command pools. Each ends in a barrier, so none depends on what came before.
 */
#include "runtime/stream.h"

#include "runtime/device_private.h"
#include "runtime/environment.h"
#include "util/text.h"

#include <sched.h>
#include <stdlib.h>

#define MAX_IDLE_BATCHES 16
#define SHORT_WAIT_NANOSECONDS 200000
#define DEVICE_STAGES (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)

struct batch {
   struct list link;
   VkCommandPool pool;
   VkCommandBuffer commands;
   uint64_t serial;
   uint32_t command_count;
   struct text kept; /* struct allocation * */
   struct stopwatch stopwatch;
};

enum runtime_status
stream_init(struct stream *stream, struct runtime_device *device)
{
   *stream = (struct stream){.device = device};
   list_init(&stream->in_flight);
   list_init(&stream->idle);
   vkGetDeviceQueue(device->handle, device->queue_family, 0, &stream->queue);

   VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                     .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
   VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
   return status_of(vkCreateSemaphore(device->handle, &info, NULL, &stream->timeline));
}

static void
destroy_batch(struct stream *stream, struct batch *batch)
{
   stopwatch_finish(&batch->stopwatch, stream->device);
   vkDestroyCommandPool(stream->device->handle, batch->pool, NULL);
   free(batch);
}

static VkResult
create_commands(const struct runtime_device *device, struct batch *batch)
{
   VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                   .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                   .queueFamilyIndex = device->queue_family};
   VkResult result = vkCreateCommandPool(device->handle, &pool, NULL, &batch->pool);
   if (result != VK_SUCCESS)
      return result;
   VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = batch->pool, .commandBufferCount = 1};
   return vkAllocateCommandBuffers(device->handle, &info, &batch->commands);
}

static VkResult
open_batch(struct stream *stream)
{
   struct batch *batch;
   VkResult result;
   if (stream->idle_count) {
      stream->idle_count--;
      batch = container_of(list_pop(&stream->idle), struct batch, link);
      result = vkResetCommandPool(stream->device->handle, batch->pool, 0);
   } else if ((batch = calloc(1, sizeof(*batch)))) {
      result = create_commands(stream->device, batch);
   } else {
      return VK_ERROR_OUT_OF_HOST_MEMORY;
   }

   VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
   if (result == VK_SUCCESS)
      result = vkBeginCommandBuffer(batch->commands, &begin);
   if (result != VK_SUCCESS) {
      destroy_batch(stream, batch);
      return result;
   }
   batch->serial = stream->submitted + 1;
   batch->command_count = 0;
   stream->open = batch;
   return VK_SUCCESS;
}

enum runtime_status
stream_begin(struct stream *stream)
{
   if (stream_is_full(stream))
      stream_submit(stream);
   if (stream->lost)
      return RUNTIME_DEVICE_LOST;
   VkResult result = stream->open ? VK_SUCCESS : open_batch(stream);
   if (result == VK_SUCCESS)
      stream->open->command_count++;
   return status_of(result);
}

static void
record_barrier(VkCommandBuffer commands, bool for_host)
{
   const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
   const VkAccessFlags reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;
   const VkAccessFlags host = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT;
   VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = writes,
                              .dstAccessMask = reads | writes | (for_host ? host : 0)};
   vkCmdPipelineBarrier(commands, DEVICE_STAGES, DEVICE_STAGES | (for_host ? VK_PIPELINE_STAGE_HOST_BIT : 0),
                        0, 1, &barrier, 0, NULL, 0, NULL);
}

static void
settle(struct stream *stream, bool for_host)
{
   if (hazard_settle(&stream->hazards) || for_host)
      record_barrier(stream->open->commands, for_host);
}

VkCommandBuffer
stream_order(struct stream *stream, const struct hazard_access *accesses, uint32_t count)
{
   if (environment_has(DEBUG_BARRIERS))
      settle(stream, false);
   if (hazard_admit(&stream->hazards, accesses, count))
      record_barrier(stream->open->commands, false);
   return stream->open->commands;
}

enum runtime_status
stream_keep(struct stream *stream, struct allocation *allocation)
{
   text_append(&stream->open->kept, &allocation, sizeof(allocation));
   if (stream->open->kept.truncated)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   allocation_retain(allocation);
   return RUNTIME_SUCCESS;
}

enum runtime_status
stream_stage(struct stream *stream, size_t size, struct allocation **allocation)
{
   enum runtime_status status = heap_allocate(stream->device->staging_heap, size, allocation);
   if (status != RUNTIME_SUCCESS)
      return status;
   status = stream_keep(stream, *allocation);
   allocation_release(*allocation);
   return status;
}

enum runtime_status
stream_start_timing(struct stream *stream, struct interval *interval)
{
   /* Work that overlapped its predecessor would be charged for part of it. */
   settle(stream, false);
   return stopwatch_start(&stream->open->stopwatch, stream->device, stream->open->commands, interval);
}

void
stream_stop_timing(struct stream *stream)
{
   stopwatch_stop(&stream->open->stopwatch, stream->open->commands);
}

bool
stream_is_full(const struct stream *stream)
{
   return stream->open && stream->open->command_count >= STREAM_BATCH_COMMANDS;
}

void
stream_submit(struct stream *stream)
{
   struct batch *batch = stream->open;
   if (!batch)
      return;
   settle(stream, true);
   stopwatch_submit(&batch->stopwatch);

   VkTimelineSemaphoreSubmitInfo serial = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                           .signalSemaphoreValueCount = 1,
                                           .pSignalSemaphoreValues = &batch->serial};
   VkSubmitInfo info = {
      VK_STRUCTURE_TYPE_SUBMIT_INFO,       .pNext = &serial,          .commandBufferCount = 1,
      .pCommandBuffers = &batch->commands, .signalSemaphoreCount = 1, .pSignalSemaphores = &stream->timeline,
   };
   if (stream->lost || vkEndCommandBuffer(batch->commands) != VK_SUCCESS ||
       vkQueueSubmit(stream->queue, 1, &info, VK_NULL_HANDLE) != VK_SUCCESS)
      stream->lost = true;

   list_append(&stream->in_flight, &batch->link);
   stream->submitted = batch->serial;
   stream->open = NULL;
}

static void
recycle(struct stream *stream, struct batch *batch)
{
   if (!stream->lost)
      stopwatch_read(&batch->stopwatch, stream->device, &stream->clock_offset);
   struct allocation **kept = (struct allocation **)batch->kept.data;
   for (size_t i = 0; i < batch->kept.length / sizeof(*kept); i++)
      allocation_release(kept[i]);
   text_finish(&batch->kept);
   batch->kept = (struct text){0};

   if (stream->idle_count == MAX_IDLE_BATCHES) {
      destroy_batch(stream, batch);
   } else {
      list_insert_after(&stream->idle, &batch->link);
      stream->idle_count++;
   }
}

void
stream_poll(struct stream *stream)
{
   VkDevice device = stream->device->handle;
   if (stream->completed < stream->submitted &&
       vkGetSemaphoreCounterValue(device, stream->timeline, &stream->completed) != VK_SUCCESS)
      stream->lost = true;
   if (stream->lost) {
      /* After a failed submission, earlier batches may still be running. */
      stream_submit(stream);
      vkQueueWaitIdle(stream->queue);
      stream->completed = stream->submitted;
   }

   while (!list_is_empty(&stream->in_flight) &&
          container_of(stream->in_flight.next, struct batch, link)->serial <= stream->completed)
      recycle(stream, container_of(list_pop(&stream->in_flight), struct batch, link));
}

static bool
completes_by(const struct stream *stream, uint64_t serial, uint64_t deadline)
{
   uint64_t reached;
   while (vkGetSemaphoreCounterValue(stream->device->handle, stream->timeline, &reached) == VK_SUCCESS) {
      if (reached >= serial || runtime_now() > deadline)
         return reached >= serial;
      sched_yield();
   }
   return false;
}

/* Waking a thread takes as long as a small kernel, so after a short wait the next begins by polling. */
void
stream_wait(struct stream *stream, uint64_t serial)
{
   uint64_t deadline = runtime_now() + SHORT_WAIT_NANOSECONDS;
   if (stream->lost || (stream->waits_are_short && completes_by(stream, serial, deadline)))
      return;

   VkSemaphoreWaitInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, .semaphoreCount = 1,
                               .pSemaphores = &stream->timeline, .pValues = &serial};
   if (vkWaitSemaphores(stream->device->handle, &info, UINT64_MAX) != VK_SUCCESS)
      stream->lost = true;
   stream->waits_are_short = runtime_now() < deadline;
}
