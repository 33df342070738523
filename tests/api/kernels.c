/* Kernel objects, their arguments, and launches. */
#include "tests/api/api.h"

#include <CL/cl_ext.h>

#define SET_LOCAL(kernel, index, size) CL_CHECK(clSetKernelArg(kernel, index, size, NULL))

static const char every_kind[] =
   "typedef struct { char c; long l; } pair;\n"
   "kernel void k(global long *restrict out, pair p, local volatile int *scratch, constant int *none)\n"
   "{ *scratch = p.c; *out = *scratch + p.l + (none == 0); }";

struct pair {
   cl_char c;
   cl_long l;
};

static cl_int
launch(cl_kernel kernel, cl_uint dimensions, const size_t *size, const size_t *local_size)
{
   return clEnqueueNDRangeKernel(host.queue, kernel, dimensions, NULL, size, local_size, 0, NULL, NULL);
}

static cl_long
run_for_long(cl_kernel kernel, cl_mem buffer)
{
   cl_long result;
   CL_CHECK(clEnqueueTask(host.queue, kernel, 0, NULL, NULL));
   host_read(&host, buffer, sizeof(result), &result);
   return result;
}

static void
arguments_are_checked(void **state)
{
   cl_kernel kernel = kernel_from(every_kind, NULL);
   cl_int number = 0;
   assert_refused(clSetKernelArg(kernel, 4, 4, &number), CL_INVALID_ARG_INDEX, "no argument 4");
   assert_refused(clSetKernelArg(kernel, 0, 4, &number), CL_INVALID_ARG_SIZE, "argument 0 of kernel 'k'");
   assert_refused(clSetKernelArg(kernel, 0, sizeof(cl_mem), &host.queue), CL_INVALID_MEM_OBJECT,
                  "needs a buffer");
   assert_refused(clSetKernelArg(kernel, 1, 4, &number), CL_INVALID_ARG_SIZE, "16 bytes, not 4");
   assert_refused(clSetKernelArg(kernel, 1, 16, NULL), CL_INVALID_ARG_VALUE, "needs a value");
   assert_refused(clSetKernelArg(kernel, 2, 4, &number), CL_INVALID_ARG_VALUE, "is local");
   assert_refused(clSetKernelArg(kernel, 2, 0, NULL), CL_INVALID_ARG_SIZE, "zero");

   for (int repeat = 0; repeat < 4; repeat++)
      CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
   assert_refused(clEnqueueTask(host.queue, kernel, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS, "argument 1");
   CL_CHECK(clReleaseKernel(kernel));
}

static void
a_clone_has_its_own_arguments(void **state)
{
   cl_kernel kernel = kernel_from(every_kind, NULL);
   cl_mem buffer = host_buffer(&host, sizeof(cl_long), NULL), none = NULL;
   struct pair pair = {20, 300};
   SET_ARGUMENT(kernel, 0, buffer);
   SET_ARGUMENT(kernel, 1, pair);
   SET_LOCAL(kernel, 2, 4);
   SET_ARGUMENT(kernel, 3, none);

   cl_kernel clone = CL_CREATE(clCloneKernel, kernel);
   pair.l = 5000;
   SET_ARGUMENT(kernel, 1, pair);
   assert_int_equal(run_for_long(kernel, buffer), 5021);
   CL_CHECK(clReleaseKernel(kernel));
   assert_int_equal(run_for_long(clone, buffer), 321);

   SET_LOCAL(clone, 2, SIZE_MAX);
   assert_refused(clEnqueueTask(host.queue, clone, 0, NULL, NULL), CL_OUT_OF_RESOURCES, "local memory");
   CL_CHECK(clReleaseKernel(clone));
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
arguments_are_described(void **state)
{
   cl_kernel kernel = kernel_from(every_kind, "-cl-kernel-arg-info");
   assert_string_equal(QUERY_STRING(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_NAME), "scratch");
   assert_string_equal(QUERY_STRING(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "long*");
   const cl_kernel_arg_address_qualifier spaces[] = {
      CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_LOCAL,
      CL_KERNEL_ARG_ADDRESS_CONSTANT};
   const cl_kernel_arg_type_qualifier qualifiers[] = {CL_KERNEL_ARG_TYPE_RESTRICT, CL_KERNEL_ARG_TYPE_NONE,
                                                      CL_KERNEL_ARG_TYPE_VOLATILE, CL_KERNEL_ARG_TYPE_CONST};
   for (cl_uint i = 0; i < 4; i++) {
      assert_int_equal(CL_QUERY(cl_uint, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
                       spaces[i]);
      assert_int_equal(CL_QUERY(cl_bitfield, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER),
                       qualifiers[i]);
   }
   SET_LOCAL(kernel, 2, 400);
   assert_true(CL_QUERY(cl_ulong, clGetKernelWorkGroupInfo, kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE) >= 400);
   CL_CHECK(clReleaseKernel(kernel));
}

static void
ranges_are_checked(void **state)
{
   cl_kernel kernel = kernel_from("kernel void k(void) {}", NULL);
   size_t limit = CL_QUERY(size_t, clGetDeviceInfo, host.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
   const size_t size[] = {2 * limit, 2}, last = SIZE_MAX;
   assert_refused(launch(kernel, 0, size, NULL), CL_INVALID_WORK_DIMENSION, "not 0");
   assert_refused(launch(kernel, 4, size, NULL), CL_INVALID_WORK_DIMENSION, "not 4");
   assert_refused(launch(kernel, 1, size, (size_t[]){7}), CL_INVALID_WORK_GROUP_SIZE, "does not divide");
   assert_refused(launch(kernel, 1, size, (size_t[]){0}), CL_INVALID_WORK_GROUP_SIZE, "is zero");
   assert_refused(launch(kernel, 1, size, size), CL_INVALID_WORK_ITEM_SIZE, "limit");
   assert_refused(launch(kernel, 2, size, (size_t[]){limit, 2}), CL_INVALID_WORK_GROUP_SIZE, "limit");
   assert_refused(clEnqueueNDRangeKernel(host.queue, kernel, 1, &last, size, NULL, 0, NULL, NULL),
                  CL_INVALID_GLOBAL_OFFSET, "size_t");
   CL_CHECK(launch(kernel, 1, NULL, NULL));
   CL_CHECK(launch(kernel, 2, (size_t[]){4, 0}, NULL));
   CL_CHECK(clReleaseKernel(kernel));
}

static void
a_required_group_size_holds(void **state)
{
   cl_kernel kernel =
      kernel_from("kernel __attribute__((reqd_work_group_size(3, 2, 1)))\n"
                  "void k(global int *out) { *out = get_local_size(0) * 10 + get_local_size(1); }",
                  NULL);
   assert_string_equal(QUERY_STRING(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES),
                       "reqd_work_group_size(3,2,1)");
   cl_int result;
   cl_mem buffer = host_buffer(&host, sizeof(result), NULL);
   SET_ARGUMENT(kernel, 0, buffer);
   const size_t size[] = {6, 4};
   assert_refused(launch(kernel, 2, size, size), CL_INVALID_WORK_GROUP_SIZE, "3 x 2 x 1");
   assert_refused(launch(kernel, 1, size, NULL), CL_INVALID_WORK_GROUP_SIZE, "dimension 1");
   CL_CHECK(launch(kernel, 2, size, NULL));
   host_read(&host, buffer, sizeof(result), &result);
   assert_int_equal(result, 32);
   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
only_modern_programs_take_uneven_groups(void **state)
{
   const char *source = "kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }";
   const char *options[] = {"-cl-std=CL3.0", "-cl-std=CL3.0 -cl-uniform-work-group-size", NULL};
   cl_int sizes[5];
   cl_mem buffer = host_buffer(&host, sizeof(sizes), NULL);
   for (size_t i = 0; i < ARRAY_LENGTH(options); i++) {
      cl_kernel kernel = kernel_from(source, options[i]);
      SET_ARGUMENT(kernel, 0, buffer);
      assert_refused(launch(kernel, 1, (size_t[]){5}, (size_t[]){3}),
                     i ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS, i ? "uniform" : "");
      CL_CHECK(clReleaseKernel(kernel));
   }
   host_read(&host, buffer, sizeof(sizes), sizes);
   assert_memory_equal(sizes, ((cl_int[]){3, 3, 3, 2, 2}), sizeof(sizes));
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
queries_predict_groups_and_sub_groups(void **state)
{
   if (!CL_QUERY(cl_uint, clGetDeviceInfo, host.device, CL_DEVICE_MAX_NUM_SUB_GROUPS))
      skip();
   cl_kernel kernel =
      kernel_from("kernel void k(global uint4 *out)\n"
                  "{ *out = (uint4)(get_local_size(0), get_max_sub_group_size(), get_num_sub_groups(), 0); }",
                  "-cl-std=CL3.0");
   cl_uint found[4];
   cl_mem buffer = host_buffer(&host, sizeof(found), NULL);
   SET_ARGUMENT(kernel, 0, buffer);
   size_t size = 1200, local_size;
   CL_CHECK(launch(kernel, 1, &size, NULL));
   host_read(&host, buffer, sizeof(found), found);

   clGetKernelSuggestedLocalWorkSizeKHR_fn suggest =
      clGetExtensionFunctionAddressForPlatform(host.platform, "clGetKernelSuggestedLocalWorkSizeKHR");
   CL_CHECK(suggest(host.queue, kernel, 1, NULL, &size, &local_size));
   assert_int_equal(found[0], local_size);
   assert_int_equal(found[1],
                    CL_QUERY(size_t, clGetKernelSubGroupInfo, kernel, NULL,
                             CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof(size_t), &local_size));
   assert_int_equal(found[2], CL_QUERY(size_t, clGetKernelSubGroupInfo, kernel, NULL,
                                       CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof(size_t), &local_size));
   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
one_buffer_serves_every_device_of_a_context(void **state)
{
   cl_device_id devices[16];
   cl_uint count;
   CL_CHECK(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_ALL, ARRAY_LENGTH(devices), devices, &count));
   struct host all = {host.platform, devices[0],
                      CL_CREATE(clCreateContext, NULL, count, devices, NULL, NULL)};
   const char *source = "kernel void k(global int *out) { ++*out; }";
   cl_program program = CL_CREATE(clCreateProgramWithSource, all.context, 1, &source, NULL);
   CL_CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, "k");
   cl_int total = 0;
   cl_mem buffer = host_buffer(&all, sizeof(total), &total);
   SET_ARGUMENT(kernel, 0, buffer);

   for (cl_uint i = 0; i < 2 * count; i++) {
      all.queue = CL_CREATE(clCreateCommandQueue, all.context, devices[i % count], 0);
      CL_CHECK(clEnqueueTask(all.queue, kernel, 0, NULL, NULL));
      host_read(&all, buffer, sizeof(total), &total);
      assert_int_equal(total, i + 1);
      CL_CHECK(clReleaseCommandQueue(all.queue));
   }
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseProgram(program));
   CL_CHECK(clReleaseContext(all.context));
}

TEST_GROUP(kernel, cmocka_unit_test(arguments_are_checked), cmocka_unit_test(a_clone_has_its_own_arguments),
           cmocka_unit_test(arguments_are_described), cmocka_unit_test(ranges_are_checked),
           cmocka_unit_test(a_required_group_size_holds),
           cmocka_unit_test(only_modern_programs_take_uneven_groups),
           cmocka_unit_test(queries_predict_groups_and_sub_groups),
           cmocka_unit_test(one_buffer_serves_every_device_of_a_context));
