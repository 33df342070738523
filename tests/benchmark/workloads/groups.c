/* Algorithms in which work-items co-operate: local memory, barriers, atomics and several launches. */
#include "tests/benchmark/workloads.h"

#include <stdlib.h>
#include <string.h>

#define GROUP 256

void
describe_reduction(struct job *job)
{
   const int count = job_size(job, 2000000, 5000), groups = job_size(job, 256, 4);
   const float *values = job_random_floats(job, count, 0, 1);
   const float *partial = job_array(job, JOB_SCRATCH, groups * sizeof(float));
   float *total = job_expect_floats(job, 1, 1e-5f);
   double sum = 0;
   for (int i = 0; i < count; i++)
      sum += values[i];
   *total = (float)sum;

   job_launch(job, "sum", RANGE({groups * GROUP}, {GROUP}), BUFFER(partial), BUFFER(values), VALUE(count),
              LOCAL(GROUP * sizeof(float)));
   job_launch(job, "sum", RANGE({GROUP}, {GROUP}), BUFFER(total), BUFFER(partial), VALUE(groups),
              LOCAL(GROUP * sizeof(float)));
}

void
describe_scan(struct job *job)
{
   const int block = 2 * GROUP, blocks = job_size(job, 512, 8), count = blocks * block;
   const uint32_t *values = job_random_bytes(job, count * sizeof(uint32_t));
   const uint32_t *totals = job_array(job, JOB_SCRATCH, blocks * sizeof(uint32_t));
   const uint32_t *offsets = job_array(job, JOB_SCRATCH, blocks * sizeof(uint32_t));
   uint32_t *sums = job_array(job, JOB_EXACT, count * sizeof(uint32_t));
   uint32_t *total = job_array(job, JOB_EXACT, sizeof(uint32_t));
   for (int i = 0; i < count; i++) {
      sums[i] = *total;
      *total += values[i];
   }

   job_launch(job, "scan_blocks", RANGE({count / 2}, {GROUP}), BUFFER(sums), BUFFER(totals), BUFFER(values),
              LOCAL(block * sizeof(uint32_t)));
   job_launch(job, "scan_blocks", RANGE({blocks / 2}, {blocks / 2}), BUFFER(offsets), BUFFER(total),
              BUFFER(totals), LOCAL(blocks * sizeof(uint32_t)));
   job_launch(job, "add_offsets", RANGE({count / 2}, {GROUP}), BUFFER(sums), BUFFER(offsets));
}

static int
compare_keys(const void *left, const void *right)
{
   const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
   return (a > b) - (a < b);
}

void
describe_sort(struct job *job)
{
   const uint32_t count = job_size(job, 1 << 15, 1 << 11), block = 2 * GROUP;
   const uint32_t *keys = job_random_bytes(job, count * sizeof(uint32_t));
   uint32_t *sorted = job_array(job, JOB_EXACT, count * sizeof(uint32_t));
   qsort(memcpy(sorted, keys, count * sizeof(uint32_t)), count, sizeof(uint32_t), compare_keys);

   const struct job_range pairs = {{count / 2}, {GROUP}};
   job_launch(job, "sort_blocks", pairs, BUFFER(sorted), BUFFER(keys));
   for (uint32_t run = 2 * block; run <= count; run *= 2) {
      for (uint32_t distance = run / 2; distance >= block; distance /= 2)
         job_launch(job, "merge_far", pairs, BUFFER(sorted), VALUE(run), VALUE(distance));
      job_launch(job, "merge_blocks", pairs, BUFFER(sorted), VALUE(run));
   }
}

void
describe_histogram(struct job *job)
{
   const int count = job_size(job, 1 << 21, 5000), groups = job_size(job, 64, 3), bin_count = 256;
   const uint8_t *samples = job_random_bytes(job, count);
   uint32_t *bins = job_array(job, JOB_EXACT, bin_count * sizeof(uint32_t));
   for (int i = 0; i < count; i++)
      bins[samples[i]]++;

   job_launch(job, "clear", RANGE({bin_count}), BUFFER(bins));
   job_launch(job, "tally", RANGE({groups * 128}, {128}), BUFFER(bins), BUFFER(samples), VALUE(count));
}
