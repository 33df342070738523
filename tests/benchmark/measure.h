/* What the benchmark measures. A measure is written for one platform; the harness takes turns among them. */
#pragma once

#include "tests/support/host.h"
#include "util/arena.h"

struct job;

/* One measure on one platform. */
struct trial {
   const struct measure *measure;
   const struct host *host;
   struct arena arena;
   ARRAY(cl_mem) memory;
   ARRAY(cl_kernel) kernels;
   void *state;    /* The measure's own. */
   uint32_t count; /* Of samples taken before this one. */
   bool small, from_il;
};

/* Each function fails on an error or a wrong result. */
struct measure {
   const char *name;
   bool (*prepare)(struct trial *trial);  /* Returns false if the device lacks what the measure needs. */
   double (*sample)(struct trial *trial); /* Returns the seconds that one operation takes. */
   void (*check)(struct trial *trial);    /* Null if each sample checks itself. */
   size_t size;                           /* Bytes or lines an operation. */
   void (*describe)(struct job *job);     /* For a workload. */
};

/* Each list ends with a null name. */
extern const struct measure startup_measures[], build_measures[], launch_measures[], transfer_measures[],
   kernel_measures[], image_measures[], group_function_measures[];

/* Both hand the new object to the trial. */
cl_mem trial_keep(struct trial *trial, cl_mem memory);
cl_kernel trial_kernel(struct trial *trial, cl_program program, const char *name);

/* The text of kernels/NAME.cl. */
const char *trial_source(struct trial *trial, const char *name);
struct text trial_il(struct trial *trial, const char *source, const char *options);

bool trial_has_compiler(struct trial *trial);
bool trial_has_il(struct trial *trial);
bool trial_has_images(struct trial *trial);

/* Releases the trial's objects and resets its arena. */
void trial_finish(struct trial *trial);
