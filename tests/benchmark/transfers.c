/* Moving bytes to, from and within the device. Every operation is waited for. */
#include "tests/benchmark/measure.h"
#include "tests/support/clock.h"
#include "tests/support/random.h"

#include <string.h>

#define SMALL (4 << 10)
#define LARGE (16 << 20)
#define SMALL_REPEATS 50
#define IMAGE_WIDTH 2048

/* An operation carries `pattern` to `target` or to `received`. Both start as zeros. */
struct transfer {
   cl_command_queue queue;
   size_t size, region[3];
   uint32_t *pattern, *received;
   cl_mem source, target;
};

static const size_t origin[3];

static struct transfer *
prepare_host(struct trial *trial)
{
   struct transfer *transfer = trial->state = arena_new(&trial->arena, struct transfer);
   struct random random = {1};
   transfer->queue = trial->host->queue;
   transfer->size = trial->measure->size;
   transfer->pattern = arena_allocate(&trial->arena, 1, transfer->size);
   transfer->received = arena_allocate(&trial->arena, 1, transfer->size);
   for (size_t i = 0; i < transfer->size / sizeof(uint32_t); i++)
      transfer->pattern[i] = random_bits(&random);
   return transfer;
}

static bool
prepare(struct trial *trial)
{
   struct transfer *transfer = prepare_host(trial);
   transfer->source = trial_keep(trial, host_buffer(trial->host, transfer->size, transfer->pattern));
   transfer->target = trial_keep(trial, host_buffer(trial->host, transfer->size, transfer->received));
   return true;
}

static bool
prepare_fill(struct trial *trial)
{
   prepare(trial);
   const struct transfer *transfer = trial->state;
   for (size_t i = 1; i < transfer->size / sizeof(uint32_t); i++)
      transfer->pattern[i] = transfer->pattern[0];
   return true;
}

static cl_mem
create_image(struct trial *trial, const size_t *region, void *pixels)
{
   const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
   const cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, region[0], region[1]};
   return trial_keep(trial, CL_CREATE(clCreateImage, trial->host->context, CL_MEM_COPY_HOST_PTR, &format,
                                      &description, pixels));
}

static bool
prepare_images(struct trial *trial)
{
   if (!trial_has_images(trial))
      return false;
   struct transfer *transfer = prepare_host(trial);
   const size_t region[] = {IMAGE_WIDTH, transfer->size / sizeof(uint32_t) / IMAGE_WIDTH, 1};
   memcpy(transfer->region, region, sizeof(region));
   transfer->source = create_image(trial, region, transfer->pattern);
   transfer->target = create_image(trial, region, transfer->received);
   return true;
}

static void
receive(const struct transfer *transfer, cl_mem memory)
{
   cl_command_queue queue = transfer->queue;
   void *received = transfer->received;
   if (transfer->region[0])
      CL_CHECK(
         clEnqueueReadImage(queue, memory, CL_TRUE, origin, transfer->region, 0, 0, received, 0, NULL, NULL));
   else
      CL_CHECK(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, transfer->size, received, 0, NULL, NULL));
}

static void
send(const struct transfer *transfer, cl_mem memory)
{
   cl_command_queue queue = transfer->queue;
   const void *pattern = transfer->pattern;
   if (transfer->region[0])
      CL_CHECK(
         clEnqueueWriteImage(queue, memory, CL_TRUE, origin, transfer->region, 0, 0, pattern, 0, NULL, NULL));
   else
      CL_CHECK(clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, transfer->size, pattern, 0, NULL, NULL));
}

static void
check_received(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   if (memcmp(transfer->received, transfer->pattern, transfer->size) != 0)
      fail_with("the bytes that arrived are not those that were sent");
}

static void
check_target(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   receive(transfer, transfer->target);
   check_received(trial);
}

static void
check_source(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   receive(transfer, transfer->source);
   check_received(trial);
}

static double
time_moves(const struct transfer *transfer, void (*move)(const struct transfer *, cl_mem), cl_mem memory)
{
   const int repeats = transfer->size == SMALL ? SMALL_REPEATS : 1;
   const double start = clock_seconds();
   for (int i = 0; i < repeats; i++) {
      move(transfer, memory);
      CL_CHECK(clFinish(transfer->queue));
   }
   return (clock_seconds() - start) / repeats;
}

static double
time_write(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   return time_moves(transfer, send, transfer->target);
}

static double
time_read(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   return time_moves(transfer, receive, transfer->source);
}

static double
time_copy(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   const double start = clock_seconds();
   CL_CHECK(clEnqueueCopyBuffer(transfer->queue, transfer->source, transfer->target, 0, 0, transfer->size, 0,
                                NULL, NULL));
   CL_CHECK(clFinish(transfer->queue));
   return clock_seconds() - start;
}

static double
time_fill(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   const double start = clock_seconds();
   CL_CHECK(clEnqueueFillBuffer(transfer->queue, transfer->target, transfer->pattern, sizeof(uint32_t), 0,
                                transfer->size, 0, NULL, NULL));
   CL_CHECK(clFinish(transfer->queue));
   return clock_seconds() - start;
}

/* Changes one word, which shows that the mapping has the contents and that they go back. */
static double
time_map(struct trial *trial)
{
   const struct transfer *transfer = trial->state;
   const size_t index = trial->count * (size_t)4099 % (transfer->size / sizeof(uint32_t));
   const double start = clock_seconds();
   uint32_t *words = CL_CREATE(clEnqueueMapBuffer, transfer->queue, transfer->source, CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE, 0, transfer->size, 0, NULL, NULL);
   words[index]++;
   CL_CHECK(clEnqueueUnmapMemObject(transfer->queue, transfer->source, words, 0, NULL, NULL));
   CL_CHECK(clFinish(transfer->queue));
   const double seconds = clock_seconds() - start;
   transfer->pattern[index]++;
   return seconds;
}

const struct measure transfer_measures[] = {
   {"write 4 KiB", prepare, time_write, check_target, SMALL},
   {"read 4 KiB", prepare, time_read, check_received, SMALL},
   {"write 16 MiB", prepare, time_write, check_target, LARGE},
   {"read 16 MiB", prepare, time_read, check_received, LARGE},
   {"copy 16 MiB", prepare, time_copy, check_target, LARGE},
   {"fill 16 MiB", prepare_fill, time_fill, check_target, LARGE},
   {"map and unmap 16 MiB", prepare, time_map, check_source, LARGE},
   {"write a 16 MiB image", prepare_images, time_write, check_target, LARGE},
   {"read a 16 MiB image", prepare_images, time_read, check_received, LARGE},
   {0},
};
