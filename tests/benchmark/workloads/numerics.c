/* Floating-point arithmetic and the maths library. The host computes in double precision where it matters. */
#include "tests/benchmark/workloads.h"

#include <complex.h>
#include <math.h>

static double
dot(const double *a, const double *b)
{
   return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void
describe_nbody(struct job *job)
{
   const int count = job_size(job, 3072, 256), group = 128;
   const float softening = 0.01f;
   const float *bodies = job_random_floats(job, 4 * count, 0, 1);
   float *accelerations = job_expect_floats(job, 4 * count, 2e-3f);
   for (int i = 0; i < count; i++) {
      const float *own = &bodies[4 * i];
      for (const float *other = bodies; other < bodies + 4 * count; other += 4) {
         const double apart[] = {other[0] - own[0], other[1] - own[1], other[2] - own[2]};
         const double square = dot(apart, apart) + softening, pull = other[3] / (square * sqrt(square));
         for (int axis = 0; axis < 3; axis++)
            accelerations[4 * i + axis] += (float)(pull * apart[axis]);
      }
   }
   job_launch(job, "attract", RANGE({count}, {group}), BUFFER(accelerations), BUFFER(bodies),
              VALUE(softening), LOCAL(group * sizeof(cl_float4)));
}

static double
normal_distribution(double x)
{
   return erfc(-x * M_SQRT1_2) / 2;
}

void
describe_black_scholes(struct job *job)
{
   const int count = job_size(job, 1 << 19, 512);
   const float rate = 0.02f, volatility = 0.3f;
   const float *prices = job_random_floats(job, count, 5, 30),
               *strikes = job_random_floats(job, count, 1, 100);
   const float *years = job_random_floats(job, count, 0.25f, 10);
   float *calls = job_expect_floats(job, count, 2e-4f), *puts = job_expect_floats(job, count, 2e-4f);
   for (int i = 0; i < count; i++) {
      const double time = years[i], spread = volatility * sqrt(time),
                   present = strikes[i] * exp(-rate * time);
      const double d = log(prices[i] / present) / spread + spread / 2;
      const double call = prices[i] * normal_distribution(d) - present * normal_distribution(d - spread);
      calls[i] = (float)call;
      puts[i] = (float)(call + present - prices[i]);
   }
   job_launch(job, "price_options", RANGE({count}), BUFFER(calls), BUFFER(puts), BUFFER(prices),
              BUFFER(strikes), BUFFER(years), VALUE(rate), VALUE(volatility));
}

/* The signal is a sum of a few waves, so its spectrum is known without a transform. */
void
describe_fft(struct job *job)
{
   const int count = job_size(job, 1 << 16, 1 << 8), wave_count = 8;
   float complex *in = job_array(job, JOB_INPUT, count * sizeof(*in));
   float complex *spectrum = (float complex *)job_expect_floats(job, 2 * count, 1e-3f);
   for (int wave = 0; wave < wave_count; wave++) {
      const int frequency = random_below(&job->random, count);
      const float complex amplitude = 100 * cexpf(I * random_float(&job->random, -3, 3));
      spectrum[frequency] += amplitude;
      for (int i = 0; i < count; i++)
         in[i] += amplitude / count * cexp(2 * M_PI * I * frequency * i / count);
   }

   for (int span = 1; span < count; span *= 2) {
      float complex *out = 2 * span == count ? spectrum : job_array(job, JOB_SCRATCH, count * sizeof(*in));
      job_launch(job, "butterflies", RANGE({count / 2}), BUFFER(out), BUFFER(in), VALUE(span));
      in = out;
   }
}

/* Whole numbers keep the distances exact, so that rounding cannot change which centre is nearest. */
static const float *
random_whole_floats(struct job *job, int count)
{
   float *values = job_random_floats(job, count, 0, 256);
   for (int i = 0; i < count; i++)
      values[i] = floorf(values[i]);
   return values;
}

void
describe_kmeans(struct job *job)
{
   const int count = job_size(job, 1 << 16, 256), centre_count = 16, features = 8;
   const float *points = random_whole_floats(job, count * features);
   const float *centres = random_whole_floats(job, centre_count * features);
   int *labels = job_array(job, JOB_EXACT, count * sizeof(int));
   for (int i = 0; i < count; i++) {
      double least = INFINITY;
      for (int centre = 0; centre < centre_count; centre++) {
         double square = 0;
         for (int f = 0; f < features; f++)
            square += pow(points[f * count + i] - centres[centre * features + f], 2);
         labels[i] = square < least ? centre : labels[i];
         least = fmin(least, square);
      }
   }
   job_launch(job, "assign", RANGE({count}, {128}), BUFFER(labels), BUFFER(points), BUFFER(centres),
              VALUE(count), VALUE(centre_count), VALUE(features));
}

struct surface {
   float position[4], normal[4];
};

struct light {
   float position[4], colour[4];
};

static void
illuminate(float *colour, const struct surface *surface, const struct light *light)
{
   double towards[3], normal[3];
   for (int axis = 0; axis < 3; axis++) {
      towards[axis] = light->position[axis] - surface->position[axis];
      normal[axis] = surface->normal[axis];
   }
   const double square = dot(towards, towards);
   const double facing = fmax(dot(normal, towards) / sqrt(dot(normal, normal) * square), 0);
   for (int channel = 0; channel < 3; channel++)
      colour[channel] += (float)(light->colour[channel] * facing / (1 + square));
}

void
describe_lighting(struct job *job)
{
   const int count = job_size(job, 1 << 18, 256), light_count = 12;
   const struct surface *surfaces = (struct surface *)job_random_floats(job, 8 * count, -1, 1);
   const struct light *lights = (struct light *)job_random_floats(job, 8 * light_count, 0, 2);
   float *colours = job_expect_floats(job, 3 * count, 1e-4f);
   for (int i = 0; i < count; i++) {
      for (int light = 0; light < light_count; light++)
         illuminate(&colours[3 * i], &surfaces[i], &lights[light]);
   }
   job_launch(job, "shade", RANGE({count}), BUFFER(colours), BUFFER(surfaces), BUFFER(lights),
              VALUE(light_count));
}

void
describe_mandelbrot(struct job *job)
{
   const int side = job_size(job, 384, 32), limit = 256;
   const float step = 2.5f / (float)side;
   const cl_float2 corner = {{-2, -1.25f}};
   int *counts = job_array(job, JOB_EXACT, side * side * sizeof(int));
   for (int i = 0; i < side * side; i++) {
      const int column = i % side, row = i / side;
      const float complex c = corner.s[0] + step * (float)column + I * (corner.s[1] + step * (float)row);
      for (float complex z = 0; counts[i] < limit && crealf(z * conjf(z)) <= 4; z = z * z + c)
         counts[i]++;
   }
   job_launch(job, "escape", RANGE({side, side}), BUFFER(counts), VALUE(corner), VALUE(step), VALUE(limit));
}
