/* Command queues. */
#include "icd/queue.h"

#include "icd/query.h"

static uint32_t
runtime_flags(cl_command_queue_properties flags)
{
   return (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? RUNTIME_QUEUE_OUT_OF_ORDER : 0) |
          (flags & CL_QUEUE_PROFILING_ENABLE ? RUNTIME_QUEUE_PROFILING : 0);
}

static cl_int
check_flags(cl_context context, cl_command_queue_properties flags)
{
   const cl_command_queue_properties on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
   REQUIRE(context, !(flags & ~(DEVICE_QUEUE_PROPERTIES | on_device)), CL_INVALID_VALUE,
           "%#" PRIx64 " holds unknown queue properties", flags);
   REQUIRE(context, !(flags & on_device), CL_INVALID_QUEUE_PROPERTIES,
           "the device does not support queues on the device");
   return CL_SUCCESS;
}

static void
destroy(void *handle)
{
   cl_command_queue queue = handle;
   if (queue->runtime)
      runtime_queue_destroy(queue->runtime);
   object_free(queue);
}

/* `flags` counts where the list names none. */
static cl_int
create(cl_context context, cl_device_id device, const cl_queue_properties *list,
       cl_command_queue_properties flags, cl_command_queue *result)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   REQUIRE(context, device_set_find(&context->devices, device) >= 0, CL_INVALID_DEVICE,
           "the device is not in the context");

   cl_command_queue queue = *result = object_create(sizeof(*queue), OBJECT_QUEUE, context, destroy);
   REQUIRE_MEMORY(context, queue);
   static const cl_properties names[MAX_PROPERTIES] = {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE};
   TRY(properties_init(context, &queue->properties, list, names, CL_INVALID_VALUE));
   queue->flags = properties_get(&queue->properties, CL_QUEUE_PROPERTIES, flags);
   TRY(check_flags(context, queue->flags));
   REQUIRE(context, !properties_get(&queue->properties, CL_QUEUE_SIZE, 0), CL_INVALID_VALUE,
           "only a queue on the device has a size");

   queue->device = device;
   return report_status(
      context, runtime_queue_create(device->runtime, runtime_flags(queue->flags), &queue->runtime), "");
}

cl_command_queue
clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                   const cl_queue_properties *properties, cl_int *status_return)
{
   cl_command_queue queue = NULL;
   cl_int status = create(context, device, properties, 0, &queue);
   return object_return(queue, status, status_return);
}

cl_command_queue
clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                     cl_int *status_return)
{
   cl_command_queue queue = NULL;
   cl_int status = create(context, device, NULL, flags, &queue);
   return object_return(queue, status, status_return);
}

cl_int
clRetainCommandQueue(cl_command_queue queue)
{
   return object_check_and_retain(queue, OBJECT_QUEUE);
}

cl_int
clReleaseCommandQueue(cl_command_queue queue)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   /* Events may keep the queue alive, and its commands must start all the same. */
   runtime_queue_flush(queue->runtime);
   object_release(queue);
   return CL_SUCCESS;
}

cl_int
clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties flags, cl_bool enable,
                          cl_command_queue_properties *old_return)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   TRY(check_flags(queue->object.context, flags));

   cl_command_queue_properties old = queue->flags;
   cl_command_queue_properties new = enable ? old | flags : old & ~flags;
   if ((old ^ new) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      TRY(clFinish(queue));
   queue->flags = new;
   runtime_queue_set_flags(queue->runtime, runtime_flags(new));
   if (old_return)
      *old_return = old;
   return CL_SUCCESS;
}

cl_int
clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t capacity, void *value,
                      size_t *size_return)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   cl_context context = queue->object.context;
   REQUIRE(context, name != CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE, "only a queue on the device has a size");

   const struct answer answers[] = {
      ANSWER(CL_QUEUE_CONTEXT, cl_context, context),
      ANSWER(CL_QUEUE_DEVICE, cl_device_id, queue->device),
      ANSWER(CL_QUEUE_REFERENCE_COUNT, cl_uint, queue->object.references),
      ANSWER(CL_QUEUE_PROPERTIES, cl_command_queue_properties, queue->flags),
      ANSWER_ARRAY(CL_QUEUE_PROPERTIES_ARRAY, queue->properties.items, queue->properties.count),
      ANSWER(CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, NULL),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(context, query, answers);
}

cl_int
clFlush(cl_command_queue queue)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   return report_status(queue->object.context, runtime_queue_flush(queue->runtime), "");
}

cl_int
clFinish(cl_command_queue queue)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   return report_status(queue->object.context, runtime_queue_finish(queue->runtime), "");
}
