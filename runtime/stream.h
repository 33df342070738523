/* A device's one Vulkan queue, which all OpenCL queues share. Commands are recorded into batches; each batch
 * has a serial number, which it signals on a timeline semaphore.
 *
 * The scheduler's lock guards a stream; only stream_wait() is called without it.
 */
#pragma once

#include "runtime/hazard.h"
#include "runtime/heap.h"
#include "runtime/stopwatch.h"

/* A batch with this many commands is due for submission, even if the device is busy. */
#define STREAM_BATCH_COMMANDS STOPWATCH_INTERVALS

struct stream {
   struct runtime_device *device;
   VkQueue queue;
   VkSemaphore timeline;
   uint64_t submitted, completed; /* Serials. */
   atomic_bool lost;
   atomic_bool waits_are_short;

   struct batch *open; /* Or null. */
   struct list in_flight, idle;
   uint32_t idle_count;
   struct hazard_tracker hazards;
   uint64_t clock_offset; /* From the device's clock to the host's. */
};

enum runtime_status stream_init(struct stream *stream, struct runtime_device *device);

/* The serial after which everything recorded so far is done. */
static inline uint64_t
stream_latest(const struct stream *stream)
{
   return stream->submitted + (stream->open != NULL);
}

/* Starts a command, and opens a batch if there is none. The next five functions need one. */
enum runtime_status stream_begin(struct stream *stream);

/* Returns where to record work that makes these accesses, after a barrier if it needs one. */
VkCommandBuffer stream_order(struct stream *stream, const struct hazard_access *accesses, uint32_t count);

/* Holds an allocation until the batch is done. */
enum runtime_status stream_keep(struct stream *stream, struct allocation *allocation);

/* Gives mapped memory that lasts until the batch is done. */
enum runtime_status stream_stage(struct stream *stream, size_t size, struct allocation **allocation);

/* Measures what is recorded between the two calls, at most once a command. `interval` is written when the
 * batch is done, and left alone on a device without timestamps. */
enum runtime_status stream_start_timing(struct stream *stream, struct interval *interval);
void stream_stop_timing(struct stream *stream);

/* Submits the open batch, if any. A failure loses the device. */
void stream_submit(struct stream *stream);
bool stream_is_full(const struct stream *stream);

/* Updates `completed`. Once the device is lost, everything counts as completed. */
void stream_poll(struct stream *stream);

/* Waits for a serial that was submitted, or for the loss of the device. */
void stream_wait(struct stream *stream, uint64_t serial);
