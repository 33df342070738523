/* Few drivers can relate their clock to the host's. But a batch runs after its submission and before it is
 * seen to be done, so the offset between the clocks is moved, as little as possible, whenever it says
 * otherwise.
 */
#include "runtime/stopwatch.h"

#include "runtime/device_private.h"

#include <time.h>

uint64_t
runtime_now(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

void
stopwatch_finish(struct stopwatch *stopwatch, const struct runtime_device *device)
{
   vkDestroyQueryPool(device->handle, stopwatch->queries, NULL);
}

enum runtime_status
stopwatch_start(struct stopwatch *stopwatch, const struct runtime_device *device, VkCommandBuffer commands,
                struct interval *interval)
{
   if (!device->timestamp_bits)
      return RUNTIME_SUCCESS;
   if (!stopwatch->queries) {
      VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                    .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                    .queryCount = 2 * STOPWATCH_INTERVALS};
      VkResult result = vkCreateQueryPool(device->handle, &info, NULL, &stopwatch->queries);
      if (result != VK_SUCCESS)
         return status_of(result);
   }
   if (!stopwatch->count)
      vkCmdResetQueryPool(commands, stopwatch->queries, 0, 2 * STOPWATCH_INTERVALS);
   vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stopwatch->queries,
                       2 * stopwatch->count);
   stopwatch->intervals[stopwatch->count++] = interval;
   return RUNTIME_SUCCESS;
}

void
stopwatch_stop(struct stopwatch *stopwatch, VkCommandBuffer commands)
{
   if (stopwatch->count)
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stopwatch->queries,
                          2 * stopwatch->count - 1);
}

void
stopwatch_submit(struct stopwatch *stopwatch)
{
   if (stopwatch->count)
      stopwatch->submitted = runtime_now();
}

/* In fixed point, which raises no floating-point flag in the application's thread. */
static uint64_t
nanoseconds(const struct runtime_device *device, uint64_t ticks)
{
   return (unsigned __int128)(ticks & low_bits(device->timestamp_bits)) * device->tick_length >> 32;
}

void
stopwatch_read(struct stopwatch *stopwatch, const struct runtime_device *device, uint64_t *clock_offset)
{
   uint64_t ticks[2 * STOPWATCH_INTERVALS];
   uint32_t count = stopwatch->count;
   stopwatch->count = 0;
   if (!count || vkGetQueryPoolResults(device->handle, stopwatch->queries, 0, 2 * count, sizeof(ticks), ticks,
                                       sizeof(*ticks), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
      return;

   uint64_t first = nanoseconds(device, ticks[0]),
            length = nanoseconds(device, ticks[2 * count - 1] - ticks[0]);
   uint64_t start = MAX(stopwatch->submitted, MIN(first + *clock_offset, runtime_now() - length));
   *clock_offset = start - first;
   for (uint32_t i = 0; i < count; i++) {
      stopwatch->intervals[i]->start = start + nanoseconds(device, ticks[2 * i] - ticks[0]);
      stopwatch->intervals[i]->end = start + nanoseconds(device, ticks[2 * i + 1] - ticks[0]);
   }
}
