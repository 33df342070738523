/* Streaming and stencils: little arithmetic for each access. */
#include "tests/benchmark/workloads.h"

#define TOLERANCE 1e-5f

void
describe_saxpy(struct job *job)
{
   const int count = job_size(job, 4000000, 1000);
   const float factor = 1.5f;
   const float *x = job_random_floats(job, count, -1, 1), *y = job_random_floats(job, count, -1, 1);
   float *result = job_expect_floats(job, count, TOLERANCE);
   for (int i = 0; i < count; i++)
      result[i] = factor * x[i] + y[i];
   job_launch(job, "saxpy", RANGE({align_up(count, 256)}, {256}), BUFFER(result), BUFFER(x), BUFFER(y),
              VALUE(factor), VALUE(count));
}

void
describe_triad(struct job *job)
{
   const int count = job_size(job, 1 << 22, 1 << 10);
   const float factor = 3;
   const float *b = job_random_floats(job, count, -1, 1), *c = job_random_floats(job, count, -1, 1);
   float *a = job_expect_floats(job, count, TOLERANCE);
   for (int i = 0; i < count; i++)
      a[i] = b[i] + factor * c[i];
   job_launch(job, "triad", RANGE({count / 4}), BUFFER(a), BUFFER(b), BUFFER(c), VALUE(factor));
}

void
describe_jacobi(struct job *job)
{
   const int width = job_size(job, 1536, 48), height = job_size(job, 1024, 32);
   const float *in = job_random_floats(job, width * height, 0, 1);
   float *out = job_expect_floats(job, width * height, TOLERANCE);
   for (int i = 0; i < width * height; i++) {
      const int x = i % width, y = i / width;
      const bool inside = x > 0 && y > 0 && x < width - 1 && y < height - 1;
      out[i] = inside ? (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]) / 4 : in[i];
   }
   job_launch(job, "jacobi", RANGE({width, height}, {16, 16}), BUFFER(out), BUFFER(in), VALUE(width),
              VALUE(height));
}

void
describe_diffusion(struct job *job)
{
   const int side = job_size(job, 96, 16), count = side * side * side;
   const float rate = 0.1f;
   const float *in = job_random_floats(job, count, 0, 1);
   float *out = job_expect_floats(job, count, TOLERANCE);
   for (int i = 0; i < count; i++) {
      float flow = 0;
      for (int stride = 1; stride < count; stride *= side) {
         const int place = i / stride % side;
         flow += (place > 0 ? in[i - stride] - in[i] : 0) + (place < side - 1 ? in[i + stride] - in[i] : 0);
      }
      out[i] = in[i] + rate * flow;
   }
   job_launch(job, "diffuse", RANGE({side, side, side}), BUFFER(out), BUFFER(in), VALUE(rate));
}

void
describe_convolution(struct job *job)
{
   const int side = job_size(job, 512, 32), taps = 5, pitch = side + taps - 1;
   const float *in = job_random_floats(job, pitch * pitch, 0, 1);
   const float *filter = job_random_floats(job, taps * taps, -1, 1);
   float *out = job_expect_floats(job, side * side, TOLERANCE);
   for (int i = 0; i < side * side; i++) {
      for (int tap = 0; tap < taps * taps; tap++)
         out[i] += filter[tap] * in[(i / side + tap / taps) * pitch + i % side + tap % taps];
   }
   job_launch(job, "convolve", RANGE({side, side}, {16, 8}), BUFFER(out), BUFFER(in), BUFFER(filter),
              VALUE(pitch), VALUE(taps));
}
