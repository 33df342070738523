/* What a launch costs when the kernel costs next to nothing. */
#include "tests/benchmark/measure.h"
#include "tests/support/capture.h"
#include "tests/support/clock.h"

#include <stdlib.h>
#include <string.h>

#define ITEM_COUNT 64
#define ROUND_TRIPS 50
#define STREAM_LENGTH 250
#define MAX_LINES 1024

struct counters {
   cl_kernel kernel;
   cl_mem buffer;
   uint32_t expected; /* In every element of the buffer. */
};

static cl_kernel
build_kernel(struct trial *trial, const char *name)
{
   cl_program program = host_build_source(trial->host, trial_source(trial, name), NULL);
   cl_kernel kernel = trial_kernel(trial, program, name);
   CL_CHECK(clReleaseProgram(program));
   return kernel;
}

static bool
prepare(struct trial *trial)
{
   struct counters *counters = trial->state = arena_new(&trial->arena, struct counters);
   const uint32_t zeros[ITEM_COUNT] = {0};
   counters->kernel = build_kernel(trial, "increment");
   counters->buffer = trial_keep(trial, host_buffer(trial->host, sizeof(zeros), zeros));
   return true;
}

static void
launch(struct trial *trial, cl_mem buffer, cl_event *event)
{
   struct counters *counters = trial->state;
   const size_t range = ITEM_COUNT;
   CL_CHECK(clSetKernelArg(counters->kernel, 0, sizeof(buffer), &buffer));
   CL_CHECK(
      clEnqueueNDRangeKernel(trial->host->queue, counters->kernel, 1, NULL, &range, &range, 0, NULL, event));
   counters->expected++;
}

static void
check_buffer(const struct trial *trial, cl_mem buffer)
{
   const struct counters *counters = trial->state;
   uint32_t values[ITEM_COUNT];
   host_read(trial->host, buffer, sizeof(values), values);
   for (uint32_t i = 0; i < ITEM_COUNT; i++) {
      if (values[i] != counters->expected)
         fail_with("counter %u is %u, not %u", i, values[i], counters->expected);
   }
}

static void
check(struct trial *trial)
{
   const struct counters *counters = trial->state;
   check_buffer(trial, counters->buffer);
}

static double
launch_and_wait(struct trial *trial)
{
   const struct counters *counters = trial->state;
   const double start = clock_seconds();
   for (int i = 0; i < ROUND_TRIPS; i++) {
      launch(trial, counters->buffer, NULL);
      CL_CHECK(clFinish(trial->host->queue));
   }
   return (clock_seconds() - start) / ROUND_TRIPS;
}

static void
set_counters(struct counters *counters, uint32_t *values, uint32_t value)
{
   counters->expected = value;
   for (uint32_t i = 0; i < ITEM_COUNT; i++)
      values[i] = value;
}

static double
write_launch_read(struct trial *trial)
{
   struct counters *counters = trial->state;
   uint32_t values[ITEM_COUNT];
   const double start = clock_seconds();
   for (int i = 0; i < ROUND_TRIPS; i++) {
      set_counters(counters, values, 3 * i);
      CL_CHECK(clEnqueueWriteBuffer(trial->host->queue, counters->buffer, CL_FALSE, 0, sizeof(values), values,
                                    0, NULL, NULL));
      launch(trial, counters->buffer, NULL);
      check(trial);
   }
   return (clock_seconds() - start) / ROUND_TRIPS;
}

static double
create_use_release(struct trial *trial)
{
   uint32_t values[ITEM_COUNT];
   const double start = clock_seconds();
   for (int i = 0; i < ROUND_TRIPS; i++) {
      set_counters(trial->state, values, 3 * i);
      cl_mem buffer = host_buffer(trial->host, sizeof(values), values);
      launch(trial, buffer, NULL);
      check_buffer(trial, buffer);
      CL_CHECK(clReleaseMemObject(buffer));
   }
   return (clock_seconds() - start) / ROUND_TRIPS;
}

/* Each launch needs the result of the one before. */
static double
time_stream(struct trial *trial, bool with_events)
{
   const struct counters *counters = trial->state;
   cl_event events[STREAM_LENGTH];
   const double start = clock_seconds();
   for (int i = 0; i < STREAM_LENGTH; i++)
      launch(trial, counters->buffer, with_events ? &events[i] : NULL);
   CL_CHECK(with_events ? clWaitForEvents(STREAM_LENGTH, events) : clFinish(trial->host->queue));
   for (int i = 0; with_events && i < STREAM_LENGTH; i++)
      CL_CHECK(clReleaseEvent(events[i]));
   return (clock_seconds() - start) / STREAM_LENGTH;
}

static double
stream(struct trial *trial)
{
   return time_stream(trial, false);
}

static double
stream_with_events(struct trial *trial)
{
   return time_stream(trial, true);
}

static bool
prepare_printing(struct trial *trial)
{
   trial->state = build_kernel(trial, "print");
   return true;
}

/* The lines come in any order. */
static void
check_lines(const char *output, size_t count)
{
   bool seen[MAX_LINES] = {0};
   for (size_t i = 0; i < count; i++) {
      char *end;
      const unsigned long item = strtoul(output, &end, 10);
      if (item >= count || seen[item] || strtod(end, &end) != (double)item / 4 ||
          strncmp(end, " done\n", 6) != 0)
         fail_with("printed line %zu is wrong: %.40s", i, output);
      seen[item] = true;
      output = end + 6;
   }
   if (*output)
      fail_with("more was printed than should be: %.40s", output);
}

static double
print(struct trial *trial)
{
   struct text output = {0};
   struct capture capture = capture_begin();
   const double start = clock_seconds();
   const cl_int enqueued = clEnqueueNDRangeKernel(trial->host->queue, trial->state, 1, NULL,
                                                  &trial->measure->size, NULL, 0, NULL, NULL);
   const cl_int finished = clFinish(trial->host->queue);
   const double seconds = clock_seconds() - start;
   capture_end(&capture, &output);

   CL_CHECK(enqueued);
   CL_CHECK(finished);
   check_lines(text_string(&output), trial->measure->size);
   text_finish(&output);
   return seconds;
}

const struct measure launch_measures[] = {
   {"launch and wait", prepare, launch_and_wait, check},
   {"write, launch, read", prepare, write_launch_read},
   {"create, use, release", prepare, create_use_release},
   {"launch in a stream", prepare, stream, check},
   {"launch with an event", prepare, stream_with_events, check},
   {"printf, 1 line", prepare_printing, print, .size = 1},
   {"printf, 1024 lines", prepare_printing, print, .size = MAX_LINES},
   {0},
};
