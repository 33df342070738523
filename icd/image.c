/* Making images. */
#include "icd/image.h"

#include "icd/format.h"

static const cl_mem_object_type object_types[] = {
   [COMPILER_IMAGE_1D] = CL_MEM_OBJECT_IMAGE1D,
   [COMPILER_IMAGE_1D_ARRAY] = CL_MEM_OBJECT_IMAGE1D_ARRAY,
   [COMPILER_IMAGE_1D_BUFFER] = CL_MEM_OBJECT_IMAGE1D_BUFFER,
   [COMPILER_IMAGE_2D] = CL_MEM_OBJECT_IMAGE2D,
   [COMPILER_IMAGE_2D_ARRAY] = CL_MEM_OBJECT_IMAGE2D_ARRAY,
   [COMPILER_IMAGE_3D] = CL_MEM_OBJECT_IMAGE3D,
};

cl_int
image_find_type(cl_context context, cl_mem_object_type object_type, cl_int code,
                enum compiler_image_type *type)
{
   for (*type = 0; *type < ARRAY_LENGTH(object_types); ++*type) {
      if (object_types[*type] == object_type)
         return CL_SUCCESS;
   }
   return report(context, code, "%#x is not a type of image", object_type);
}

cl_int
image_check_context(cl_context context)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   for (cl_uint i = 0; i < context->devices.count; i++) {
      if (device_has(context->devices.items[i], COMPILER_FEATURE_IMAGES))
         return CL_SUCCESS;
   }
   return report(context, CL_INVALID_OPERATION, "no device of the context supports images");
}

bool
image_has_format(cl_device_id device, cl_mem_flags flags, enum compiler_image_type type,
                 cl_image_format format)
{
   uint32_t needed = (flags & CL_MEM_WRITE_ONLY ? 0 : RUNTIME_IMAGE_READ) |
                     (flags & CL_MEM_READ_ONLY ? 0 : RUNTIME_IMAGE_WRITE) |
                     (flags & CL_MEM_KERNEL_READ_AND_WRITE ? RUNTIME_IMAGE_READ_WRITE : 0);
   return (runtime_image_format_uses(device->runtime, type, format_to_runtime(format)) & needed) == needed;
}

static bool
has_room(cl_device_id device, const struct image *image)
{
   const struct runtime_image_limits *limits = &device->info->images;
   const uint32_t largest[][3] = {
      [COMPILER_IMAGE_1D] = {limits->size_2d, 1, 1},
      [COMPILER_IMAGE_1D_ARRAY] = {limits->size_2d, limits->array_layers, 1},
      [COMPILER_IMAGE_1D_BUFFER] = {limits->buffer_size, 1, 1},
      [COMPILER_IMAGE_2D] = {limits->size_2d, limits->size_2d, 1},
      [COMPILER_IMAGE_2D_ARRAY] = {limits->size_2d, limits->size_2d, limits->array_layers},
      [COMPILER_IMAGE_3D] = {limits->size_3d, limits->size_3d, limits->size_3d},
   };
   const size_t *extent = image->extent;
   const uint32_t *limit = largest[image->type];
   return extent[0] <= limit[0] && extent[1] <= limit[1] && extent[2] <= limit[2];
}

static bool
can_hold(cl_device_id device, cl_mem memory)
{
   const struct image *image = &memory->image;
   return has_room(device, image) && image_has_format(device, memory->flags, image->type, image->format);
}

cl_int
image_check_device(cl_mem memory, cl_device_id device)
{
   if (can_hold(device, memory))
      return CL_SUCCESS;
   cl_context context = memory->object.context;
   const struct image *image = &memory->image;
   REQUIRE(context, device_has(device, COMPILER_FEATURE_IMAGES), CL_INVALID_OPERATION,
           "the device does not support images");
   REQUIRE(context, has_room(device, image), CL_INVALID_IMAGE_SIZE,
           "%zu x %zu x %zu is past the device's limits for this type of image", image->extent[0],
           image->extent[1], image->extent[2]);
   return report(context, CL_IMAGE_FORMAT_NOT_SUPPORTED,
                 "the device lacks channel order %#x with type %#x for this kind of access",
                 image->format.image_channel_order, image->format.image_channel_data_type);
}

