/* Contexts. */
#include "icd/context.h"

#include "icd/platform.h"
#include "icd/query.h"

static cl_int
check_property(cl_context context, cl_context_properties name, cl_context_properties value)
{
   for (size_t i = 0; i < context->property_count; i += 2)
      REQUIRE(context, context->properties[i] != name, CL_INVALID_PROPERTY, "property %#tx is given twice",
              name);

   if (name == CL_CONTEXT_PLATFORM) {
      REQUIRE(context, value == (cl_context_properties)&the_platform, CL_INVALID_PLATFORM,
              "the platform is not Clinker");
      return CL_SUCCESS;
   }
   REQUIRE(context, name == CL_CONTEXT_INTEROP_USER_SYNC, CL_INVALID_PROPERTY,
           "%#tx is not a context property", name);
   REQUIRE(context, value == CL_TRUE || value == CL_FALSE, CL_INVALID_PROPERTY,
           "CL_CONTEXT_INTEROP_USER_SYNC is neither true nor false");
   return CL_SUCCESS;
}

/* Makes a context that has no devices yet. */
static cl_int
create(const cl_context_properties *properties, notify_function *notify, void *data, cl_context *result)
{
   REQUIRE(NULL, notify || !data, CL_INVALID_VALUE, "there is data for a callback, but no callback");
   cl_context context = *result = object_create(sizeof(*context), OBJECT_CONTEXT, NULL, object_free);
   REQUIRE_MEMORY(NULL, context);
   context->notify = notify;
   context->notify_data = data;

   if (!properties)
      return CL_SUCCESS;
   for (; properties[0]; properties += 2) {
      TRY(check_property(context, properties[0], properties[1]));
      context->properties[context->property_count++] = properties[0];
      context->properties[context->property_count++] = properties[1];
   }
   context->property_count++;
   return CL_SUCCESS;
}

static cl_int
open_devices(cl_context context)
{
   for (cl_uint i = 0; i < context->devices.count; i++) {
      cl_device_id device = context->devices.items[i];
      context->runtime_devices[i] = device->runtime;
      enum runtime_status status = runtime_device_open(device->runtime);
      REQUIRE_MEMORY(context, status != RUNTIME_OUT_OF_HOST_MEMORY);
      REQUIRE(context, status == RUNTIME_SUCCESS, CL_DEVICE_NOT_AVAILABLE,
              "the Vulkan driver cannot open '%s'", device->info->name);
   }
   return CL_SUCCESS;
}

cl_context
clCreateContext(const cl_context_properties *properties, cl_uint device_count, const cl_device_id *devices,
                notify_function *notify, void *data, cl_int *status_return)
{
   cl_context context = NULL;
   cl_int status = create(properties, notify, data, &context);
   if (status == CL_SUCCESS)
      status = device_set_init(context, &context->devices, NULL, device_count, devices);
   if (status == CL_SUCCESS)
      status = open_devices(context);
   return object_return(context, status, status_return);
}

cl_context
clCreateContextFromType(const cl_context_properties *properties, cl_device_type type, notify_function *notify,
                        void *data, cl_int *status_return)
{
   cl_context context = NULL;
   cl_int status = create(properties, notify, data, &context);
   if (status == CL_SUCCESS)
      status = platform_select_devices(context, type, &context->devices);
   if (status == CL_SUCCESS)
      status = open_devices(context);
   return object_return(context, status, status_return);
}

cl_int
clRetainContext(cl_context context)
{
   return object_check_and_retain(context, OBJECT_CONTEXT);
}

cl_int
clReleaseContext(cl_context context)
{
   return object_check_and_release(context, OBJECT_CONTEXT);
}

cl_int
clSetContextDestructorCallback(cl_context context, void (*callback)(cl_context, void *), void *data)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   return object_add_destructor(context, (destructor_function *)callback, data);
}

cl_int
clGetContextInfo(cl_context context, cl_context_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   const struct answer answers[] = {
      ANSWER(CL_CONTEXT_REFERENCE_COUNT, cl_uint, context->object.references),
      ANSWER(CL_CONTEXT_NUM_DEVICES, cl_uint, context->devices.count),
      ANSWER_ARRAY(CL_CONTEXT_DEVICES, context->devices.items, context->devices.count),
      ANSWER_ARRAY(CL_CONTEXT_PROPERTIES, context->properties, context->property_count),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(context, query, answers);
}

cl_int
context_check_shares_memory(cl_context context)
{
   for (cl_uint i = 0; i < context->devices.count; i++) {
      const struct runtime_device_info *info = context->devices.items[i]->info;
      REQUIRE(context, info->shared_addresses, CL_INVALID_OPERATION,
              "'%s' does not support shared virtual memory", info->name);
   }
   return CL_SUCCESS;
}

cl_int
context_check_has_addresses(cl_context context)
{
   for (cl_uint i = 0; i < context->devices.count; i++) {
      cl_device_id device = context->devices.items[i];
      REQUIRE(context, device_has(device, COMPILER_FEATURE_DEVICE_ADDRESSES), CL_INVALID_OPERATION,
              "'%s' does not support device addresses", device->info->name);
   }
   return CL_SUCCESS;
}
