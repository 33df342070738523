/* The loader's view of the library; platforms, devices, contexts and queues. */
#include "tests/api/api.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>

static void
dispatch_table_has_no_null(void **state)
{
   void *const *table = *(void **)host.platform;
   for (size_t i = 0; i < sizeof(cl_icd_dispatch) / sizeof(void *); i++)
      assert_non_null(table[i]);
}

static void
only_the_loader_interface_is_exported(void **state)
{
   Dl_info found;
   assert_true(dladdr(*(void **)host.platform, &found));
   void *library = dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD);
   assert_non_null(dlsym(library, "clIcdGetPlatformIDsKHR"));
   assert_non_null(dlsym(library, "clGetExtensionFunctionAddress"));
   assert_null(dlsym(library, "clCreateBuffer"));
   assert_null(dlsym(library, "compiler_compile"));
   dlclose(library);
}

static void
queries_report_sizes_and_refuse_small_room(void **state)
{
   size_t size;
   CL_CHECK(clGetPlatformInfo(host.platform, CL_PLATFORM_NAME, 0, NULL, &size));
   assert_int_equal(size, sizeof("Clinker"));
   assert_string_equal(QUERY_STRING(clGetPlatformInfo, host.platform, CL_PLATFORM_NAME), "Clinker");

   char byte = 7;
   assert_refused(clGetContextInfo(host.context, CL_CONTEXT_DEVICES, 1, &byte, NULL), CL_INVALID_VALUE,
                  "room for 1");
   assert_int_equal(byte, 7);
   assert_refused(clGetContextInfo(host.context, 0x1234, 0, NULL, &size), CL_INVALID_VALUE, "0x1234");
}

static void
device_answers_every_core_query(void **state)
{
   size_t size;
   for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; name++) {
      bool reserved = name == 0x105f || (name >= 0x106a && name <= 0x106e);
      if (!reserved && clGetDeviceInfo(host.device, name, 0, NULL, &size) != CL_SUCCESS)
         fail_with("no answer to device query %#x", name);
   }
}

static void
both_forms_of_extension_list_agree(void **state)
{
   cl_name_version items[64];
   size_t size;
   CL_CHECK(clGetDeviceInfo(host.device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof(items), items, &size));
   struct text joined = {0};
   for (size_t i = 0; i < size / sizeof(*items); i++)
      text_printf(&joined, "%s%s", i ? " " : "", items[i].name);
   assert_string_equal(QUERY_STRING(clGetDeviceInfo, host.device, CL_DEVICE_EXTENSIONS), joined.data);
   assert_non_null(clGetExtensionFunctionAddressForPlatform(host.platform, "clCreateProgramWithILKHR"));
   assert_null(clGetExtensionFunctionAddressForPlatform(host.platform, "clMissing"));
   text_finish(&joined);
}

static void
identity_does_not_trip_applications(void **state)
{
   assert_null(strcasestr(QUERY_STRING(clGetDeviceInfo, host.device, CL_DEVICE_VERSION), "mesa"));
   assert_string_equal(QUERY_STRING(clGetDeviceInfo, host.device, CL_DEVICE_VENDOR), "Clinker");
   assert_contains(QUERY_STRING(clGetDeviceInfo, host.device, CL_DRIVER_VERSION), CLINKER_VERSION "+");
}

static void
devices_are_chosen_by_type(void **state)
{
   cl_uint count;
   CL_CHECK(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_DEFAULT, 0, NULL, &count));
   assert_int_equal(count, 1);
   assert_int_equal(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_CUSTOM, 0, NULL, &count),
                    CL_DEVICE_NOT_FOUND);
   assert_int_equal(count, 0);
   assert_int_equal(clGetDeviceIDs(host.platform, 0, 0, NULL, &count), CL_INVALID_DEVICE_TYPE);
   assert_int_equal(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_ALL, 0, NULL, NULL), CL_INVALID_VALUE);
}

