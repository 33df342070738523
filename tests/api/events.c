/* Events, callbacks, markers, barriers and profiling. */
#include "tests/api/api.h"

static cl_int
status_of(cl_event event)
{
   return CL_QUERY(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

static void
release_events(const cl_event *events, size_t count)
{
   for (size_t i = 0; i < count; i++)
      CL_CHECK(clReleaseEvent(events[i]));
}

struct seen {
   atomic_int calls;
   cl_int status;
};

static void
note_status(cl_event event, cl_int status, void *data)
{
   struct seen *seen = data;
   seen->status = status;
   seen->calls++;
}

static void
wait_lists_are_checked(void **state)
{
   cl_event wrong = (cl_event)host.queue, untouched = NULL;
   assert_refused(clEnqueueMarkerWithWaitList(host.queue, 1, NULL, &untouched), CL_INVALID_EVENT_WAIT_LIST,
                  "disagree");
   assert_refused(clEnqueueMarkerWithWaitList(host.queue, 0, &wrong, &untouched), CL_INVALID_EVENT_WAIT_LIST,
                  "disagree");
   assert_refused(clEnqueueMarkerWithWaitList(host.queue, 1, &wrong, &untouched), CL_INVALID_EVENT_WAIT_LIST,
                  "entry 0");
   assert_null(untouched);
}

static void
a_command_waits_for_a_long_list(void **state)
{
   cl_event events[41], *marker = &events[40];
   for (size_t i = 0; i < 40; i++)
      events[i] = CL_CREATE(clCreateUserEvent, host.context);
   CL_CHECK(clEnqueueMarkerWithWaitList(host.queue, 40, events, marker));
   for (size_t i = 0; i < 40; i++) {
      assert_true(status_of(*marker) > CL_COMPLETE);
      CL_CHECK(clSetUserEventStatus(events[i], CL_COMPLETE));
   }
   CL_CHECK(clWaitForEvents(41, events));
   assert_int_equal(status_of(*marker), CL_COMPLETE);
   assert_refused(clSetUserEventStatus(events[0], CL_COMPLETE), CL_INVALID_OPERATION, "set before");
   assert_refused(clSetUserEventStatus(*marker, CL_COMPLETE), CL_INVALID_EVENT, "not a user event");
   release_events(events, 41);
}

static void
a_failed_user_event_aborts_what_waits(void **state)
{
   cl_command_queue queue = CL_CREATE(clCreateCommandQueue, host.context, host.device, 0);
   cl_int value = 1;
   cl_mem buffer = host_buffer(&host, sizeof(value), &value);
   cl_event events[2] = {CL_CREATE(clCreateUserEvent, host.context)};
   CL_CHECK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, sizeof(value), 1, &events[0], &events[1]));
   struct seen seen = {0};
   CL_CHECK(clSetEventCallback(events[0], CL_COMPLETE, note_status, &seen));

   CL_CHECK(clSetUserEventStatus(events[0], -1234));
   assert_refused(clWaitForEvents(1, &events[1]), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "failed");
   assert_int_equal(status_of(events[0]), -1234);
   assert_true(status_of(events[1]) < 0);
   await_count(&seen.calls, 1);
   assert_int_equal(seen.status, -1234);
   assert_refused(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1, &value, 1, events, NULL),
                  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "failed");
   host_read(&host, buffer, sizeof(value), &value);
   assert_int_equal(value, 1);

   release_events(events, 2);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseCommandQueue(queue));
}

static void
callbacks_outlive_their_event_and_queue(void **state)
{
   cl_command_queue queue = CL_CREATE(clCreateCommandQueue, host.context, host.device, 0);
   cl_event gate = CL_CREATE(clCreateUserEvent, host.context), marker;
   CL_CHECK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &marker));
   struct seen seen[CL_SUBMITTED + 1] = {0};
   for (cl_int stage = CL_COMPLETE; stage <= CL_SUBMITTED; stage++)
      CL_CHECK(clSetEventCallback(marker, stage, note_status, &seen[stage]));
   CL_CHECK(clReleaseEvent(marker));
   CL_CHECK(clReleaseCommandQueue(queue));

   CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
   for (cl_int stage = CL_COMPLETE; stage <= CL_SUBMITTED; stage++) {
      await_count(&seen[stage].calls, 1);
      assert_int_equal(seen[stage].status, stage);
   }
   CL_CHECK(clReleaseEvent(gate));
}

