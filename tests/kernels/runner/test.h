/* What a test file asks for. docs/testing.md describes the notation. */
#pragma once

#include "tests/kernels/runner/data.h"
#include "tests/support/host.h"

enum argument_kind {
   ARGUMENT_VALUE,
   ARGUMENT_BUFFER,
   ARGUMENT_PARENT, /* A buffer that the kernel is only given parts of. */
   ARGUMENT_PART,
   ARGUMENT_SAME,
   ARGUMENT_NULL,
   ARGUMENT_LOCAL,
   ARGUMENT_IMAGE,
   ARGUMENT_SAMPLER,
};

struct argument {
   enum argument_kind kind;
   uint32_t line;
   struct data before, after; /* Memory that has nothing before starts as poison. */
   uint32_t other;            /* The index of the argument that this is a part of, or the same as. */
   cl_buffer_region region;   /* Local memory has only a size. */
   cl_image_format format;
   cl_mem_object_type image_type;
   size_t extent[3]; /* The last of an image array's is its number of layers. */
   cl_sampler_properties sampler[7];
};

struct launch {
   const char *kernel;
   cl_uint dimensions;
   size_t range[3], group[3], offset[3]; /* The driver chooses a group of size zero. */
   ARRAY(struct argument) arguments;
   const char *printed;
   bool overflows; /* Then `printed` comes any number of times, and the last may be cut short. */
};

struct specialization {
   cl_uint id;
   struct data value;
};

struct test {
   const char *path, *contents;
   const char *options;
   const char *refusal; /* What the log says, in either case, if the build must fail. */
   bool source_only;
   ARRAY(const char *) features;
   ARRAY(struct specialization) specializations;
   ARRAY(struct launch) launches;
};

/* Fails, naming the line, if the notation is wrong or checks nothing. */
struct test test_read(struct arena *arena, const char *path);

/* Runs the launch and fails unless every result is as expected. */
void launch_check(const struct launch *launch, const struct host *host, cl_program program,
                  struct arena *arena);
