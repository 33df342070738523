/* Pictures of bytes, in buffers and in images. */
#include "tests/benchmark/workloads.h"

#include <math.h>
#include <stdlib.h>

struct picture {
   uint8_t *bytes;
   int width, height, channels;
};

static struct picture
random_picture(struct job *job, int width, int height, int channels)
{
   return (struct picture){job_random_bytes(job, width * height * channels), width, height, channels};
}

/* The edge goes on for ever. */
static int
pixel(const struct picture *picture, int x, int y, int channel)
{
   x = MIN(MAX(x, 0), picture->width - 1);
   y = MIN(MAX(y, 0), picture->height - 1);
   return picture->bytes[(y * picture->width + x) * picture->channels + channel];
}

void
describe_grayscale(struct job *job)
{
   const int count = job_size(job, 1920 * 1080, 1000);
   const uint8_t *colours = job_random_bytes(job, 3 * count);
   uint8_t *grays = job_array(job, JOB_PIXELS, count);
   for (int i = 0; i < count; i++)
      grays[i] = lrint(0.299 * colours[3 * i] + 0.587 * colours[3 * i + 1] + 0.114 * colours[3 * i + 2]);
   job_launch(job, "to_gray", RANGE({count}), BUFFER(grays), BUFFER(colours));
}

void
describe_sobel(struct job *job)
{
   const int width = job_size(job, 1280, 40), height = job_size(job, 720, 24);
   const struct picture in = random_picture(job, width, height, 1);
   uint8_t *out = job_array(job, JOB_EXACT, width * height);
   for (int i = 0; i < width * height; i++) {
      int across = 0, down = 0;
      for (int tap = 0; tap < 9; tap++) {
         const int dx = tap % 3 - 1, dy = tap / 3 - 1, value = pixel(&in, i % width + dx, i / width + dy, 0);
         across += dx * (2 - abs(dy)) * value;
         down += dy * (2 - abs(dx)) * value;
      }
      out[i] = MIN((abs(across) + abs(down)) / 2, 255);
   }
   job_launch(job, "find_edges", RANGE({width, height}), BUFFER(out), BUFFER(in.bytes), VALUE(width),
              VALUE(height));
}

static struct picture
random_image(struct job *job, int width, int height)
{
   const struct picture picture = random_picture(job, width, height, 4);
   job_make_image(job, width, height);
   return picture;
}

static uint8_t *
expect_image(struct job *job, int width, int height)
{
   uint8_t *bytes = job_array(job, JOB_PIXELS, 4 * width * height);
   job_make_image(job, width, height);
   return bytes;
}

void
describe_image_write(struct job *job)
{
   const int width = job_size(job, 1920, 40), height = job_size(job, 1080, 24);
   uint8_t *out = expect_image(job, width, height);
   for (int i = 0; i < 4 * width * height; i++) {
      const int column = i / 4 % width, row = i / 4 / width;
      const double x = (double)column / width, y = (double)row / height, colour[] = {x, y, x * y, 1};
      out[i] = lrint(255 * colour[i % 4]);
   }
   job_launch(job, "paint", RANGE({width, height}), BUFFER(out));
}

void
describe_image_blur(struct job *job)
{
   const int width = job_size(job, 640, 40), height = job_size(job, 480, 24);
   const struct picture in = random_image(job, width, height);
   uint8_t *out = expect_image(job, width, height);
   for (int i = 0; i < 4 * width * height; i++) {
      int sum = 0;
      for (int tap = 0; tap < 9; tap++)
         sum += pixel(&in, i / 4 % width + tap % 3 - 1, i / 4 / width + tap / 3 - 1, i % 4);
      out[i] = lrint(sum / 9.0);
   }
   job_launch(job, "blur", RANGE({width, height}), BUFFER(out), BUFFER(in.bytes));
}

/* At twice the size a pixel lies a quarter of the way from the one under it to a neighbour. */
void
describe_image_resize(struct job *job)
{
   const int width = job_size(job, 1024, 32), height = width;
   const struct picture in = random_image(job, width / 2, height / 2);
   uint8_t *out = expect_image(job, width, height);
   for (int i = 0; i < 4 * width * height; i++) {
      const int column = i / 4 % width, row = i / 4 / width, channel = i % 4;
      const int x = column / 2, y = row / 2, next_x = x + column % 2 * 2 - 1, next_y = y + row % 2 * 2 - 1;
      const int sum = 9 * pixel(&in, x, y, channel) + 3 * pixel(&in, next_x, y, channel) +
                      3 * pixel(&in, x, next_y, channel) + pixel(&in, next_x, next_y, channel);
      out[i] = lrint(sum / 16.0);
   }
   job_launch(job, "resize", RANGE({width, height}), BUFFER(out), BUFFER(in.bytes));
}
