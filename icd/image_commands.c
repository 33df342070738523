/* Reading, writing, copying, filling and mapping images. To a transfer, an image is bytes in rows and slices.
 */
#include "icd/buffer.h"
#include "icd/format.h"
#include "icd/image.h"
#include "icd/transfer.h"

/* Checks a command's queue, its image, and the box in it. */
static cl_int
check_box(cl_command_queue queue, cl_mem image, const size_t *origin, const size_t *region)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   cl_context context = queue->object.context;
   TRY(object_check_in(context, image, OBJECT_MEMORY));
   TRY(image_check_is_image(image));
   TRY(image_check_device(image, queue->device));

   REQUIRE(context, origin && region, CL_INVALID_VALUE, "the origin or the region is null");
   for (unsigned i = 0; i < 3; i++) {
      size_t extent = image->image.extent[i];
      REQUIRE(context, region[i] && origin[i] < extent && region[i] <= extent - origin[i], CL_INVALID_VALUE,
              "in coordinate %u, %zu pixels from %zu are no part of an extent of %zu", i, region[i],
              origin[i], extent);
   }
   return CL_SUCCESS;
}

/* The caller replaces one of the two layouts by that of the other side. */
static struct runtime_transfer
transfer_at(cl_mem image, const size_t origin[3], const size_t region[3])
{
   struct runtime_layout layout = runtime_image_layout(image->runtime, origin);
   return (struct runtime_transfer){
      layout, layout, {region[0] * image->image.pixel_size, region[1], region[2]}};
}

static cl_int
find_host_layout(cl_mem image, const size_t region[3], struct pitches pitches, struct runtime_layout *layout)
{
   REQUIRE(image->object.context, !pitches.slice || image_has_slices(image), CL_INVALID_VALUE,
           "a 1D or 2D image has no slice pitch");
   TRY(image_settle_pitches(image, region, CL_INVALID_VALUE, &pitches));
   *layout = image_layout(image, 0, &pitches);
   return CL_SUCCESS;
}

cl_int
clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                   const size_t *region, size_t row_pitch, size_t slice_pitch, void *pointer,
                   cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(check_box(queue, image, origin, region));
   struct runtime_transfer transfer = transfer_at(image, origin, region);
   TRY(find_host_layout(image, region, (struct pitches){row_pitch, slice_pitch}, &transfer.destination));
   struct command command = {queue, CL_COMMAND_READ_IMAGE, wait_count, waits, event, blocking};
   return transfer_read(&command, image, pointer, transfer);
}

cl_int
clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                    const size_t *region, size_t row_pitch, size_t slice_pitch, const void *pointer,
                    cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(check_box(queue, image, origin, region));
   struct runtime_transfer transfer = transfer_at(image, origin, region);
   TRY(find_host_layout(image, region, (struct pitches){row_pitch, slice_pitch}, &transfer.source));
   struct command command = {queue, CL_COMMAND_WRITE_IMAGE, wait_count, waits, event, blocking};
   return transfer_write(&command, pointer, image, transfer);
}

static cl_int
find_buffer_layout(cl_command_queue queue, cl_mem image, const size_t region[3], cl_mem buffer, size_t offset,
                   struct runtime_layout *layout)
{
   TRY(buffer_check(queue, buffer));
   REQUIRE(queue->object.context, image->type != CL_MEM_OBJECT_IMAGE1D_BUFFER || image->parent != buffer,
           CL_INVALID_MEM_OBJECT, "the image was made from this buffer");
   struct pitches packed = {0};
   TRY(image_settle_pitches(image, region, CL_INVALID_VALUE, &packed));
   *layout = image_layout(image, offset, &packed);
   return buffer_check_range(buffer, offset, packed.size);
}

cl_int
clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                           const size_t *region, size_t offset, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
   TRY(check_box(queue, image, origin, region));
   struct runtime_transfer transfer = transfer_at(image, origin, region);
   TRY(find_buffer_layout(queue, image, region, buffer, offset, &transfer.destination));
   struct command command = {queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, wait_count, waits, event};
   return transfer_copy(&command, image, buffer, transfer);
}

cl_int
clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                           const size_t *origin, const size_t *region, cl_uint wait_count,
                           const cl_event *waits, cl_event *event)
{
   TRY(check_box(queue, image, origin, region));
   struct runtime_transfer transfer = transfer_at(image, origin, region);
   TRY(find_buffer_layout(queue, image, region, buffer, offset, &transfer.source));
   struct command command = {queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, wait_count, waits, event};
   return transfer_copy(&command, buffer, image, transfer);
}

cl_int
clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem destination, const size_t *source_origin,
                   const size_t *destination_origin, const size_t *region, cl_uint wait_count,
                   const cl_event *waits, cl_event *event)
{
   TRY(check_box(queue, source, source_origin, region));
   TRY(check_box(queue, destination, destination_origin, region));
   cl_image_format one = source->image.format, other = destination->image.format;
   REQUIRE(queue->object.context,
           one.image_channel_order == other.image_channel_order &&
              one.image_channel_data_type == other.image_channel_data_type,
           CL_IMAGE_FORMAT_MISMATCH, "the images have different formats");

   struct runtime_transfer transfer = transfer_at(source, source_origin, region);
   transfer.destination = runtime_image_layout(destination->runtime, destination_origin);
   struct command command = {queue, CL_COMMAND_COPY_IMAGE, wait_count, waits, event};
   return transfer_copy(&command, source, destination, transfer);
}

cl_int
clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color, const size_t *origin,
                   const size_t *region, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   TRY(check_box(queue, image, origin, region));
   REQUIRE(queue->object.context, color, CL_INVALID_VALUE, "the colour is null");
   char pixel[FORMAT_MAX_PIXEL_SIZE];
   format_pack(image->image.format, color, pixel);

   struct command command = {queue, CL_COMMAND_FILL_IMAGE, wait_count, waits, event};
   TRY(command_begin(&command));
   return command_end(&command,
                      runtime_enqueue_fill_image(&command.request, image->runtime, origin, region, pixel));
}

static void
return_pitches(cl_mem image, struct runtime_layout layout, size_t *row_pitch, size_t *slice_pitch)
{
   bool layered_rows = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
   *row_pitch = layered_rows && image->host_pointer ? image->image.row_pitch : layout.row_pitch;
   if (slice_pitch)
      *slice_pitch = layered_rows ? layout.row_pitch : image_has_slices(image) ? layout.slice_pitch : 0;
}

static cl_int
map_image(struct command *command, cl_mem image, cl_map_flags flags, const size_t *origin,
          const size_t *region, size_t *row_pitch, size_t *slice_pitch, void **pointer)
{
   TRY(check_box(command->queue, image, origin, region));
   REQUIRE(image->object.context, row_pitch && (slice_pitch || !image_has_slices(image)), CL_INVALID_VALUE,
           "there is no place for a pitch");
   uint32_t access;
   TRY(memory_check_map(image, flags, &access));
   return_pitches(image, runtime_image_layout(image->runtime, origin), row_pitch, slice_pitch);

   TRY(command_begin(command));
   return command_end(
      command, runtime_enqueue_map_image(&command->request, image->runtime, origin, region, access, pointer));
}

void *
clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                  const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                  cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *status_return)
{
   struct command command = {queue, CL_COMMAND_MAP_IMAGE, wait_count, waits, event, blocking};
   void *pointer = NULL;
   cl_int status = map_image(&command, image, flags, origin, region, row_pitch, slice_pitch, &pointer);
   if (status_return)
      *status_return = status;
   return status == CL_SUCCESS ? pointer : NULL;
}
