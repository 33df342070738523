/* The shortest way that an application has from a built program to a result. */
#include "tests/benchmark/first_result.h"

#include "tests/support/clock.h"

#define ITEM_COUNT 1024

static const char kernel_source[] = "uint scramble(uint value);\n"
                                    "kernel void first(global uint *values)\n"
                                    "{\n"
                                    "   size_t i = get_global_id(0);\n"
                                    "   values[i] = scramble(values[i]);\n"
                                    "}\n";

struct text
first_result_kernel_source(void)
{
   struct text source = {0};
   text_printf(&source, "%s", kernel_source);
   return source;
}

struct text
first_result_function_source(uint32_t seed)
{
   struct text source = {0};
   text_printf(&source, "uint scramble(uint value) { return value * 3 + %uu; }\n", seed);
   return source;
}

struct text
first_result_source(uint32_t seed)
{
   struct text source = first_result_function_source(seed);
   text_printf(&source, "%s", kernel_source);
   return source;
}

double
first_result(const struct host *host, cl_program program, uint32_t seed)
{
   uint32_t values[ITEM_COUNT];
   for (uint32_t i = 0; i < ITEM_COUNT; i++)
      values[i] = i;

   cl_kernel kernel = CL_CREATE(clCreateKernel, program, "first");
   cl_mem buffer = host_buffer(host, sizeof(values), values);
   CL_CHECK(clSetKernelArg(kernel, 0, sizeof(buffer), &buffer));
   CL_CHECK(
      clEnqueueNDRangeKernel(host->queue, kernel, 1, NULL, (size_t[]){ITEM_COUNT}, NULL, 0, NULL, NULL));
   host_read(host, buffer, sizeof(values), values);
   const double arrival = clock_seconds();

   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseKernel(kernel));
   for (uint32_t i = 0; i < ITEM_COUNT; i++) {
      if (values[i] != i * 3 + seed)
         fail_with("result %u is %u, not %u", i, values[i], i * 3 + seed);
   }
   return arrival;
}
