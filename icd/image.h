/* Images: memory objects with a format and a shape. */
#pragma once

#include "icd/memory.h"
#include "runtime/image.h"

/* Checks a context, and that one of its devices has images. */
cl_int image_check_context(cl_context context);

/* Checks that the device can hold the image, which may have been made for another one of its context. */
cl_int image_check_device(cl_mem memory, cl_device_id device);

/* `code` is the error for an object type that is not an image's. */
cl_int image_find_type(cl_context context, cl_mem_object_type object_type, cl_int code,
                       enum compiler_image_type *type);

/* Whether the device has the format, for all that the flags let kernels do. */
bool image_has_format(cl_device_id device, cl_mem_flags flags, enum compiler_image_type type,
                      cl_image_format format);

static inline cl_int
image_check_is_image(cl_mem memory)
{
   REQUIRE(memory->object.context, memory->type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT,
           "the object is not an image");
   return CL_SUCCESS;
}

/* Whether the image has slices or layers, and so a slice pitch. */
static inline bool
image_has_slices(cl_mem image)
{
   return image->type == CL_MEM_OBJECT_IMAGE3D || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
          image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

/* How a box of pixels lies in memory, as OpenCL describes it. */
struct pitches {
   size_t row, slice;
   size_t size; /* Of all rows and slices. */
};

/* Replaces a zero pitch by the smallest possible, and sets the size. `code` is the error for a bad pitch. */
cl_int image_settle_pitches(cl_mem image, const size_t extent[3], cl_int code, struct pitches *pitches);

/* The runtime sees the layers of a 1D array as rows. */
static inline struct runtime_layout
image_layout(cl_mem image, size_t offset, const struct pitches *pitches)
{
   return (struct runtime_layout){
      offset, image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? pitches->slice : pitches->row,
      image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? pitches->size : pitches->slice};
}
