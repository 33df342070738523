/* The OpenCL host code that every device test needs. It goes through the ICD loader, so it runs on any
 * driver.
 *
 * An OpenCL error ends in fail_with, with the call and the error's name.
 */
#pragma once

#include "tests/support/failure.h"
#include "util/text.h"

#include <CL/cl.h>

/* For calls that return a status: CL_CHECK(clFinish(queue)). */
#define CL_CHECK(call) host_check(call, #call, __FILE__, __LINE__)

/* For calls whose last parameter receives the status: CL_CREATE(clCreateKernel, program, "name"). */
#define CL_CREATE(function, ...)                                                                             \
   ({                                                                                                        \
      cl_int status_;                                                                                        \
      __auto_type created_ = function(__VA_ARGS__, &status_);                                                \
      host_check(status_, #function, __FILE__, __LINE__);                                                    \
      created_;                                                                                              \
   })

/* The answer to a query of fixed size: CL_QUERY(cl_uint, clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS). */
#define CL_QUERY(type, function, ...)                                                                        \
   ({                                                                                                        \
      type answer_;                                                                                          \
      CL_CHECK(function(__VA_ARGS__, sizeof(answer_), &answer_, NULL));                                      \
      answer_;                                                                                               \
   })

void host_check(cl_int status, const char *call, const char *file, int line);
const char *host_status_name(cl_int status);

/* A platform's first device, with a context and an in-order queue. */
struct host {
   cl_platform_id platform;
   cl_device_id device;
   cl_context context;
   cl_command_queue queue;
};

/* Takes the loader's first platform when `platform` is null. */
struct host host_open(cl_platform_id platform);
void host_close(struct host *host);

/* Appends the device's extensions and OpenCL C features, each followed by a space. */
void host_append_features(const struct host *host, struct text *features);
bool host_has_feature(const struct host *host, const char *name);

/* Both fail with the build log if the program does not build. `options` may be null. */
cl_program host_build_source(const struct host *host, const char *source, const char *options);
cl_program host_build_il(const struct host *host, const void *il, size_t size, const char *options);

/* Builds a program that the caller has created, and fails in the same way. */
void host_build(const struct host *host, cl_program program, const char *options);
void host_append_build_log(const struct host *host, cl_program program, struct text *log);

/* A read-write buffer that starts as a copy of `contents`, unless that is null. */
cl_mem host_buffer(const struct host *host, size_t size, const void *contents);

/* Reads the first `size` bytes, after every earlier command. */
void host_read(const struct host *host, cl_mem buffer, size_t size, void *contents);
