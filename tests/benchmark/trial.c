/* What measures share: their kernels' files, and objects that last as long as a trial. */
#include "tests/benchmark/measure.h"
#include "tests/benchmark/paths.h"
#include "tests/support/translate.h"

cl_mem
trial_keep(struct trial *trial, cl_mem memory)
{
   array_push(&trial->arena, &trial->memory, memory);
   return memory;
}

cl_kernel
trial_kernel(struct trial *trial, cl_program program, const char *name)
{
   array_push(&trial->arena, &trial->kernels, CL_CREATE(clCreateKernel, program, name));
   return array_last(&trial->kernels);
}

static struct text
move_to_arena(struct trial *trial, struct text *text)
{
   const struct text copy = {arena_copy(&trial->arena, text_string(text), text->length + 1), text->length};
   text_finish(text);
   return copy;
}

const char *
trial_source(struct trial *trial, const char *name)
{
   const char *path = arena_format(&trial->arena, "%s/%s.cl", KERNEL_FOLDER, name);
   struct text source = {0};
   if (!text_append_file(&source, path))
      fail_with("cannot read %s: %m", path);
   return move_to_arena(trial, &source).data;
}

struct text
trial_il(struct trial *trial, const char *source, const char *options)
{
   struct text il = {0};
   if (!translate_source(trial->host, source, options, TRANSLATION_PORTABLE, &il))
      fail_with("cannot make IL:\n%s", text_string(&il));
   return move_to_arena(trial, &il);
}

bool
trial_has_images(struct trial *trial)
{
   return CL_QUERY(cl_bool, clGetDeviceInfo, trial->host->device, CL_DEVICE_IMAGE_SUPPORT);
}

bool
trial_has_il(struct trial *trial)
{
   size_t size;
   CL_CHECK(clGetDeviceInfo(trial->host->device, CL_DEVICE_ILS_WITH_VERSION, 0, NULL, &size));
   return size > 0;
}

bool
trial_has_compiler(struct trial *trial)
{
   return CL_QUERY(cl_bool, clGetDeviceInfo, trial->host->device, CL_DEVICE_COMPILER_AVAILABLE);
}

void
trial_finish(struct trial *trial)
{
   array_for_each (kernel, &trial->kernels)
      CL_CHECK(clReleaseKernel(kernel));
   array_for_each (memory, &trial->memory)
      CL_CHECK(clReleaseMemObject(memory));
   arena_reset(&trial->arena);
}
