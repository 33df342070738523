/* Runs the groups of API tests, or those that are named on the command line. */
#include "tests/api/api.h"

#include <unistd.h>

struct host host;
char query_string[4096];

static _Thread_local char last_message[1024];

static void
record_message(const char *message, const void *details, size_t size, void *data)
{
   strncpy(last_message, message, sizeof(last_message) - 1);
}

void
forget_message(void)
{
   last_message[0] = '\0';
}

void
check_refused(cl_int status, cl_int code, const char *cause, const char *file, int line)
{
   if (status != code || !strstr(last_message, cause))
      fail_with("%s:%d: expected %s with '%s', got %s with '%s'", file, line, host_status_name(code), cause,
                host_status_name(status), last_message);
}

cl_program
program_from(const char *source)
{
   return CL_CREATE(clCreateProgramWithSource, host.context, 1, &source, NULL);
}

cl_kernel
kernel_from(const char *source, const char *options)
{
   cl_program program = host_build_source(&host, source, options);
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, "k");
   CL_CHECK(clReleaseProgram(program));
   return kernel;
}

cl_program
program_from_binary(const void *bytes, size_t size)
{
   return CL_CREATE(clCreateProgramWithBinary, host.context, 1, &host.device, &size,
                    (const unsigned char **)&bytes, NULL);
}

cl_int
run_program(cl_program program)
{
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, "k");
   cl_int result = -1;
   cl_mem buffer = host_buffer(&host, sizeof(result), &result);
   SET_ARGUMENT(kernel, 0, buffer);
   CL_CHECK(clEnqueueTask(host.queue, kernel, 0, NULL, NULL));
   host_read(&host, buffer, sizeof(result), &result);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseKernel(kernel));
   return result;
}

struct text
read_file(const char *path)
{
   struct text contents = {0};
   if (!text_append_file(&contents, path))
      fail_with("cannot read %s", path);
   return contents;
}

void
await_count(atomic_int *counter, int value)
{
   while (*counter < value)
      usleep(100);
   assert_int_equal(*counter, value);
}

static void
fail_test(void)
{
   fail();
}

static bool
is_chosen(const char *name, int count, char **arguments)
{
   bool chosen = count == 1;
   for (int i = 1; i < count; i++)
      chosen |= strcmp(arguments[i], name) == 0;
   return chosen;
}

int
main(int count, char **arguments)
{
   CL_CHECK(clGetPlatformIDs(1, &host.platform, NULL));
   CL_CHECK(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_DEFAULT, 1, &host.device, NULL));
   host.context = CL_CREATE(clCreateContext, NULL, 1, &host.device, record_message, NULL);
   host.queue = CL_CREATE(clCreateCommandQueue, host.context, host.device, 0);

   const struct test_group groups[] = {platform_tests, buffer_tests,  event_tests,
                                       program_tests,  binary_tests,  kernel_tests,
                                       image_tests,    pointer_tests, thread_tests};
   int failures = 0;
   failure_handler = fail_test;
   for (size_t i = 0; i < ARRAY_LENGTH(groups); i++) {
      if (is_chosen(groups[i].name, count, arguments))
         failures += _cmocka_run_group_tests(groups[i].name, groups[i].tests, groups[i].count, NULL, NULL);
   }
   failure_handler = NULL;

   host_close(&host);
   return failures != 0;
}
