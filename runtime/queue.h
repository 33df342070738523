/* Queues and their commands. Every function is thread-safe, and may be called from a callback.
 *
 * The caller checks ranges, overlap and that each object was made for the queue's device. Descriptions,
 * patterns and arguments are copied; the host memory of a read or write must last until the command ends.
 */
#pragma once

#include "runtime/event.h"
#include "runtime/memory.h"
#include "runtime/program.h"

enum runtime_queue_flag {
   RUNTIME_QUEUE_OUT_OF_ORDER = 1 << 0,
   RUNTIME_QUEUE_PROFILING = 1 << 1,
};

struct runtime_queue;

enum runtime_status runtime_queue_create(struct runtime_device *device, uint32_t flags,
                                         struct runtime_queue **result);
/* Flushes without waiting. The commands go on, and their events stay valid. */
void runtime_queue_destroy(struct runtime_queue *queue);
/* Applies to later commands. */
void runtime_queue_set_flags(struct runtime_queue *queue, uint32_t flags);

/* These fail only when the device is lost. */
enum runtime_status runtime_queue_flush(struct runtime_queue *queue);
enum runtime_status runtime_queue_finish(struct runtime_queue *queue);

/* What every command is given. */
struct runtime_request {
   struct runtime_queue *queue;
   struct runtime_event *const *waits; /* Of any queue or device. If one fails, the command is aborted. */
   uint32_t wait_count;
   bool blocking;                /* Wait for the command, and return how it ended. */
   struct runtime_event **event; /* Or null. Takes a reference if the call succeeds. */

   /* For a launch: buffers that the kernel may reach through pointers other than its arguments. */
   struct runtime_memory *const *indirect;
   uint32_t indirect_count;
};

/* A region is a size in bytes, rows and slices; this is where it lies in a buffer or in host memory. A plain
 * range is the region {size, 1, 1}, whose pitches are not read. */
struct runtime_layout {
   size_t offset, row_pitch, slice_pitch;
};

struct runtime_transfer {
   struct runtime_layout source, destination;
   size_t region[3]; /* No zeros. */
};

enum runtime_status runtime_enqueue_read(const struct runtime_request *request, struct runtime_memory *source,
                                         void *destination, const struct runtime_transfer *transfer);
enum runtime_status runtime_enqueue_write(const struct runtime_request *request, const void *source,
                                          struct runtime_memory *destination,
                                          const struct runtime_transfer *transfer);
enum runtime_status runtime_enqueue_copy(const struct runtime_request *request, struct runtime_memory *source,
                                         struct runtime_memory *destination,
                                         const struct runtime_transfer *transfer);

#define RUNTIME_MAX_PATTERN_SIZE 128

/* `pattern_size` is a power of two that divides `offset` and `size`. `size` may be 0. */
enum runtime_status runtime_enqueue_fill(const struct runtime_request *request, struct runtime_memory *buffer,
                                         size_t offset, size_t size, const void *pattern,
                                         size_t pattern_size);

enum runtime_map_flag {
   RUNTIME_MAP_READ = 1 << 0,  /* The host sees the contents. Leave it out only to discard them. */
   RUNTIME_MAP_WRITE = 1 << 1, /* The unmap carries the host's changes back. */
};

/* `pointer` is set at once, and its contents are there when the command ends. */
enum runtime_status runtime_enqueue_map(const struct runtime_request *request, struct runtime_memory *buffer,
                                        size_t offset, size_t size, uint32_t flags, void **pointer);
enum runtime_status runtime_enqueue_unmap(const struct runtime_request *request,
                                          struct runtime_memory *memory, void *pointer);

/* Brings the contents to the queue's device ahead of their use. */
enum runtime_status runtime_enqueue_migrate(const struct runtime_request *request,
                                            struct runtime_memory *const *memories, uint32_t count);

/* Takes its place in the order as a command with work to do would. */
enum runtime_status runtime_enqueue_nothing(const struct runtime_request *request);

/* Without a wait list, both wait for all earlier commands of the queue. Later ones wait for a barrier. */
enum runtime_status runtime_enqueue_marker(const struct runtime_request *request);
enum runtime_status runtime_enqueue_barrier(const struct runtime_request *request);

/* Unused dimensions have offset 0 and sizes 1. */
struct runtime_range {
   uint32_t dimensions;
   size_t offset[3];
   size_t size[3]; /* With a zero among them, the launch does nothing. */
   uint32_t
      local_size[3]; /* Need not divide `size`. All zeros takes the kernel's required size or a good one. */
};

/* The local size that a launch of this range gets. */
void runtime_kernel_local_size(const struct runtime_kernel *kernel, const struct runtime_range *range,
                               uint32_t local_size[3]);

/* Compiles the variant that the launch needs, if it is new. A refusal appends its cause to `log`. */
enum runtime_status runtime_enqueue_launch(const struct runtime_request *request,
                                           struct runtime_kernel *kernel,
                                           const struct runtime_argument *arguments,
                                           const struct runtime_range *range, struct text *log);