static void
out_of_order_commands_pass_each_other_but_not_a_barrier(void **state)
{
   cl_command_queue queue =
      CL_CREATE(clCreateCommandQueue, host.context, host.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
   cl_mem buffer = host_buffer(&host, 2, "ab");
   cl_event events[2] = {CL_CREATE(clCreateUserEvent, host.context)};
   char found[2];
   CL_CHECK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 1, 1, &events[0], NULL));
   CL_CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 1, 1, "y", 0, NULL, NULL));
   CL_CHECK(clEnqueueBarrier(queue));
   CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 2, found, 0, NULL, &events[1]));
   assert_true(status_of(events[1]) > CL_COMPLETE);

   CL_CHECK(clSetUserEventStatus(events[0], CL_COMPLETE));
   CL_CHECK(clFinish(queue));
   assert_memory_equal(found, "xy", 2);
   release_events(events, 2);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseCommandQueue(queue));
}

static void
a_command_without_work_is_no_marker(void **state)
{
   cl_command_queue queue =
      CL_CREATE(clCreateCommandQueue, host.context, host.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
   cl_mem buffer = host_buffer(&host, 1, NULL);
   cl_event events[3] = {CL_CREATE(clCreateUserEvent, host.context)};
   CL_CHECK(clEnqueueMarkerWithWaitList(queue, 1, &events[0], NULL));
   CL_CHECK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 0, 0, NULL, &events[1]));
   CL_CHECK(clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, &events[2]));
   CL_CHECK(clWaitForEvents(2, &events[1]));

   CL_CHECK(clSetUserEventStatus(events[0], CL_COMPLETE));
   release_events(events, 3);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseCommandQueue(queue));
}

static void
profiling_times_are_in_order(void **state)
{
   cl_command_queue queue = CL_CREATE(clCreateCommandQueue, host.context, host.device, 0);
   cl_mem buffer = host_buffer(&host, 1024, NULL);
   cl_event events[2];
   cl_ulong earlier, host_time;
   CL_CHECK(clGetDeviceAndHostTimer(host.device, &earlier, &host_time));
   CL_CHECK(clEnqueueMarker(queue, &events[0]));
   CL_CHECK(clSetCommandQueueProperty(queue, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, NULL));
   CL_CHECK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 1024, 0, NULL, &events[1]));
   CL_CHECK(clFinish(queue));

   assert_refused(clGetEventProfilingInfo(events[0], CL_PROFILING_COMMAND_END, 0, NULL, NULL),
                  CL_PROFILING_INFO_NOT_AVAILABLE, "profiling queue");
   for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; name++) {
      cl_ulong time = CL_QUERY(cl_ulong, clGetEventProfilingInfo, events[1], name);
      assert_true(time >= earlier);
      earlier = time;
   }
   CL_CHECK(clGetHostTimer(host.device, &host_time));
   assert_true(host_time >= earlier);
   assert_int_equal(CL_QUERY(cl_command_type, clGetEventInfo, events[1], CL_EVENT_COMMAND_TYPE),
                    CL_COMMAND_FILL_BUFFER);
   release_events(events, 2);
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseCommandQueue(queue));
}

TEST_GROUP(event, cmocka_unit_test(wait_lists_are_checked), cmocka_unit_test(a_command_waits_for_a_long_list),
           cmocka_unit_test(a_failed_user_event_aborts_what_waits),
           cmocka_unit_test(callbacks_outlive_their_event_and_queue),
           cmocka_unit_test(out_of_order_commands_pass_each_other_but_not_a_barrier),
           cmocka_unit_test(a_command_without_work_is_no_marker),
           cmocka_unit_test(profiling_times_are_in_order));
