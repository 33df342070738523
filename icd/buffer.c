/* Buffers and sub-buffers, and the commands that take one: filling and mapping. */
#include "icd/buffer.h"

#include <stdlib.h>

cl_int
buffer_check(cl_command_queue queue, cl_mem buffer)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   cl_context context = queue->object.context;
   TRY(object_check_in(context, buffer, OBJECT_MEMORY));
   REQUIRE(context, buffer->type == CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT,
           "the object is not a buffer");
   return CL_SUCCESS;
}

cl_int
buffer_check_range(cl_mem buffer, size_t offset, size_t size)
{
   REQUIRE(buffer->object.context, offset <= buffer->size && size <= buffer->size - offset, CL_INVALID_VALUE,
           "%zu bytes at offset %zu do not fit a buffer of %zu bytes", size, offset, buffer->size);
   return CL_SUCCESS;
}

static cl_int
allocate(cl_mem buffer, const struct memory_request *request)
{
   cl_context context = request->context;
   struct location shared = context_find_shared(context, buffer->host_pointer);
   buffer->shared = request->shared || shared.buffer;
   if (shared.buffer) {
      REQUIRE(context, buffer->size <= shared.buffer->size - shared.offset, CL_INVALID_BUFFER_SIZE,
              "the buffer is larger than the shared memory at its host pointer");
      return report_status(
         context,
         runtime_buffer_create_range(shared.buffer->runtime, shared.offset, buffer->size, &buffer->runtime),
         "");
   }

   struct runtime_buffer_description description = {
      .devices = context->runtime_devices,
      .device_count = context->devices.count,
      .size = buffer->size,
      .contents = request->flags & CL_MEM_COPY_HOST_PTR ? request->host_pointer : NULL,
      .host_pointer = buffer->host_pointer,
      .shared = request->shared,
   };
   return report_status(context, runtime_buffer_create(&description, &buffer->runtime), "");
}

/* Enters the buffer in the context's map: once if it is shared, and otherwise for each device. */
static cl_int
publish_addresses(cl_mem buffer, bool shared)
{
   cl_context context = buffer->object.context;
   cl_uint count = shared ? 1 : context->devices.count;
   buffer->ranges = calloc(count, sizeof(*buffer->ranges));
   REQUIRE_MEMORY(context, buffer->ranges);
   for (cl_uint i = 0; i < count; i++) {
      struct address_range *range = &buffer->ranges[i];
      *range = (struct address_range){shared ? SHARED_SPACE : (int)i, 0, buffer->size, buffer};
      TRY(report_status(
         context, runtime_buffer_address(buffer->runtime, context->runtime_devices[i], &range->start), ""));
      REQUIRE_MEMORY(context, address_map_insert(&context->addresses, range));
      buffer->range_count++;
   }
   return CL_SUCCESS;
}

cl_int
buffer_create(const struct memory_request *request, size_t size, cl_mem *result)
{
   cl_context context = request->context;
   TRY(object_check(context, OBJECT_CONTEXT));
   uint64_t limit = 0;
   for (cl_uint i = 0; i < context->devices.count; i++)
      limit = MAX(limit, context->devices.items[i]->info->max_allocation_size);

   TRY(memory_create(request, CL_MEM_OBJECT_BUFFER, NULL, result));
   REQUIRE(context, size && size <= limit, CL_INVALID_BUFFER_SIZE,
           "a buffer has 1 to %" PRIu64 " bytes, not %zu", limit, size);
   cl_mem buffer = *result;
   buffer->size = size;
   bool addressed = properties_get(&buffer->properties, CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_FALSE);
   if (addressed)
      TRY(context_check_has_addresses(context));

   TRY(allocate(buffer, request));
   return addressed || request->shared ? publish_addresses(buffer, request->shared) : CL_SUCCESS;
}

cl_mem
clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                             size_t size, void *host_pointer, cl_int *status_return)
{
   cl_mem buffer = NULL;
   cl_int status =
      buffer_create(&(struct memory_request){context, properties, flags, host_pointer}, size, &buffer);
   return object_return(buffer, status, status_return);
}