cl_int
image_settle_pitches(cl_mem image, const size_t extent[3], cl_int code, struct pitches *pitches)
{
   cl_context context = image->object.context;
   size_t row_size = extent[0] * image->image.pixel_size, slice_size;
   bool layered_rows = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
   pitches->row = pitches->row ? pitches->row : row_size;
   REQUIRE(context, pitches->row >= row_size, code, "row pitch %zu is less than a row of %zu bytes",
           pitches->row, row_size);
   REQUIRE(context, !__builtin_mul_overflow(pitches->row, layered_rows ? 1 : extent[1], &slice_size), code,
           "row pitch %zu is too large", pitches->row);

   pitches->slice = pitches->slice ? pitches->slice : slice_size;
   REQUIRE(context, pitches->slice >= slice_size, code, "slice pitch %zu is less than a slice of %zu bytes",
           pitches->slice, slice_size);
   REQUIRE(context, !__builtin_mul_overflow(pitches->slice, extent[layered_rows ? 1 : 2], &pitches->size),
           code, "slice pitch %zu is too large", pitches->slice);
   return CL_SUCCESS;
}

/* Also checks that some device can hold the image. */
static cl_int
set_extent(cl_mem memory, const cl_image_desc *description)
{
   const size_t width = description->image_width, height = description->image_height,
                layers = description->image_array_size;
   const size_t extents[][3] = {
      [COMPILER_IMAGE_1D] = {width, 1, 1},
      [COMPILER_IMAGE_1D_ARRAY] = {width, layers, 1},
      [COMPILER_IMAGE_1D_BUFFER] = {width, 1, 1},
      [COMPILER_IMAGE_2D] = {width, height, 1},
      [COMPILER_IMAGE_2D_ARRAY] = {width, height, layers},
      [COMPILER_IMAGE_3D] = {width, height, description->image_depth},
   };
   cl_context context = memory->object.context;
   for (unsigned i = 0; i < 3; i++) {
      size_t extent = extents[memory->image.type][i];
      REQUIRE(context, extent, CL_INVALID_IMAGE_DESCRIPTOR, "the image has no extent in coordinate %u", i);

      memory->image.extent[i] = extent;
   }
   for (cl_uint i = 0; i < context->devices.count; i++) {
      if (can_hold(context->devices.items[i], memory))
         return CL_SUCCESS;
   }
   return image_check_device(memory, context->devices.items[0]);
}

static cl_int
set_pitches(cl_mem memory, const cl_image_desc *description, bool has_contents, struct pitches *pitches)
{
   cl_context context = memory->object.context;
   struct image *image = &memory->image;
   *pitches = (struct pitches){description->image_row_pitch,
                               image_has_slices(memory) ? description->image_slice_pitch : 0};
   REQUIRE(context, has_contents || !(pitches->row || pitches->slice), CL_INVALID_IMAGE_DESCRIPTOR,
           "an image without a host pointer or a buffer has no pitches");
   TRY(image_settle_pitches(memory, image->extent, CL_INVALID_IMAGE_DESCRIPTOR, pitches));
   REQUIRE(context, pitches->row % image->pixel_size == 0 && pitches->slice % pitches->row == 0,
           CL_INVALID_IMAGE_DESCRIPTOR, "the pitches %zu and %zu are not whole pixels and whole rows",
           pitches->row, pitches->slice);

   image->row_pitch = pitches->row;
   image->slice_pitch = image_has_slices(memory) ? pitches->slice : 0;
   memory->size = pitches->size;
   REQUIRE(context, !memory->parent || memory->size <= memory->parent->size, CL_INVALID_IMAGE_DESCRIPTOR,
           "an image of %zu bytes does not fit a buffer of %zu", memory->size, memory->parent->size);
   return CL_SUCCESS;
}

