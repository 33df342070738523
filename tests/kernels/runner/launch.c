/* Makes a launch's arguments, runs the kernel, and compares all memory and output with what is expected. */
#include "tests/kernels/runner/test.h"
#include "tests/support/capture.h"

#include <string.h>

/* Poison after each buffer's data, to show a store that is too wide or one too many. */
#define GUARD_SIZE 64

struct binding {
   const struct argument *argument;
   uint8_t *bytes; /* The host's copy. */
   size_t size;
   cl_mem memory;
   cl_sampler sampler;
};

static void
prepare_bytes(struct binding *binding, struct arena *arena)
{
   const struct argument *argument = binding->argument;
   binding->size = MAX(argument->before.size, argument->after.size);
   binding->bytes = arena_new_array(arena, uint8_t, binding->size + GUARD_SIZE);
   memset(binding->bytes, POISON, binding->size + GUARD_SIZE);
   data_store(&argument->before, binding->bytes);
}

static cl_mem
create_image(const struct binding *binding, const struct host *host)
{
   const struct argument *argument = binding->argument;
   const cl_mem_object_type type = argument->image_type;
   const size_t *extent = argument->extent;
   const cl_image_desc description = {
      .image_type = type,
      .image_width = extent[0],
      .image_height = extent[1],
      .image_depth = extent[2],
      .image_array_size = extent[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2],
      .buffer = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? host_buffer(host, binding->size, NULL) : NULL,
   };
   cl_mem image =
      CL_CREATE(clCreateImage, host->context, CL_MEM_READ_WRITE, &argument->format, &description, NULL);
   if (description.buffer)
      CL_CHECK(clReleaseMemObject(description.buffer));

   const size_t pixel_size = CL_QUERY(size_t, clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
   if (pixel_size * extent[0] * extent[1] * extent[2] != binding->size)
      fail_with("line %u: the data is not the size of the image", argument->line);
   CL_CHECK(clEnqueueWriteImage(host->queue, image, CL_TRUE, (size_t[3]){0}, extent, 0, 0, binding->bytes, 0,
                                NULL, NULL));
   return image;
}

static void
create_object(struct binding *binding, const struct binding *other, const struct host *host)
{
   const struct argument *argument = binding->argument;
   switch (argument->kind) {
   case ARGUMENT_BUFFER:
   case ARGUMENT_PARENT:
      binding->memory = host_buffer(host, binding->size + GUARD_SIZE, binding->bytes);
      break;
   case ARGUMENT_PART:
      binding->memory =
         CL_CREATE(clCreateSubBuffer, other->memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &argument->region);
      break;
   case ARGUMENT_SAME: CL_CHECK(clRetainMemObject(binding->memory = other->memory)); break;
   case ARGUMENT_IMAGE: binding->memory = create_image(binding, host); break;
   case ARGUMENT_SAMPLER:
      binding->sampler = CL_CREATE(clCreateSamplerWithProperties, host->context, argument->sampler);
      break;
   default: break;
   }
}

static cl_int
set_argument(cl_kernel kernel, cl_uint index, const struct binding *binding)
{
   switch (binding->argument->kind) {
   case ARGUMENT_VALUE: return clSetKernelArg(kernel, index, binding->size, binding->bytes);
   case ARGUMENT_LOCAL: return clSetKernelArg(kernel, index, binding->argument->region.size, NULL);
   case ARGUMENT_SAMPLER: return clSetKernelArg(kernel, index, sizeof(cl_sampler), &binding->sampler);
   default: return clSetKernelArg(kernel, index, sizeof(cl_mem), &binding->memory);
   }
}

static struct binding *
bind_arguments(const struct launch *launch, cl_kernel kernel, const struct host *host, struct arena *arena)
{
   struct binding *bindings = arena_new_array(arena, struct binding, launch->arguments.count);
   for (cl_uint i = 0, index = 0; i < launch->arguments.count; i++) {
      const struct argument *argument = bindings[i].argument = &launch->arguments.items[i];
      prepare_bytes(&bindings[i], arena);
      create_object(&bindings[i], &bindings[argument->other], host);
      if (argument->kind != ARGUMENT_PARENT)
         host_check(set_argument(kernel, index++, &bindings[i]), "clSetKernelArg", launch->kernel,
                    (int)argument->line);
   }
   return bindings;
}

static bool
is_as_printed(const struct launch *launch, const struct text *output)
{
   const size_t length = strlen(launch->printed);
   if (!launch->overflows || !length)
      return !strcmp(text_string(output), launch->printed);

   for (size_t i = 0; i < output->length; i++) {
      if (output->data[i] != launch->printed[i % length])
         return false;
   }
   return output->length >= length;
}

static void
execute(const struct launch *launch, cl_kernel kernel, const struct host *host)
{
   struct text output = {0};
   struct capture capture = capture_begin();
   const cl_int enqueued =
      clEnqueueNDRangeKernel(host->queue, kernel, launch->dimensions, launch->offset, launch->range,
                             launch->group[0] ? launch->group : NULL, 0, NULL, NULL);
   const cl_int finished = clFinish(host->queue);
   capture_end(&capture, &output);

   if (!is_as_printed(launch, &output))
      fail_with("%s printed:\n%.4000s\ninstead of:\n%s", launch->kernel, text_string(&output),
                launch->printed);
   text_finish(&output);
   CL_CHECK(enqueued);
   CL_CHECK(finished);
}

static void
check_memory(const struct launch *launch, const struct binding *binding, const struct host *host)
{
   const struct argument *argument = binding->argument;
   if (argument->kind == ARGUMENT_IMAGE)
      CL_CHECK(clEnqueueReadImage(host->queue, binding->memory, CL_TRUE, (size_t[3]){0}, argument->extent, 0,
                                  0, binding->bytes, 0, NULL, NULL));
   else
      host_read(host, binding->memory, binding->size + GUARD_SIZE, binding->bytes);

   const uint32_t mismatches = data_compare(&argument->after, binding->bytes);
   if (mismatches)
      fail_with("%s, line %u: %u of %u elements are wrong", launch->kernel, argument->line, mismatches,
                argument->after.elements.count);
   for (size_t i = 0; i < GUARD_SIZE; i++) {
      if (binding->bytes[binding->size + i] != POISON)
         fail_with("%s, line %u: byte %zu after the data was written", launch->kernel, argument->line, i);
   }
}

void
launch_check(const struct launch *launch, const struct host *host, cl_program program, struct arena *arena)
{
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, launch->kernel);
   const struct binding *bindings = bind_arguments(launch, kernel, host, arena);
   execute(launch, kernel, host);

   for (const struct binding *binding = bindings; binding < bindings + launch->arguments.count; binding++) {
      if (binding->argument->after.size)
         check_memory(launch, binding, host);
      if (binding->memory)
         CL_CHECK(clReleaseMemObject(binding->memory));
      if (binding->sampler)
         CL_CHECK(clReleaseSampler(binding->sampler));
   }
   CL_CHECK(clReleaseKernel(kernel));
}