cl_mem
clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_pointer, cl_int *status_return)
{
   return clCreateBufferWithProperties(context, NULL, flags, size, host_pointer, status_return);
}

static cl_int
create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                  const cl_buffer_region *region, cl_mem *result)
{
   TRY(object_check(parent, OBJECT_MEMORY));
   cl_context context = parent->object.context;
   REQUIRE(context, parent->type == CL_MEM_OBJECT_BUFFER && !parent->parent, CL_INVALID_MEM_OBJECT,
           "only a whole buffer has sub-buffers");
   TRY(memory_create(&(struct memory_request){.context = context, .flags = flags}, CL_MEM_OBJECT_BUFFER,
                     parent, result));
   REQUIRE(context, type == CL_BUFFER_CREATE_TYPE_REGION && region, CL_INVALID_VALUE,
           "a sub-buffer needs a region");
   TRY(buffer_check_range(parent, region->origin, region->size));
   REQUIRE(context, region->size, CL_INVALID_BUFFER_SIZE, "the region is empty");
   uint32_t alignment = context->devices.items[0]->buffer_alignment;
   REQUIRE(context, region->origin % alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
           "offset %zu is not a multiple of %u", region->origin, alignment);

   cl_mem buffer = *result;
   buffer->offset = region->origin;
   buffer->size = region->size;
   if (parent->host_pointer)
      buffer->host_pointer = (char *)parent->host_pointer + region->origin;
   return report_status(
      context, runtime_buffer_create_range(parent->runtime, region->origin, region->size, &buffer->runtime),
      "");
}

cl_mem
clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                  cl_int *status_return)
{
   cl_mem buffer = NULL;
   cl_int status = create_sub_buffer(parent, flags, type, region, &buffer);
   return object_return(buffer, status, status_return);
}

cl_int
buffer_fill(struct command *command, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
            size_t size)
{
   cl_context context = buffer->object.context;
   REQUIRE(context, pattern, CL_INVALID_VALUE, "the pattern is null");
   REQUIRE(context, is_power_of_two(pattern_size) && pattern_size <= RUNTIME_MAX_PATTERN_SIZE,
           CL_INVALID_VALUE, "a pattern's size is a power of two up to %d, not %zu", RUNTIME_MAX_PATTERN_SIZE,
           pattern_size);
   REQUIRE(context, (offset | size) % pattern_size == 0, CL_INVALID_VALUE,
           "offset %zu and size %zu are not both multiples of the pattern's %zu bytes", offset, size,
           pattern_size);

   TRY(command_begin(command));
   return command_end(
      command, runtime_enqueue_fill(&command->request, buffer->runtime, offset, size, pattern, pattern_size));
}

cl_int
clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                    size_t offset, size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(buffer_check(queue, buffer));
   TRY(buffer_check_range(buffer, offset, size));
   struct command command = {queue, CL_COMMAND_FILL_BUFFER, wait_count, waits, event};
   return buffer_fill(&command, buffer, pattern, pattern_size, offset, size);
}

static cl_int
map_buffer(struct command *command, cl_mem buffer, cl_map_flags flags, size_t offset, size_t size,
           void **pointer)
{
   TRY(buffer_check(command->queue, buffer));
   TRY(buffer_check_range(buffer, offset, size));
   REQUIRE(buffer->object.context, size, CL_INVALID_VALUE, "the range to map is empty");
   uint32_t access;
   TRY(memory_check_map(buffer, flags, &access));

   TRY(command_begin(command));
   return command_end(command,
                      runtime_enqueue_map(&command->request, buffer->runtime, offset, size, access, pointer));
}

void *
clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                   size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event,
                   cl_int *status_return)
{
   struct command command = {queue, CL_COMMAND_MAP_BUFFER, wait_count, waits, event, blocking};
   void *pointer = NULL;
   cl_int status = map_buffer(&command, buffer, flags, offset, size, &pointer);
   if (status_return)
      *status_return = status;
   return status == CL_SUCCESS ? pointer : NULL;
}
