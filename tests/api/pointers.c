/* Shared virtual memory and device addresses. */
#include "tests/api/api.h"

#define PRIVATE_ADDRESS 0x5000
#define DEVICE_ADDRESS 0x5001
#define DEVICE_POINTERS 0x5002

static const char follow_source[] = "typedef struct { global int *target; int result; } link;\n"
                                    "kernel void k(global link *link) { link->result = ++*link->target; }";

struct link {
   cl_ulong target;
   cl_int result;
};

static void *
shared_memory(size_t size, cl_uint alignment)
{
   if (!CL_QUERY(cl_bitfield, clGetDeviceInfo, host.device, CL_DEVICE_SVM_CAPABILITIES))
      skip();
   void *pointer =
      clSVMAlloc(host.context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, size, alignment);
   assert_non_null(pointer);
   return pointer;
}

static void
a_kernel_follows_a_shared_pointer(void **state)
{
   struct link *links = shared_memory(2 * sizeof(*links), 0);
   cl_int *number = shared_memory(sizeof(*number), 1 << 16);
   assert_int_equal((uintptr_t)number % (1 << 16), 0);
   *number = 8;
   links[1] = (struct link){(uintptr_t)number};

   cl_kernel kernel = kernel_from(follow_source, NULL);
   CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, &links[1]));
   CL_CHECK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(number), &number));
   cl_kernel clone = CL_CREATE(clCloneKernel, kernel);
   CL_CHECK(clEnqueueTask(host.queue, kernel, 0, NULL, NULL));
   CL_CHECK(clEnqueueTask(host.queue, clone, 0, NULL, NULL));

   /* The write must read the shared memory after the kernels, not when it is enqueued. */
   cl_int copied;
   cl_mem buffer = host_buffer(&host, sizeof(copied), NULL);
   CL_CHECK(clEnqueueWriteBuffer(host.queue, buffer, CL_FALSE, 0, sizeof(copied), number, 0, NULL, NULL));
   host_read(&host, buffer, sizeof(copied), &copied);
   assert_int_equal(copied, 10);
   assert_int_equal(links[1].result, 10);

   clSVMFree(host.context, number);
   clSVMFree(host.context, links);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseKernel(clone));
}

static void
pointers_outside_shared_memory_keep_their_value(void **state)
{
   cl_long *numbers = shared_memory(3 * sizeof(*numbers), 0);
   cl_kernel kernel = kernel_from(
      "kernel void k(global long *begin, global long *end) { *begin = end - begin; begin[1] = end[-3]; }",
      NULL);
   CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, numbers));
   CL_CHECK(clSetKernelArgSVMPointer(kernel, 1, numbers + 3));
   CL_CHECK(clEnqueueTask(host.queue, kernel, 0, NULL, NULL));
   CL_CHECK(clFinish(host.queue));
   assert_int_equal(numbers[1], 3);

   cl_kernel comparing =
      kernel_from("kernel void k(global long *out, global char *any) { *out = (long)any; }", NULL);
   CL_CHECK(clSetKernelArgSVMPointer(comparing, 0, numbers));
   CL_CHECK(clSetKernelArgSVMPointer(comparing, 1, &comparing));
   CL_CHECK(clEnqueueTask(host.queue, comparing, 0, NULL, NULL));
   CL_CHECK(clFinish(host.queue));
   assert_int_equal(numbers[0], (uintptr_t)&comparing);
   CL_CHECK(clReleaseKernel(comparing));
   CL_CHECK(clReleaseKernel(kernel));
   clSVMFree(host.context, numbers);
}

static void
shared_commands_run_in_order(void **state)
{
   char *first = shared_memory(8, 0), *second = shared_memory(8, 0), staged[8], found[8];
   cl_event gate = CL_CREATE(clCreateUserEvent, host.context);
   CL_CHECK(clEnqueueSVMMemFill(host.queue, first, "ab", 2, 8, 1, &gate, NULL));
   CL_CHECK(clEnqueueSVMMemcpy(host.queue, CL_FALSE, first + 3, "xy", 2, 0, NULL, NULL));
   CL_CHECK(clEnqueueSVMMemcpy(host.queue, CL_FALSE, second, first, 8, 0, NULL, NULL));
   CL_CHECK(clEnqueueSVMMemcpy(host.queue, CL_FALSE, staged, second, 8, 0, NULL, NULL));
   CL_CHECK(clEnqueueSVMMemcpy(host.queue, CL_FALSE, found, staged, 8, 0, NULL, NULL));
   assert_refused(clEnqueueSVMMemcpy(host.queue, CL_FALSE, first, first + 1, 2, 0, NULL, NULL),
                  CL_MEM_COPY_OVERLAP, "overlap");
   assert_refused(clEnqueueSVMMemcpy(host.queue, CL_FALSE, second + 1, first, 8, 0, NULL, NULL),
                  CL_INVALID_VALUE, "do not fit");
   CL_CHECK(clEnqueueSVMFree(host.queue, 2, (void *[]){first, second}, NULL, NULL, 0, NULL, NULL));

   CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
   CL_CHECK(clFinish(host.queue));
   assert_memory_equal(found, "abaxybab", 8);
   assert_refused(clEnqueueSVMUnmap(host.queue, first, 0, NULL, NULL), CL_INVALID_VALUE, "not shared memory");
   CL_CHECK(clReleaseEvent(gate));
}

