/* A workload's description: its arrays, the launches of one run, and the results that the host computes.
 *
 * The host's pointer to an array also names it as an argument. A run must give the same results when
 * repeated.
 */
#pragma once

#include "tests/benchmark/measure.h"
#include "tests/support/random.h"

enum job_role {
   JOB_INPUT,   /* The host's array is what the device's starts as. */
   JOB_SCRATCH, /* The host's array is unused. */
   JOB_EXACT,   /* For these, the host's array is what the device's must become. */
   JOB_FLOATS,  /* To within a tolerance, which is relative for values above 1. */
   JOB_PIXELS,  /* Bytes, to within 1. */
};

struct job_array {
   enum job_role role;
   void *contents;
   size_t size;
   float tolerance;
   size_t region[3]; /* Zeros for a buffer; else it is a 2D image of RGBA bytes. */
};

struct job_argument {
   const void *array; /* Else it is a value, or local memory if `value` is null. */
   const void *value;
   size_t size;
};

struct job_range {
   size_t global[3], local[3]; /* Unused dimensions are zero. The driver chooses a local size of zero. */
};

struct job_launch {
   const char *kernel;
   struct job_range range;
   uint32_t argument_count;
   struct job_argument *arguments;
};

struct job {
   struct arena *arena;
   const char *name;
   const char *file, *options; /* The workload's name and none, unless it says otherwise. */
   const char *feature;        /* Null, or what the device must have. */
   struct random random;
   bool small;
   ARRAY(struct job_array) arrays;
   ARRAY(struct job_launch) launches;
};

/* Chooses between the size for timing and that for checking. */
static inline int
job_size(const struct job *job, int timed, int small)
{
   return job->small ? small : timed;
}

/* All of these return zeroed or random memory that lasts as long as the job. */
void *job_array(struct job *job, enum job_role role, size_t size);
float *job_random_floats(struct job *job, size_t count, float low, float high);
void *job_random_bytes(struct job *job, size_t size);
float *job_expect_floats(struct job *job, size_t count, float tolerance);

/* Turns the latest array into an image. */
void job_make_image(struct job *job, size_t width, size_t height);

#define BUFFER(pointer) {.array = (pointer)}
#define VALUE(variable) {.value = &(variable), .size = sizeof(variable)}
#define LOCAL(bytes) {.size = (bytes)}
#define RANGE(...) ((struct job_range){__VA_ARGS__})

/* Values are copied. */
#define job_launch(job, kernel, range, ...)                                                                  \
   job_add_launch(job, kernel, range, (struct job_argument[]){__VA_ARGS__},                                  \
                  ARRAY_LENGTH(((struct job_argument[]){__VA_ARGS__})))
void job_add_launch(struct job *job, const char *kernel, struct job_range range,
                    const struct job_argument *arguments, uint32_t count);
