/* Moves bytes between the host and an allocation: directly if it is mapped, else through the device. */
#pragma once

#include "runtime/heap.h"
#include "runtime/region.h"

/* Call these two without the scheduler's lock. They may wait for the device. A write may still be in the
 * stream when it returns, ahead of whatever is recorded next. */
enum runtime_status staging_write(struct allocation *destination, const void *source,
                                  const struct runtime_transfer *transfer);
enum runtime_status staging_read(void *destination, struct allocation *source,
                                 const struct runtime_transfer *transfer);

/* Records the copies of a transfer. The caller has ordered them. */
void staging_record_copy(VkCommandBuffer commands, const struct allocation *destination,
                         const struct allocation *source, const struct runtime_transfer *transfer);