static void
contexts_check_and_keep_their_properties(void **state)
{
   cl_context_properties platform = (cl_context_properties)host.platform;
   cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform, 0};
   assert_not_created(CL_INVALID_PROPERTY, "", clCreateContext, twice, 1, &host.device, NULL, NULL);

   cl_context_properties given[] = {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, 0},
                         kept[5];
   cl_device_id repeated[] = {host.device, host.device};
   cl_context context = CL_CREATE(clCreateContext, given, 2, repeated, NULL, NULL);
   CL_CHECK(clGetContextInfo(context, CL_CONTEXT_PROPERTIES, sizeof(kept), kept, NULL));
   assert_memory_equal(kept, given, sizeof(given));
   assert_int_equal(CL_QUERY(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES), 1);
   CL_CHECK(clReleaseContext(context));
}

static int destructor_order;

static void
note_destructor(cl_context context, void *digit)
{
   destructor_order = destructor_order * 10 + *(const int *)digit;
}

static void
context_outlives_its_objects(void **state)
{
   cl_context context = CL_CREATE(clCreateContext, NULL, 1, &host.device, NULL, NULL);
   int digits[] = {1, 2};
   CL_CHECK(clSetContextDestructorCallback(context, note_destructor, &digits[0]));
   CL_CHECK(clSetContextDestructorCallback(context, note_destructor, &digits[1]));
   cl_event event = CL_CREATE(clCreateUserEvent, context);
   CL_CHECK(clReleaseContext(context));
   assert_int_equal(destructor_order, 0);

   assert_refused(clEnqueueMarkerWithWaitList(host.queue, 1, &event, NULL), CL_INVALID_CONTEXT,
                  "different contexts");
   CL_CHECK(clSetUserEventStatus(event, CL_COMPLETE));
   CL_CHECK(clReleaseEvent(event));
   assert_int_equal(destructor_order, 21);
}

static void
queues_check_and_keep_their_properties(void **state)
{
   cl_queue_properties given[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0}, kept[3];
   cl_command_queue queue = CL_CREATE(clCreateCommandQueueWithProperties, host.context, host.device, given);
   CL_CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES_ARRAY, sizeof(kept), kept, NULL));
   assert_memory_equal(kept, given, sizeof(given));
   CL_CHECK(clReleaseCommandQueue(queue));

   given[1] = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
   assert_not_created(CL_INVALID_QUEUE_PROPERTIES, "on the device", clCreateCommandQueueWithProperties,
                      host.context, host.device, given);
   given[0] = 0x77;
   assert_not_created(CL_INVALID_VALUE, "0x77", clCreateCommandQueueWithProperties, host.context, host.device,
                      given);
}

static void
handles_of_another_type_are_refused(void **state)
{
   assert_int_equal(clRetainContext((cl_context)host.queue), CL_INVALID_CONTEXT);
   assert_int_equal(clFinish((cl_command_queue)host.context), CL_INVALID_COMMAND_QUEUE);
   assert_int_equal(clReleaseMemObject((cl_mem)host.device), CL_INVALID_MEM_OBJECT);
   assert_int_equal(clReleaseKernel((cl_kernel)host.platform), CL_INVALID_KERNEL);
}

static void
missing_features_give_their_errors(void **state)
{
   assert_refused(clSetDefaultDeviceCommandQueue(host.context, host.device, host.queue), CL_INVALID_OPERATION,
                  "on the device");
   assert_not_created(CL_INVALID_OPERATION, "pipes", clCreatePipe, host.context, 0, 4, 4, NULL);
   assert_not_created(CL_INVALID_VALUE, "built-in", clCreateProgramWithBuiltInKernels, host.context, 1,
                      &host.device, "x");
}

TEST_GROUP(platform, cmocka_unit_test(dispatch_table_has_no_null),
           cmocka_unit_test(only_the_loader_interface_is_exported),
           cmocka_unit_test(queries_report_sizes_and_refuse_small_room),
           cmocka_unit_test(device_answers_every_core_query),
           cmocka_unit_test(both_forms_of_extension_list_agree),
           cmocka_unit_test(identity_does_not_trip_applications),
           cmocka_unit_test(devices_are_chosen_by_type),
           cmocka_unit_test(contexts_check_and_keep_their_properties),
           cmocka_unit_test(context_outlives_its_objects),
           cmocka_unit_test(queues_check_and_keep_their_properties),
           cmocka_unit_test(handles_of_another_type_are_refused),
           cmocka_unit_test(missing_features_give_their_errors));
