/* Queries about images, and about the formats that a context has. */
#include "icd/image.h"
#include "icd/query.h"

static bool
any_device_has(cl_context context, cl_mem_flags flags, enum compiler_image_type type, cl_image_format format)
{
   for (cl_uint i = 0; i < context->devices.count; i++) {
      if (image_has_format(context->devices.items[i], flags, type, format))
         return true;
   }
   return false;
}

cl_int
clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type object_type,
                           cl_uint capacity, cl_image_format *formats, cl_uint *count_return)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   TRY(memory_check_flags(context, flags & ~CL_MEM_KERNEL_READ_AND_WRITE));
   enum compiler_image_type type;
   TRY(image_find_type(context, object_type, CL_INVALID_VALUE, &type));
   REQUIRE(context, capacity || !formats, CL_INVALID_VALUE, "there is no room for a format");

   cl_uint count = 0;
   for (cl_channel_order order = CL_R; order <= CL_ABGR; order++) {
      for (cl_channel_type channel_type = CL_SNORM_INT8; channel_type <= CL_FLOAT; channel_type++) {
         cl_image_format format = {order, channel_type};
         bool supported = any_device_has(context, flags, type, format);
         if (supported && count < capacity && formats)
            formats[count] = format;
         count += supported;
      }
   }
   if (count_return)
      *count_return = count;
   return CL_SUCCESS;
}

cl_int
clGetImageInfo(cl_mem memory, cl_image_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(memory, OBJECT_MEMORY));
   TRY(image_check_is_image(memory));
   const struct image *image = &memory->image;
   bool flat = image->type == COMPILER_IMAGE_1D || image->type == COMPILER_IMAGE_1D_ARRAY ||
               image->type == COMPILER_IMAGE_1D_BUFFER;
   size_t layers = image->type == COMPILER_IMAGE_1D_ARRAY   ? image->extent[1]
                   : image->type == COMPILER_IMAGE_2D_ARRAY ? image->extent[2]
                                                            : 0;

   const struct answer answers[] = {
      ANSWER_ARRAY(CL_IMAGE_FORMAT, &image->format, 1),
      ANSWER(CL_IMAGE_ELEMENT_SIZE, size_t, image->pixel_size),
      ANSWER(CL_IMAGE_ROW_PITCH, size_t, image->row_pitch),
      ANSWER(CL_IMAGE_SLICE_PITCH, size_t, image->slice_pitch),
      ANSWER(CL_IMAGE_WIDTH, size_t, image->extent[0]),
      ANSWER(CL_IMAGE_HEIGHT, size_t, flat ? 0 : image->extent[1]),
      ANSWER(CL_IMAGE_DEPTH, size_t, image->type == COMPILER_IMAGE_3D ? image->extent[2] : 0),
      ANSWER(CL_IMAGE_ARRAY_SIZE, size_t, layers),
      ANSWER(CL_IMAGE_BUFFER, cl_mem, memory->parent),
      ANSWER(CL_IMAGE_NUM_MIP_LEVELS, cl_uint, 0),
      ANSWER(CL_IMAGE_NUM_SAMPLES, cl_uint, 0),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(memory->object.context, query, answers);
}
