/* Linear algebra, dense and sparse. Matrices are stored by rows. */
#include "tests/benchmark/workloads.h"

#define TOLERANCE 1e-4f
#define TILE 16

static float *
expect_product(struct job *job, const float *a, const float *b, int rows, int inner, int columns)
{
   float *c = job_expect_floats(job, rows * columns, TOLERANCE);
   for (int row = 0; row < rows; row++) {
      for (int k = 0; k < inner; k++) {
         for (int column = 0; column < columns; column++)
            c[row * columns + column] += a[row * inner + k] * b[k * columns + column];
      }
   }
   return c;
}

static void
describe_square_product(struct job *job, size_t group_side)
{
   const int n = job_size(job, 192, 48);
   const float *a = job_random_floats(job, n * n, -1, 1), *b = job_random_floats(job, n * n, -1, 1);
   const float *c = expect_product(job, a, b, n, n, n);
   job_launch(job, "multiply", RANGE({n, n}, {group_side, group_side}), BUFFER(c), BUFFER(a), BUFFER(b),
              VALUE(n));
}

void
describe_matrix_naive(struct job *job)
{
   describe_square_product(job, 0);
}

void
describe_matrix_tiled(struct job *job)
{
   describe_square_product(job, TILE);
}

void
describe_matrix_vector(struct job *job)
{
   const int rows = job_size(job, 4096, 128), columns = job_size(job, 1000, 50);
   const float *a = job_random_floats(job, rows * columns, -1, 1),
               *x = job_random_floats(job, columns, -1, 1);
   const float *y = expect_product(job, a, x, rows, columns, 1);
   job_launch(job, "multiply", RANGE({rows}, {64}), BUFFER(y), BUFFER(a), BUFFER(x), VALUE(columns));
}

void
describe_transpose(struct job *job)
{
   const int width = job_size(job, 1024, 48), height = job_size(job, 512, 32);
   const float *in = job_random_floats(job, width * height, -1, 1);
   float *out = job_expect_floats(job, width * height, 0);
   for (int i = 0; i < width * height; i++)
      out[i % width * height + i / width] = in[i];
   job_launch(job, "transpose", RANGE({width, height}, {TILE, TILE}), BUFFER(out), BUFFER(in), VALUE(width),
              VALUE(height));
}

void
describe_sparse(struct job *job)
{
   const int rows = job_size(job, 100000, 300), longest_row = 32, band = 2000;
   int *starts = job_array(job, JOB_INPUT, (rows + 1) * sizeof(int));
   for (int row = 0; row < rows; row++)
      starts[row + 1] = starts[row] + random_below(&job->random, longest_row + 1);

   int *columns = job_array(job, JOB_INPUT, starts[rows] * sizeof(int));
   const float *values = job_random_floats(job, starts[rows], -1, 1),
               *x = job_random_floats(job, rows, -1, 1);
   float *y = job_expect_floats(job, rows, TOLERANCE);
   for (int row = 0; row < rows; row++) {
      for (int i = starts[row]; i < starts[row + 1]; i++) {
         columns[i] = (row + random_below(&job->random, band)) % rows;
         y[row] += values[i] * x[columns[i]];
      }
   }
   job_launch(job, "multiply", RANGE({align_up(rows, 128)}, {128}), BUFFER(y), BUFFER(starts),
              BUFFER(columns), BUFFER(values), BUFFER(x), VALUE(rows));
}
