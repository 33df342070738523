/* Setting a kernel's arguments: one function for each kind. A refused value leaves the old one in place. */
#include "icd/kernel.h"
#include "icd/memory.h"
#include "icd/sampler.h"

#include <string.h>

/* Like REQUIRE, saying which argument is meant. */
#define REQUIRE_ARGUMENT(kernel, index, condition, code, format, ...)                                        \
   REQUIRE((kernel)->object.context, condition, code, "argument %u of kernel '%s' " format, index,           \
           (kernel)->description->name, ##__VA_ARGS__)

static cl_int
check_size(cl_kernel kernel, cl_uint index, size_t size, size_t expected)
{
   REQUIRE_ARGUMENT(kernel, index, size == expected, CL_INVALID_ARG_SIZE, "has %zu bytes, not %zu", expected,
                    size);
   return CL_SUCCESS;
}

static cl_int
set_value(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   REQUIRE_ARGUMENT(kernel, index, value, CL_INVALID_ARG_VALUE, "is not local, so it needs a value");
   TRY(check_size(kernel, index, size, kernel->description->arguments[index].size));
   kernel->arguments[index].value = memcpy(kernel->slots[index].value, value, size);
   return CL_SUCCESS;
}

static cl_int
set_local(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   REQUIRE_ARGUMENT(kernel, index, !value, CL_INVALID_ARG_VALUE, "is local, so it takes a size and no value");
   REQUIRE_ARGUMENT(kernel, index, size, CL_INVALID_ARG_SIZE, "is local, and its size is zero");
   kernel->arguments[index].local_size = size;
   return CL_SUCCESS;
}

/* A null value reads as a null handle. */
static cl_int
read_handle(cl_kernel kernel, cl_uint index, size_t size, const void *value, void **handle)
{
   TRY(check_size(kernel, index, size, sizeof(*handle)));
   *handle = NULL;
   if (value)
      memcpy(handle, value, sizeof(*handle));
   return CL_SUCCESS;
}

static bool
is_own(cl_kernel kernel, const void *handle, enum object_kind kind)
{
   return object_is(handle, kind) && ((const struct object *)handle)->context == kernel->object.context;
}

static cl_int
set_buffer(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   void *handle;
   TRY(read_handle(kernel, index, size, value, &handle));
   cl_mem buffer = handle;
   REQUIRE_ARGUMENT(kernel, index,
                    !buffer ||
                       (is_own(kernel, buffer, OBJECT_MEMORY) && buffer->type == CL_MEM_OBJECT_BUFFER),
                    CL_INVALID_MEM_OBJECT, "needs a buffer of the kernel's context");
   kernel->arguments[index] = (struct runtime_argument){.memory = buffer ? buffer->runtime : NULL};
   return CL_SUCCESS;
}

static cl_int
set_image(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   void *handle;
   TRY(read_handle(kernel, index, size, value, &handle));
   REQUIRE_ARGUMENT(kernel, index, value, CL_INVALID_ARG_VALUE, "is not local, so it needs a value");
   cl_mem image = handle;
   const struct compiler_argument *argument = &kernel->description->arguments[index];
   REQUIRE_ARGUMENT(kernel, index,
                    is_own(kernel, image, OBJECT_MEMORY) && image->type != CL_MEM_OBJECT_BUFFER,
                    CL_INVALID_MEM_OBJECT, "needs an image of the kernel's context");
   REQUIRE_ARGUMENT(kernel, index, image->image.type == argument->image_type, CL_INVALID_ARG_VALUE,
                    "needs another type of image");

   cl_mem_flags forbidden = (argument->image_access & COMPILER_ACCESS_READ ? CL_MEM_WRITE_ONLY : 0) |
                            (argument->image_access & COMPILER_ACCESS_WRITE ? CL_MEM_READ_ONLY : 0);
   REQUIRE_ARGUMENT(kernel, index, !(image->flags & forbidden), CL_INVALID_ARG_VALUE,
                    "has an access that the image's flags forbid");
   kernel->arguments[index].memory = image->runtime;
   kernel->slots[index].image = image;
   return CL_SUCCESS;
}

static cl_int
set_sampler(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   void *handle;
   TRY(read_handle(kernel, index, size, value, &handle));
   REQUIRE_ARGUMENT(kernel, index, is_own(kernel, handle, OBJECT_SAMPLER), CL_INVALID_SAMPLER,
                    "needs a sampler of the kernel's context");
   kernel->arguments[index].sampler_mode = ((cl_sampler)handle)->mode;
   return CL_SUCCESS;
}

cl_int
clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
   static cl_int (*const setters[])(cl_kernel, cl_uint, size_t, const void *) = {
      [COMPILER_ARGUMENT_VALUE] = set_value,     [COMPILER_ARGUMENT_GLOBAL] = set_buffer,
      [COMPILER_ARGUMENT_CONSTANT] = set_buffer, [COMPILER_ARGUMENT_LOCAL] = set_local,
      [COMPILER_ARGUMENT_IMAGE] = set_image,     [COMPILER_ARGUMENT_SAMPLER] = set_sampler,
   };
   TRY(object_check(kernel, OBJECT_KERNEL));
   TRY(kernel_check_index(kernel, index));
   TRY(setters[kernel->description->arguments[index].kind](kernel, index, size, value));
   kernel_mark_set(kernel, index);
   return CL_SUCCESS;
}
