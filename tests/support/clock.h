/* Elapsed time, for benchmarks and for tests that wait. */
#pragma once

#include <time.h>

/* Seconds since a moment that is the same for all processes. */
static inline double
clock_seconds(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
