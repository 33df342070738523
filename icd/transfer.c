/* Reading, writing and copying buffers. A plain range is a rectangle of one row. */
#include "icd/transfer.h"

#include "icd/buffer.h"

/* One end of a transfer, as the application gives it. */
struct side {
   cl_mem buffer; /* Null for host memory. */
   const size_t *origin;
   size_t row_pitch, slice_pitch;
};

/* Adds the distance from the first byte of a rectangle to `position`. Returns false on overflow. */
static bool
advance(size_t *offset, const struct runtime_layout *layout, const size_t position[3])
{
   size_t rows, slices;
   return !(__builtin_mul_overflow(position[1], layout->row_pitch, &rows) ||
            __builtin_mul_overflow(position[2], layout->slice_pitch, &slices) ||
            __builtin_add_overflow(*offset, position[0], offset) ||
            __builtin_add_overflow(*offset, rows, offset) || __builtin_add_overflow(*offset, slices, offset));
}

static cl_int
find_layout(cl_context context, const struct side *side, const size_t region[3],
            struct runtime_layout *layout)
{
   REQUIRE(context, side->origin, CL_INVALID_VALUE, "an origin is null");
   size_t row_pitch = side->row_pitch ? side->row_pitch : region[0], slice_size;
   REQUIRE(context, row_pitch >= region[0], CL_INVALID_VALUE, "row pitch %zu is less than a row of %zu bytes",
           row_pitch, region[0]);
   REQUIRE(context, !__builtin_mul_overflow(row_pitch, region[1], &slice_size), CL_INVALID_VALUE,
           "the region is larger than memory");
   size_t slice_pitch = side->slice_pitch ? side->slice_pitch : slice_size;
   REQUIRE(context, slice_pitch >= slice_size && slice_pitch % row_pitch == 0, CL_INVALID_VALUE,
           "slice pitch %zu is not %zu or more whole rows of %zu bytes", slice_pitch, region[1], row_pitch);

   *layout = (struct runtime_layout){0, row_pitch, slice_pitch};
   size_t extent = 0;
   REQUIRE(context,
           advance(&layout->offset, layout, side->origin) &&
              advance(&extent, layout, (size_t[]){region[0], region[1] - 1, region[2] - 1}),
           CL_INVALID_VALUE, "the region lies past the end of memory");
   return side->buffer ? buffer_check_range(side->buffer, layout->offset, extent) : CL_SUCCESS;
}

static cl_int
find_rectangles(cl_context context, struct side source, struct side destination, const size_t *region,
                struct runtime_transfer *transfer)
{
   REQUIRE(context, region && region[0] && region[1] && region[2], CL_INVALID_VALUE,
           "the region is null or empty");
   *transfer = (struct runtime_transfer){.region = {region[0], region[1], region[2]}};
   TRY(find_layout(context, &source, region, &transfer->source));
   return find_layout(context, &destination, region, &transfer->destination);
}

/* A buffer over shared memory may be read into, or written from, its own host pointer. */
static bool
is_in_place(cl_mem memory, const struct runtime_layout *own, const void *pointer,
            const struct runtime_layout *host)
{
   return memory->shared &&
          (uintptr_t)memory->host_pointer + own->offset == (uintptr_t)pointer + host->offset &&
          own->row_pitch == host->row_pitch && own->slice_pitch == host->slice_pitch;
}

/* Kernels may be using a host pointer that is shared memory, so the transfer must name its buffer. Sets
 * `shared` to that, and moves the layout to it. */
static cl_int
check_host_side(cl_mem memory, cl_map_flags access, const void *pointer, const size_t region[3],
                struct runtime_layout *layout, cl_mem *shared)
{
   cl_context context = memory->object.context;
   REQUIRE(context, pointer, CL_INVALID_VALUE, "the host pointer is null");
   TRY(memory_check_host_access(memory, access));

   struct location location = context_find_shared(context, pointer);
   *shared = location.buffer;
   if (!location.buffer)
      return CL_SUCCESS;
   layout->offset += location.offset;
   return buffer_check_range(location.buffer, layout->offset,
                             region[0] + (region[1] - 1) * layout->row_pitch +
                                (region[2] - 1) * layout->slice_pitch);
}

cl_int
transfer_read(struct command *command, cl_mem source, void *pointer, struct runtime_transfer transfer)
{
   bool in_place = is_in_place(source, &transfer.source, pointer, &transfer.destination);
   cl_mem shared;
   TRY(check_host_side(source, CL_MAP_READ, pointer, transfer.region, &transfer.destination, &shared));
   if (in_place || !transfer.region[0])
      return command_skip(command);
   if (shared)
      return transfer_copy(command, source, shared, transfer);
   TRY(command_begin(command));
   return command_end(command, runtime_enqueue_read(&command->request, source->runtime, pointer, &transfer));
}

cl_int
transfer_write(struct command *command, const void *pointer, cl_mem destination,
               struct runtime_transfer transfer)
{
   bool in_place = is_in_place(destination, &transfer.destination, pointer, &transfer.source);
   cl_mem shared;
   TRY(check_host_side(destination, CL_MAP_WRITE, pointer, transfer.region, &transfer.source, &shared));
   if (in_place || !transfer.region[0])
      return command_skip(command);
   if (shared)
      return transfer_copy(command, shared, destination, transfer);
   TRY(command_begin(command));
   return command_end(command,
                      runtime_enqueue_write(&command->request, pointer, destination->runtime, &transfer));
}

