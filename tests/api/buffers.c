/* Buffers and their commands. */
#include "tests/api/api.h"

#define SIZE 4096

static cl_mem
counting_buffer(cl_mem_flags flags, unsigned char contents[SIZE])
{
   for (size_t i = 0; i < SIZE; i++)
      contents[i] = i % 251;
   return CL_CREATE(clCreateBuffer, host.context, flags, SIZE, contents);
}

static size_t
alignment(void)
{
   return CL_QUERY(cl_uint, clGetDeviceInfo, host.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

static cl_mem
sub_buffer(cl_mem parent, size_t offset, size_t size)
{
   return CL_CREATE(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                    (&(cl_buffer_region){offset, size}));
}

static void
assert_holds(cl_mem buffer, const unsigned char expected[SIZE])
{
   unsigned char found[SIZE];
   host_read(&host, buffer, SIZE, found);
   assert_memory_equal(found, expected, SIZE);
}

static void
creation_checks_flags_size_and_pointer(void **state)
{
   char byte;
   assert_not_created(CL_INVALID_VALUE, "exclude", clCreateBuffer, host.context,
                      CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 1, NULL);
   assert_not_created(CL_INVALID_VALUE, "excludes", clCreateBuffer, host.context,
                      CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 1, &byte);
   assert_not_created(CL_INVALID_HOST_PTR, "host pointer", clCreateBuffer, host.context, 0, 1, &byte);
   assert_not_created(CL_INVALID_HOST_PTR, "host pointer", clCreateBuffer, host.context, CL_MEM_COPY_HOST_PTR,
                      1, NULL);
   assert_not_created(CL_INVALID_BUFFER_SIZE, "not 0", clCreateBuffer, host.context, 0, 0, NULL);
   assert_not_created(CL_INVALID_BUFFER_SIZE, "bytes", clCreateBuffer, host.context, 0, SIZE_MAX, NULL);
   cl_mem_properties properties[] = {1, 1, 0};
   assert_not_created(CL_INVALID_PROPERTY, "0x1", clCreateBufferWithProperties, host.context, properties, 0,
                      1, NULL);
}

static void
ranges_are_checked_without_overflow(void **state)
{
   unsigned char bytes[SIZE];
   cl_mem buffer = counting_buffer(CL_MEM_COPY_HOST_PTR, bytes);
   assert_refused(clEnqueueReadBuffer(host.queue, buffer, CL_TRUE, 1, SIZE, bytes, 0, NULL, NULL),
                  CL_INVALID_VALUE, "4096 bytes at offset 1");
   assert_refused(clEnqueueWriteBuffer(host.queue, buffer, CL_TRUE, SIZE_MAX, 2, bytes, 0, NULL, NULL),
                  CL_INVALID_VALUE, "do not fit");
   assert_refused(clEnqueueFillBuffer(host.queue, buffer, bytes, 3, 0, 3, 0, NULL, NULL), CL_INVALID_VALUE,
                  "power of two");
   assert_refused(clEnqueueFillBuffer(host.queue, buffer, bytes, 4, 2, 4, 0, NULL, NULL), CL_INVALID_VALUE,
                  "multiples");

   const size_t zero[3] = {0}, far[3] = {0, (SIZE_MAX >> 1) + 1}, region[3] = {2, 1, 1};
   assert_refused(clEnqueueReadBufferRect(host.queue, buffer, CL_TRUE, far, zero, region, 2, 0, 0, 0, bytes,
                                          0, NULL, NULL),
                  CL_INVALID_VALUE, "past the end");
   CL_CHECK(clEnqueueWriteBuffer(host.queue, buffer, CL_TRUE, SIZE, 0, bytes, 0, NULL, NULL));
   assert_holds(buffer, bytes);
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
rectangles_move_only_their_bytes(void **state)
{
   unsigned char expected[SIZE], packed[5 * 3 * 2];
   cl_mem buffer = counting_buffer(CL_MEM_COPY_HOST_PTR, expected);
   const size_t zero[3] = {0}, from[3] = {1, 2, 3}, to[3] = {7, 1, 20}, region[3] = {5, 3, 2};
   CL_CHECK(clEnqueueReadBufferRect(host.queue, buffer, CL_TRUE, from, zero, region, 16, 128, 0, 0, packed, 0,
                                    NULL, NULL));
   CL_CHECK(clEnqueueWriteBufferRect(host.queue, buffer, CL_FALSE, to, zero, region, 16, 128, 0, 0, packed, 0,
                                     NULL, NULL));
   for (size_t row = 0; row < 6; row++) {
      size_t within = row / 3 * 128 + row % 3 * 16;
      assert_memory_equal(packed + row * 5, expected + within + 1 + 2 * 16 + 3 * 128, 5);
      memcpy(expected + within + 7 + 16 + 20 * 128, packed + row * 5, 5);
   }
   assert_holds(buffer, expected);
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
overlap_is_found_exactly(void **state)
{
   unsigned char expected[SIZE];
   cl_mem buffer = counting_buffer(CL_MEM_COPY_HOST_PTR, expected),
          part = sub_buffer(buffer, alignment(), 64);
   assert_refused(clEnqueueCopyBuffer(host.queue, buffer, buffer, 0, 15, 16, 0, NULL, NULL),
                  CL_MEM_COPY_OVERLAP, "overlap");
   assert_refused(clEnqueueCopyBuffer(host.queue, buffer, part, alignment() - 15, 0, 16, 0, NULL, NULL),
                  CL_MEM_COPY_OVERLAP, "overlap");

   const size_t zero[3] = {0}, beside[3] = {8}, into[3] = {7, 3}, region[3] = {8, 4, 1};
   assert_refused(
      clEnqueueCopyBufferRect(host.queue, buffer, buffer, zero, into, region, 16, 0, 16, 0, 0, NULL, NULL),
      CL_MEM_COPY_OVERLAP, "overlap");
   CL_CHECK(
      clEnqueueCopyBufferRect(host.queue, buffer, buffer, zero, beside, region, 16, 0, 16, 0, 0, NULL, NULL));
   for (size_t row = 0; row < 4; row++)
      memcpy(expected + row * 16 + 8, expected + row * 16, 8);
   assert_holds(buffer, expected);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseMemObject(part));
}

static void
sub_buffers_inherit_and_cannot_widen_access(void **state)
{
   unsigned char bytes[SIZE];
   cl_mem_flags flags = CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY;
   cl_mem parent = counting_buffer(flags, bytes);
   assert_not_created(CL_INVALID_VALUE, "denies", clCreateSubBuffer, parent, CL_MEM_READ_WRITE,
                      CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){0, 1}));
   assert_not_created(CL_MISALIGNED_SUB_BUFFER_OFFSET, "offset 1", clCreateSubBuffer, parent, 0,
                      CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){1, 1}));

   cl_mem part = sub_buffer(parent, alignment(), 16);
   CL_CHECK(clReleaseMemObject(parent));
   assert_int_equal(CL_QUERY(cl_mem_flags, clGetMemObjectInfo, part, CL_MEM_FLAGS), flags);
   assert_ptr_equal(CL_QUERY(void *, clGetMemObjectInfo, part, CL_MEM_HOST_PTR), bytes + alignment());
   assert_refused(clEnqueueWriteBuffer(host.queue, part, CL_TRUE, 0, 1, bytes, 0, NULL, NULL),
                  CL_INVALID_OPERATION, "forbid the host to write");
   unsigned char found[16];
   host_read(&host, part, sizeof(found), found);
   assert_memory_equal(found, bytes + alignment(), sizeof(found));
   CL_CHECK(clReleaseMemObject(part));
}