/* Makes the image for each device that can hold it. */
static cl_int
allocate(cl_mem memory, const struct pitches *pitches, const void *contents)
{
   cl_context context = memory->object.context;
   const struct image *image = &memory->image;
   struct runtime_device *devices[RUNTIME_MAX_DEVICES];
   uint32_t count = 0;
   for (cl_uint i = 0; i < context->devices.count; i++) {
      if (can_hold(context->devices.items[i], memory))
         devices[count++] = context->runtime_devices[i];
   }

   struct runtime_layout layout = image_layout(memory, 0, pitches);
   struct runtime_image_description description = {
      .type = image->type,
      .format = format_to_runtime(image->format),
      .texel_size = image->pixel_size,
      .extent = {image->extent[0], image->extent[1], image->extent[2]},
      .parent = memory->parent ? memory->parent->runtime : NULL,
      .storage = {.devices = devices,
                  .device_count = count,
                  .contents = contents,
                  .host_pointer = memory->host_pointer},
      .row_pitch = layout.row_pitch,
      .slice_pitch = layout.slice_pitch,
   };
   return report_status(context, runtime_image_create(&description, &memory->runtime), "");
}

static cl_int
check_description(cl_context context, const cl_image_desc *description, enum compiler_image_type *type)
{
   REQUIRE(context, description, CL_INVALID_IMAGE_DESCRIPTOR, "the description is null");
   TRY(image_find_type(context, description->image_type, CL_INVALID_IMAGE_DESCRIPTOR, type));
   REQUIRE(context, !description->num_mip_levels && !description->num_samples, CL_INVALID_IMAGE_DESCRIPTOR,
           "the device supports neither mipmaps nor multisampling");

   cl_mem buffer = description->buffer;
   if (!buffer && *type != COMPILER_IMAGE_1D_BUFFER)
      return CL_SUCCESS;
   REQUIRE(context, *type == COMPILER_IMAGE_1D_BUFFER || *type == COMPILER_IMAGE_2D,
           CL_INVALID_IMAGE_DESCRIPTOR, "this type of image cannot be made from a buffer");
   REQUIRE(context,
           object_is(buffer, OBJECT_MEMORY) && buffer->object.context == context &&
              buffer->type == CL_MEM_OBJECT_BUFFER,
           CL_INVALID_IMAGE_DESCRIPTOR, "the description needs a buffer of this context");
   return CL_SUCCESS;
}

static cl_int
create(const struct memory_request *request, const cl_image_format *format, const cl_image_desc *description,
       cl_mem *result)
{
   cl_context context = request->context;
   TRY(image_check_context(context));
   REQUIRE(context, format && format_pixel_size(*format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
           "the format is null or not one of OpenCL's");
   enum compiler_image_type type;
   TRY(check_description(context, description, &type));
   TRY(memory_create(request, description->image_type, description->buffer, result));

   cl_mem memory = *result;
   memory->image = (struct image){type, *format, format_pixel_size(*format)};
   TRY(set_extent(memory, description));
   struct pitches pitches;
   TRY(set_pitches(memory, description, request->host_pointer || memory->parent, &pitches));
   return allocate(memory, &pitches, request->flags & CL_MEM_COPY_HOST_PTR ? request->host_pointer : NULL);
}

cl_mem
clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                            const cl_image_format *format, const cl_image_desc *description,
                            void *host_pointer, cl_int *status_return)
{
   cl_mem image = NULL;
   cl_int status =
      create(&(struct memory_request){context, properties, flags, host_pointer}, format, description, &image);
   return object_return(image, status, status_return);
}

cl_mem
clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
              const cl_image_desc *description, void *host_pointer, cl_int *status_return)
{
   return clCreateImageWithProperties(context, NULL, flags, format, description, host_pointer, status_return);
}

/* OpenCL 1.1 has no descriptions, and calls every fault in one a wrong size. */
static cl_mem
create_as_in_1_1(const struct memory_request *request, const cl_image_format *format,
                 cl_image_desc description, cl_int *status_return)
{
   cl_mem image = NULL;
   cl_int status = create(request, format, &description, &image);
   return object_return(image, status == CL_INVALID_IMAGE_DESCRIPTOR ? CL_INVALID_IMAGE_SIZE : status,
                        status_return);
}

cl_mem
clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                size_t height, size_t row_pitch, void *host_pointer, cl_int *status_return)
{
   return create_as_in_1_1(
      &(struct memory_request){context, NULL, flags, host_pointer}, format,
      (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch}, status_return);
}

cl_mem
clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host_pointer,
                cl_int *status_return)
{
   return create_as_in_1_1(
      &(struct memory_request){context, NULL, flags, host_pointer}, format,
      (cl_image_desc){CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch}, status_return);
}