/* Finds the object that owns the bytes of `memory`, and moves the layout to it. */
static cl_mem
find_owner(cl_mem memory, struct runtime_layout *layout)
{
   for (; memory->parent; memory = memory->parent)
      layout->offset += memory->offset;
   return memory;
}

/* Rows are counted through all slices. */
static size_t
row_start(const struct runtime_layout *layout, const size_t region[3], size_t row)
{
   return layout->offset + row / region[1] * layout->slice_pitch + row % region[1] * layout->row_pitch;
}

/* The rows of each side ascend, so one merge of the two finds any overlap. */
static bool
overlaps(cl_mem source, cl_mem destination, struct runtime_transfer transfer)
{
   if (find_owner(source, &transfer.source) != find_owner(destination, &transfer.destination))
      return false;
   const size_t *region = transfer.region;
   size_t row_count = region[1] * region[2];
   for (size_t source_row = 0, destination_row = 0; source_row < row_count && destination_row < row_count;) {
      size_t from = row_start(&transfer.source, region, source_row);
      size_t to = row_start(&transfer.destination, region, destination_row);
      if (from + region[0] <= to)
         source_row++;
      else if (to + region[0] <= from)
         destination_row++;
      else
         return true;
   }
   return false;
}

cl_int
transfer_copy(struct command *command, cl_mem source, cl_mem destination, struct runtime_transfer transfer)
{
   if (!transfer.region[0])
      return command_skip(command);
   REQUIRE(source->object.context, !overlaps(source, destination, transfer), CL_MEM_COPY_OVERLAP,
           "the source and the destination overlap");
   TRY(command_begin(command));
   return command_end(
      command, runtime_enqueue_copy(&command->request, source->runtime, destination->runtime, &transfer));
}

cl_int
clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                    void *pointer, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(buffer_check(queue, buffer));
   TRY(buffer_check_range(buffer, offset, size));
   struct command command = {queue, CL_COMMAND_READ_BUFFER, wait_count, waits, event, blocking};
   return transfer_read(&command, buffer, pointer, transfer_range(offset, 0, size));
}

cl_int
clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                     const void *pointer, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(buffer_check(queue, buffer));
   TRY(buffer_check_range(buffer, offset, size));
   struct command command = {queue, CL_COMMAND_WRITE_BUFFER, wait_count, waits, event, blocking};
   return transfer_write(&command, pointer, buffer, transfer_range(0, offset, size));
}

cl_int
clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem destination, size_t source_offset,
                    size_t destination_offset, size_t size, cl_uint wait_count, const cl_event *waits,
                    cl_event *event)
{
   TRY(buffer_check(queue, source));
   TRY(buffer_check(queue, destination));
   TRY(buffer_check_range(source, source_offset, size));
   TRY(buffer_check_range(destination, destination_offset, size));
   struct command command = {queue, CL_COMMAND_COPY_BUFFER, wait_count, waits, event};
   return transfer_copy(&command, source, destination,
                        transfer_range(source_offset, destination_offset, size));
}

cl_int
clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *buffer_origin,
                        const size_t *host_origin, const size_t *region, size_t buffer_row_pitch,
                        size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                        void *pointer, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(buffer_check(queue, buffer));
   struct side from = {buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch};
   struct side to = {NULL, host_origin, host_row_pitch, host_slice_pitch};
   struct runtime_transfer transfer;
   TRY(find_rectangles(queue->object.context, from, to, region, &transfer));
   struct command command = {queue, CL_COMMAND_READ_BUFFER_RECT, wait_count, waits, event, blocking};
   return transfer_read(&command, buffer, pointer, transfer);
}

cl_int
clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *buffer_origin,
                         const size_t *host_origin, const size_t *region, size_t buffer_row_pitch,
                         size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                         const void *pointer, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(buffer_check(queue, buffer));
   struct side from = {NULL, host_origin, host_row_pitch, host_slice_pitch};
   struct side to = {buffer, buffer_origin, buffer_row_pitch, buffer_slice_pitch};
   struct runtime_transfer transfer;
   TRY(find_rectangles(queue->object.context, from, to, region, &transfer));
   struct command command = {queue, CL_COMMAND_WRITE_BUFFER_RECT, wait_count, waits, event, blocking};
   return transfer_write(&command, pointer, buffer, transfer);
}

cl_int
clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem destination,
                        const size_t *source_origin, const size_t *destination_origin, const size_t *region,
                        size_t source_row_pitch, size_t source_slice_pitch, size_t destination_row_pitch,
                        size_t destination_slice_pitch, cl_uint wait_count, const cl_event *waits,
                        cl_event *event)
{
   TRY(buffer_check(queue, source));
   TRY(buffer_check(queue, destination));
   struct side from = {source, source_origin, source_row_pitch, source_slice_pitch};
   struct side to = {destination, destination_origin, destination_row_pitch, destination_slice_pitch};
   struct runtime_transfer transfer;
   TRY(find_rectangles(queue->object.context, from, to, region, &transfer));
   REQUIRE(queue->object.context,
           source != destination || transfer.source.row_pitch == transfer.destination.row_pitch ||
              transfer.source.slice_pitch == transfer.destination.slice_pitch,
           CL_INVALID_VALUE, "within one buffer, the source and the destination differ in both pitches");
   struct command command = {queue, CL_COMMAND_COPY_BUFFER_RECT, wait_count, waits, event};
   return transfer_copy(&command, source, destination, transfer);
}
