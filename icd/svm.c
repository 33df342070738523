/* Shared virtual memory. An allocation is a buffer that the application knows only by its address, so the
 * commands are those of buffers. It is always coherent, so mapping and migrating only order commands.
 */
#include "icd/buffer.h"
#include "icd/transfer.h"

#include <stdlib.h>

static cl_int
allocate(cl_context context, cl_svm_mem_flags flags, size_t size, size_t alignment, cl_mem *result)
{
   TRY(context_check_shares_memory(context));
   REQUIRE(context, !(flags & ~(MEMORY_DEVICE_ACCESS | CL_MEM_SVM_FINE_GRAIN_BUFFER)), CL_INVALID_VALUE,
           "%#" PRIx64 " holds flags that the device does not support for shared memory", flags);
   REQUIRE(context, is_power_of_two(alignment), CL_INVALID_VALUE, "alignment %zu is not a power of two",
           alignment);

   size_t padding = alignment > context->devices.items[0]->info->buffer_alignment ? alignment : 0;
   REQUIRE(context, size && size <= SIZE_MAX - padding, CL_INVALID_BUFFER_SIZE,
           "there can be no allocation of %zu bytes", size);
   struct memory_request request = {
      .context = context, .flags = flags & MEMORY_DEVICE_ACCESS, .shared = true};
   return buffer_create(&request, size + padding, result);
}

void *
clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
   size_t needed = alignment ? alignment : sizeof(cl_long16);
   cl_mem buffer = NULL;
   cl_int status = object_check(context, OBJECT_CONTEXT);
   if (status == CL_SUCCESS)
      status = allocate(context, flags, size, needed, &buffer);
   if (status != CL_SUCCESS)
      return object_return(buffer, status, NULL);
   return (void *)(uintptr_t)align_up(buffer->ranges[0].start, needed);
}

void
clSVMFree(cl_context context, void *pointer)
{
   if (object_check(context, OBJECT_CONTEXT) != CL_SUCCESS || !pointer)
      return;
   cl_mem buffer = context_find_shared(context, pointer).buffer;
   if (!buffer)
      report_message(context, CL_INVALID_VALUE, "%p is not shared memory of this context", pointer);
   object_release(buffer);
}

static cl_int
check_queue(cl_command_queue queue)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   return context_check_shares_memory(queue->object.context);
}

/* Checks the queue, and that the bytes lie in one allocation. */
static cl_int
find_range(cl_command_queue queue, const void *pointer, size_t size, struct location *location)
{
   TRY(check_queue(queue));
   cl_context context = queue->object.context;
   *location = context_find_shared(context, pointer);
   REQUIRE(context, location->buffer, CL_INVALID_VALUE, "%p is not shared memory of this context", pointer);
   return buffer_check_range(location->buffer, location->offset, size);
}

typedef void free_function(cl_command_queue queue, cl_uint count, void **pointers, void *data);

struct free_task {
   struct host_task task;
   free_function *function; /* Or null. */
   void *data;
   cl_uint count;
   void *pointers[];
};

static void
run_free(struct host_task *task)
{
   struct free_task *self = (struct free_task *)task;
   if (self->function)
      self->function(task->queue, self->count, self->count ? self->pointers : NULL, self->data);
   for (cl_uint i = 0; !self->function && i < self->count; i++)
      clSVMFree(task->queue->object.context, self->pointers[i]);
}

cl_int
clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void **pointers, free_function *function, void *data,
                 cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(check_queue(queue));
   REQUIRE(queue->object.context, !count == !pointers, CL_INVALID_VALUE,
           "the list of pointers and its length disagree");
   struct free_task *self = malloc(sizeof(*self) + count * sizeof(*pointers));
   REQUIRE_MEMORY(queue->object.context, self);
   *self = (struct free_task){{run_free}, function, data, count};
   for (cl_uint i = 0; i < count; i++)
      self->pointers[i] = pointers[i];
   return command_run_on_host(&(struct command){queue, CL_COMMAND_SVM_FREE, wait_count, waits, event},
                              &self->task);
}

struct copy_task {
   struct host_task task;
   void *destination;
   const void *source;
   size_t size;
};

static void
run_copy(struct host_task *task)
{
   struct copy_task *self = (struct copy_task *)task;
   memcpy(self->destination, self->source, self->size);
}

cl_int
clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void *destination, const void *source,
                   size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(check_queue(queue));
   cl_context context = queue->object.context;
   REQUIRE(context, source && destination, CL_INVALID_VALUE, "the source or the destination is null");
   uintptr_t from = (uintptr_t)source, to = (uintptr_t)destination;
   REQUIRE(context, MAX(from, to) - MIN(from, to) >= size, CL_MEM_COPY_OVERLAP,
           "the source and the destination overlap");

   struct command command = {queue, CL_COMMAND_SVM_MEMCPY, wait_count, waits, event, blocking};
   struct location location = context_find_shared(context, source);
   if (location.buffer) {
      TRY(buffer_check_range(location.buffer, location.offset, size));
      return transfer_read(&command, location.buffer, destination, transfer_range(location.offset, 0, size));
   }
   location = context_find_shared(context, destination);
   if (location.buffer) {
      TRY(buffer_check_range(location.buffer, location.offset, size));
      return transfer_write(&command, source, location.buffer, transfer_range(0, location.offset, size));
   }

   struct copy_task *self = malloc(sizeof(*self));
   REQUIRE_MEMORY(context, self);
   *self = (struct copy_task){{run_copy}, destination, source, size};
   return command_run_on_host(&command, &self->task);
}

cl_int
clEnqueueSVMMemFill(cl_command_queue queue, void *pointer, const void *pattern, size_t pattern_size,
                    size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   struct location location;
   TRY(find_range(queue, pointer, size, &location));
   struct command command = {queue, CL_COMMAND_SVM_MEMFILL, wait_count, waits, event};
   return buffer_fill(&command, location.buffer, pattern, pattern_size, location.offset, size);
}

cl_int
clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer, size_t size,
                cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   struct location location;
   TRY(find_range(queue, pointer, size, &location));
   REQUIRE(queue->object.context, size, CL_INVALID_VALUE, "the range to map is empty");
   uint32_t access;
   TRY(memory_check_map(location.buffer, flags, &access));
   return command_skip(&(struct command){queue, CL_COMMAND_SVM_MAP, wait_count, waits, event, blocking});
}

cl_int
clEnqueueSVMUnmap(cl_command_queue queue, void *pointer, cl_uint wait_count, const cl_event *waits,
                  cl_event *event)
{
   struct location location;
   TRY(find_range(queue, pointer, 0, &location));
   return command_skip(&(struct command){queue, CL_COMMAND_SVM_UNMAP, wait_count, waits, event});
}

cl_int
clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void **pointers, const size_t *sizes,
                       cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waits,
                       cl_event *event)
{
   TRY(check_queue(queue));
   TRY(memory_check_migration(queue->object.context, count && pointers, flags));
   struct location location;
   for (cl_uint i = 0; i < count; i++)
      TRY(find_range(queue, pointers[i], sizes ? sizes[i] : 0, &location));
   return command_skip(&(struct command){queue, CL_COMMAND_SVM_MIGRATE_MEM, wait_count, waits, event});
}