static void
maps_of_a_host_pointer_point_into_it(void **state)
{
   unsigned char bytes[SIZE], found[SIZE];
   cl_mem buffer = counting_buffer(CL_MEM_USE_HOST_PTR, bytes);
   CL_CHECK(clEnqueueFillBuffer(host.queue, buffer, "ab", 2, 100, 4, 0, NULL, NULL));
   char *mapped =
      CL_CREATE(clEnqueueMapBuffer, host.queue, buffer, CL_TRUE, CL_MAP_WRITE, 100, 8, 0, NULL, NULL);
   assert_ptr_equal(mapped, bytes + 100);
   assert_int_equal(CL_QUERY(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
   mapped[1] = 'x';

   assert_refused(clEnqueueUnmapMemObject(host.queue, buffer, mapped + 1, 0, NULL, NULL), CL_INVALID_VALUE,
                  "not a mapping");
   CL_CHECK(clEnqueueUnmapMemObject(host.queue, buffer, mapped, 0, NULL, NULL));
   CL_CHECK(clEnqueueMigrateMemObjects(host.queue, 1, &buffer, 0, 0, NULL, NULL));
   host_read(&host, buffer, SIZE, found);
   assert_memory_equal(found + 100, "axab", 4);
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
count_destructor(cl_mem buffer, void *counter)
{
   ++*(atomic_int *)counter;
}

static void
destructor_waits_for_commands(void **state)
{
   unsigned char bytes[SIZE];
   atomic_int calls = 0;
   cl_mem buffer = counting_buffer(CL_MEM_USE_HOST_PTR, bytes);
   cl_event gate = CL_CREATE(clCreateUserEvent, host.context);
   CL_CHECK(clEnqueueFillBuffer(host.queue, buffer, "x", 1, 0, SIZE, 1, &gate, NULL));
   CL_CHECK(clSetMemObjectDestructorCallback(buffer, count_destructor, &calls));
   CL_CHECK(clSetMemObjectDestructorCallback(buffer, count_destructor, &calls));
   CL_CHECK(clReleaseMemObject(buffer));
   assert_int_equal(calls, 0);

   CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
   CL_CHECK(clFinish(host.queue));
   await_count(&calls, 2);
   CL_CHECK(clReleaseEvent(gate));
}

TEST_GROUP(buffer, cmocka_unit_test(creation_checks_flags_size_and_pointer),
           cmocka_unit_test(ranges_are_checked_without_overflow),
           cmocka_unit_test(rectangles_move_only_their_bytes), cmocka_unit_test(overlap_is_found_exactly),
           cmocka_unit_test(sub_buffers_inherit_and_cannot_widen_access),
           cmocka_unit_test(maps_of_a_host_pointer_point_into_it),
           cmocka_unit_test(destructor_waits_for_commands));
