/* OpenCL's image formats, whether or not a device has them. */
#pragma once

#include "icd/opencl.h"
#include "runtime/image.h"

#define FORMAT_MAX_PIXEL_SIZE 16

/* In bytes, or 0 if OpenCL has no such format. */
size_t format_pixel_size(cl_image_format format);

/* Stores four floats, or four 32-bit integers, as a pixel. The format is not a packed one: no device has
 * those. */
void format_pack(cl_image_format format, const void *color, void *pixel);

static inline struct runtime_image_format
format_to_runtime(cl_image_format format)
{
   return (struct runtime_image_format){format.image_channel_order - CL_R,
                                        format.image_channel_data_type - CL_SNORM_INT8};
}