static void
a_buffer_can_use_shared_memory(void **state)
{
   char *bytes = shared_memory(256, 0);
   assert_not_created(CL_INVALID_BUFFER_SIZE, "larger", clCreateBuffer, host.context, CL_MEM_USE_HOST_PTR,
                      129, bytes + 128);
   cl_mem buffer = CL_CREATE(clCreateBuffer, host.context, CL_MEM_USE_HOST_PTR, 128, bytes + 128);
   assert_true(CL_QUERY(cl_bool, clGetMemObjectInfo, buffer, CL_MEM_USES_SVM_POINTER));
   CL_CHECK(clEnqueueFillBuffer(host.queue, buffer, "z", 1, 5, 1, 0, NULL, NULL));
   CL_CHECK(clEnqueueSVMMap(host.queue, CL_TRUE, CL_MAP_READ, bytes, 256, 0, NULL, NULL));
   CL_CHECK(clEnqueueReadBuffer(host.queue, buffer, CL_TRUE, 4, 4, bytes + 132, 0, NULL, NULL));
   assert_int_equal(bytes[133], 'z');
   CL_CHECK(clReleaseMemObject(buffer));
   clSVMFree(host.context, bytes);
}

static cl_ulong
make_addressed(size_t size, void *contents, cl_mem *buffer)
{
   const cl_mem_properties properties[] = {PRIVATE_ADDRESS, CL_TRUE, 0};
   *buffer =
      CL_CREATE(clCreateBufferWithProperties, host.context, properties, CL_MEM_COPY_HOST_PTR, size, contents);
   return CL_QUERY(cl_ulong, clGetMemObjectInfo, *buffer, DEVICE_ADDRESS);
}

static void
a_kernel_follows_a_device_address(void **state)
{
   if (!strstr(QUERY_STRING(clGetDeviceInfo, host.device, CL_DEVICE_EXTENSIONS),
               "cl_ext_buffer_device_address"))
      skip();
   cl_mem number_buffer, link_buffer;
   cl_int numbers[] = {1, 20};
   cl_ulong number = make_addressed(sizeof(numbers), numbers, &number_buffer) + sizeof(cl_int);
   struct link links[2] = {{0}, {number}};
   cl_ulong link = make_addressed(sizeof(links), links, &link_buffer) + sizeof(struct link);

   cl_kernel kernel = kernel_from(follow_source, NULL);
   cl_int (*set_address)(cl_kernel, cl_uint, cl_ulong) =
      clGetExtensionFunctionAddressForPlatform(host.platform, "clSetKernelArgDevicePointerEXT");
   CL_CHECK(set_address(kernel, 0, link));
   assert_refused(set_address(kernel, 1, link), CL_INVALID_ARG_INDEX, "no argument 1");
   CL_CHECK(clSetKernelExecInfo(kernel, DEVICE_POINTERS, sizeof(number), &number));
   CL_CHECK(clEnqueueTask(host.queue, kernel, 0, NULL, NULL));
   host_read(&host, number_buffer, sizeof(numbers), numbers);
   host_read(&host, link_buffer, sizeof(links), links);
   assert_int_equal(numbers[1], 21);
   assert_int_equal(links[1].result, 21);

   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseMemObject(number_buffer));
   CL_CHECK(clReleaseMemObject(link_buffer));
}

TEST_GROUP(pointer, cmocka_unit_test(a_kernel_follows_a_shared_pointer),
           cmocka_unit_test(pointers_outside_shared_memory_keep_their_value),
           cmocka_unit_test(shared_commands_run_in_order), cmocka_unit_test(a_buffer_can_use_shared_memory),
           cmocka_unit_test(a_kernel_follows_a_device_address));
