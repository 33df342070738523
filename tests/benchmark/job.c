/* Collects a workload's description. */
#include "tests/benchmark/job.h"

void *
job_array(struct job *job, enum job_role role, size_t size)
{
   void *contents = arena_allocate(job->arena, 1, size);
   array_push(job->arena, &job->arrays, (struct job_array){role, contents, size});
   return contents;
}

float *
job_random_floats(struct job *job, size_t count, float low, float high)
{
   float *values = job_array(job, JOB_INPUT, count * sizeof(float));
   for (size_t i = 0; i < count; i++)
      values[i] = random_float(&job->random, low, high);
   return values;
}

void *
job_random_bytes(struct job *job, size_t size)
{
   uint8_t *bytes = job_array(job, JOB_INPUT, size);
   for (size_t i = 0; i < size; i++)
      bytes[i] = random_bits(&job->random);
   return bytes;
}

float *
job_expect_floats(struct job *job, size_t count, float tolerance)
{
   float *values = job_array(job, JOB_FLOATS, count * sizeof(float));
   array_last(&job->arrays).tolerance = tolerance;
   return values;
}

void
job_make_image(struct job *job, size_t width, size_t height)
{
   size_t *region = array_last(&job->arrays).region;
   region[0] = width;
   region[1] = height;
   region[2] = 1;
}

void
job_add_launch(struct job *job, const char *kernel, struct job_range range,
               const struct job_argument *arguments, uint32_t count)
{
   struct job_argument *copies = arena_copy(job->arena, arguments, count * sizeof(*arguments));
   for (uint32_t i = 0; i < count; i++) {
      if (copies[i].value)
         copies[i].value = arena_copy(job->arena, copies[i].value, copies[i].size);
   }
   array_push(job->arena, &job->launches, (struct job_launch){kernel, range, count, copies});
}
