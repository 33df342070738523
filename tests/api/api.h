/* What the tests of the OpenCL API share. They go through the ICD loader, as an application does. */
#pragma once

#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include "tests/support/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Open during all tests. Its context records error messages. */
extern struct host host;

/* The call gives `code`, and the context is told a message that holds `cause`. */
#define assert_refused(call, code, cause)                                                                    \
   (forget_message(), check_refused(call, code, cause, __FILE__, __LINE__))

/* The same for a call that makes an object: assert_not_created(code, cause, clCreateKernel, program, "x"). */
#define assert_not_created(code, cause, function, ...)                                                       \
   do {                                                                                                      \
      cl_int status_ = CL_SUCCESS;                                                                           \
      forget_message();                                                                                      \
      assert_null(function(__VA_ARGS__, &status_));                                                          \
      check_refused(status_, code, cause, __FILE__, __LINE__);                                               \
   } while (0)

void forget_message(void);
void check_refused(cl_int status, cl_int code, const char *cause, const char *file, int line);

/* The answer to a query for a string. It lasts until the next one. */
#define QUERY_STRING(function, ...)                                                                          \
   (CL_CHECK(function(__VA_ARGS__, sizeof(query_string), query_string, NULL)), query_string)
extern char query_string[4096];

#define assert_contains(string, part) assert_non_null(strstr(string, part))

#define SET_ARGUMENT(kernel, index, value) CL_CHECK(clSetKernelArg(kernel, index, sizeof(value), &(value)))

cl_program program_from(const char *source);
cl_kernel kernel_from(const char *source, const char *options); /* The kernel is named "k". */
cl_program program_from_binary(const void *bytes, size_t size);

/* Runs kernel "k", whose only argument is a buffer, on one work-item, and returns the first int. */
cl_int run_program(cl_program program);

struct text read_file(const char *path);

/* Waits until another thread has brought the counter to `value`. The test's time limit ends a wait in vain.
 */
void await_count(atomic_int *counter, int value);

struct test_group {
   const char *name;
   const struct CMUnitTest *tests;
   size_t count;
};

#define TEST_GROUP(name, ...)                                                                                \
   static const struct CMUnitTest tests[] = {__VA_ARGS__};                                                   \
   const struct test_group name##_tests = {#name, tests, ARRAY_LENGTH(tests)}

extern const struct test_group platform_tests, buffer_tests, event_tests, program_tests, binary_tests,
   kernel_tests, image_tests, pointer_tests, thread_tests;
