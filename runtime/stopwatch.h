/* Times the commands of one batch with the device's timestamps, and gives the results on the host's clock.
 * All zeros is an unused stopwatch. On a device without timestamps it does nothing.
 */
#pragma once

#include "runtime/device.h"

#include <vulkan/vulkan.h>

#define STOPWATCH_INTERVALS 64

struct interval {
   uint64_t start, end;
};

struct stopwatch {
   VkQueryPool queries;
   uint32_t count;
   struct interval *intervals[STOPWATCH_INTERVALS];
   uint64_t submitted;
};

void stopwatch_finish(struct stopwatch *stopwatch, const struct runtime_device *device);

enum runtime_status stopwatch_start(struct stopwatch *stopwatch, const struct runtime_device *device,
                                    VkCommandBuffer commands, struct interval *interval);
void stopwatch_stop(struct stopwatch *stopwatch, VkCommandBuffer commands);
void stopwatch_submit(struct stopwatch *stopwatch);

/* Fills in the intervals of a batch that is done. `clock_offset` carries over from one batch to the next. */
void stopwatch_read(struct stopwatch *stopwatch, const struct runtime_device *device, uint64_t *clock_offset);
