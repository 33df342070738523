/* Kernel time: puts a workload on a device, times its launches to the end of the last, and checks its arrays.
 * A trial's memory objects and kernels are in the order of the job's arrays and launches.
 */
#include "tests/benchmark/workloads.h"

#include "tests/support/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool
fits_device(struct trial *trial, const struct job *job)
{
   const size_t limit = CL_QUERY(size_t, clGetDeviceInfo, trial->host->device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
   bool fits = (!trial->from_il || trial_has_il(trial)) &&
               (!job->feature || host_has_feature(trial->host, job->feature));
   array_for_each (array, &job->arrays)
      fits &= !array.region[0] || trial_has_images(trial);
   array_for_each (launch, &job->launches)
      fits &= launch.range.local[0] * MAX(launch.range.local[1], 1) * MAX(launch.range.local[2], 1) <= limit;
   return fits;
}

/* What is not an input starts as rubbish, so that a kernel that does nothing cannot be right. */
static cl_mem
create_memory(struct trial *trial, const struct job_array *array)
{
   void *contents = array->contents;
   if (array->role != JOB_INPUT)
      contents = memset(arena_allocate(&trial->arena, 1, array->size), 0xcd, array->size);
   if (!array->region[0])
      return host_buffer(trial->host, array->size, contents);

   const cl_mem_flags access = array->role == JOB_INPUT ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
   const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
   const cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, array->region[0], array->region[1]};
   return CL_CREATE(clCreateImage, trial->host->context, access | CL_MEM_COPY_HOST_PTR, &format, &description,
                    contents);
}

static void
set_argument(const struct trial *trial, cl_kernel kernel, cl_uint index, struct job_argument argument)
{
   const struct job *job = trial->state;
   array_for_each (array, &job->arrays) {
      if (array.contents == argument.array)
         argument = (struct job_argument)VALUE(trial->memory.items[array_index]);
   }
   CL_CHECK(clSetKernelArg(kernel, index, argument.size, argument.value));
}

static cl_program
build(struct trial *trial, const struct job *job)
{
   const char *source = trial_source(trial, job->file);
   if (!trial->from_il)
      return host_build_source(trial->host, source, job->options);
   const struct text il = trial_il(trial, source, job->options);
   return host_build_il(trial->host, il.data, il.length, NULL);
}

static bool
prepare(struct trial *trial)
{
   struct job *job = trial->state = arena_new(&trial->arena, struct job);
   *job = (struct job){&trial->arena, trial->measure->name, trial->measure->name, "",
                       .random = {1}, .small = trial->small};
   trial->measure->describe(job);
   if (!fits_device(trial, job))
      return false;

   array_for_each (array, &job->arrays)
      trial_keep(trial, create_memory(trial, &array));
   cl_program program = build(trial, job);
   array_for_each (launch, &job->launches) {
      cl_kernel kernel = trial_kernel(trial, program, launch.kernel);
      for (cl_uint i = 0; i < launch.argument_count; i++)
         set_argument(trial, kernel, i, launch.arguments[i]);
   }
   CL_CHECK(clReleaseProgram(program));
   return true;
}

static double
run(struct trial *trial)
{
   const struct job *job = trial->state;
   const double start = clock_seconds();
   array_for_each (launch, &job->launches) {
      const size_t *global = launch.range.global, *local = launch.range.local;
      CL_CHECK(clEnqueueNDRangeKernel(trial->host->queue, trial->kernels.items[launch_index],
                                      1 + !!global[1] + !!global[2], NULL, global, local[0] ? local : NULL, 0,
                                      NULL, NULL));
   }
   CL_CHECK(clFinish(trial->host->queue));
   return clock_seconds() - start;
}

static void
compare_floats(const struct job_array *array, const float *actual)
{
   const float *expected = array->contents;
   for (size_t i = 0; i < array->size / sizeof(float); i++) {
      if (!(fabsf(actual[i] - expected[i]) <= array->tolerance * fmaxf(1, fabsf(expected[i]))))
         fail_with("float %zu is %.9g, not %.9g", i, actual[i], expected[i]);
   }
}

static void
compare_bytes(const struct job_array *array, const uint8_t *actual)
{
   const uint8_t *expected = array->contents;
   for (size_t i = 0; i < array->size; i++) {
      if (abs(actual[i] - expected[i]) > (array->role == JOB_PIXELS))
         fail_with("byte %zu is %u, not %u", i, actual[i], expected[i]);
   }
}

static void
check(struct trial *trial)
{
   const struct job *job = trial->state;
   array_for_each (array, &job->arrays) {
      if (array.role == JOB_INPUT || array.role == JOB_SCRATCH)
         continue;

      cl_mem memory = trial->memory.items[array_index];
      void *actual = arena_allocate(&trial->arena, 1, array.size);
      if (array.region[0])
         CL_CHECK(clEnqueueReadImage(trial->host->queue, memory, CL_TRUE, (size_t[3]){0}, array.region, 0, 0,
                                     actual, 0, NULL, NULL));
      else
         host_read(trial->host, memory, array.size, actual);

      if (array.role == JOB_FLOATS)
         compare_floats(&array, actual);
      else
         compare_bytes(&array, actual);
   }
}

#define MEASURE(name) {#name, prepare, run, check, .describe = describe_##name},
const struct measure kernel_measures[] = {BUFFER_WORKLOADS(MEASURE){0}};
const struct measure image_measures[] = {IMAGE_WORKLOADS(MEASURE){0}};

#define GROUP_MEASURE(name) {name, prepare, run, check, .describe = describe_group_function}
const struct measure group_function_measures[] = {
   GROUP_MEASURE("reduce_by_hand"),
   GROUP_MEASURE("reduce_built_in"),
   GROUP_MEASURE("inclusive_by_hand"),
   GROUP_MEASURE("inclusive_built_in"),
   GROUP_MEASURE("exclusive_by_hand"),
   GROUP_MEASURE("exclusive_built_in"),
   {0},
};
