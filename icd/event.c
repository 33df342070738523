/* Events: their status, callbacks and times. */
#include "icd/event.h"

#include "icd/query.h"

#include <stdlib.h>

static void
destroy(void *handle)
{
   cl_event event = handle;
   if (event->runtime)
      runtime_event_release(event->runtime);
   object_release(event->queue);
   object_free(event);
}

cl_event
event_create(cl_context context, cl_command_queue queue, cl_command_type type)
{
   cl_event event = object_create(sizeof(*event), OBJECT_EVENT, context, destroy);
   if (!event)
      return NULL;
   event->queue = queue ? object_retain(queue) : NULL;
   event->type = type;
   event->profiled = queue && queue->flags & CL_QUEUE_PROFILING_ENABLE;
   atomic_init(&event->user_status, CL_SUBMITTED);
   return event;
}

cl_int
wait_list_init(struct wait_list *list, cl_context context, cl_uint count, const cl_event *events, cl_int code)
{
   REQUIRE(context, !count == !events, code, "the wait list and its length disagree");
   for (cl_uint i = 0; i < count; i++) {
      REQUIRE(context, object_is(events[i], OBJECT_EVENT), code, "entry %u of the wait list is not an event",
              i);
      TRY(object_check_in(context, events[i], OBJECT_EVENT));
   }

   list->items = count <= ARRAY_LENGTH(list->few) ? list->few : calloc(count, sizeof(*list->items));
   REQUIRE_MEMORY(context, list->items);
   for (cl_uint i = 0; i < count; i++)
      list->items[i] = events[i]->runtime;
   return CL_SUCCESS;
}

void
wait_list_finish(struct wait_list *list)
{
   if (list->items != list->few)
      free(list->items);
}

cl_int
clWaitForEvents(cl_uint count, const cl_event *events)
{
   REQUIRE(NULL, count && events, CL_INVALID_VALUE, "there are no events to wait for");
   TRY(object_check(events[0], OBJECT_EVENT));
   cl_context context = events[0]->object.context;

   struct wait_list list;
   TRY(wait_list_init(&list, context, count, events, CL_INVALID_EVENT));
   enum runtime_status status = runtime_event_wait(list.items, count);
   wait_list_finish(&list);
   if (status == RUNTIME_SUCCESS)
      return CL_SUCCESS;
   report_status(context, status, "");
   return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

static cl_int
create_user_event(cl_context context, cl_event *result)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   cl_event event = *result = event_create(context, NULL, CL_COMMAND_USER);
   REQUIRE_MEMORY(context, event);
   return report_status(context, runtime_event_create_user(&event->runtime), "");
}

cl_event
clCreateUserEvent(cl_context context, cl_int *status_return)
{
   cl_event event = NULL;
   cl_int status = create_user_event(context, &event);
   return object_return(event, status, status_return);
}

cl_int
clSetUserEventStatus(cl_event event, cl_int status)
{
   TRY(object_check(event, OBJECT_EVENT));
   cl_context context = event->object.context;
   REQUIRE(context, !event->queue, CL_INVALID_EVENT, "the event is not a user event");
   REQUIRE(context, status <= CL_COMPLETE, CL_INVALID_VALUE, "status %d is neither CL_COMPLETE nor an error",
           status);
   REQUIRE(context, atomic_compare_exchange_strong(&event->user_status, &(cl_int){CL_SUBMITTED}, status),
           CL_INVALID_OPERATION, "the status of the user event was set before");

   /* A thread that this wakes may release the event at once. */
   object_retain(event);
   runtime_event_finish_user(event->runtime, status == CL_COMPLETE);
   object_release(event);
   return CL_SUCCESS;
}

static cl_int
execution_status(cl_event event, enum runtime_stage stage, enum runtime_status status)
{
   if (status == RUNTIME_SUCCESS)
      return (cl_int)stage;
   return event->queue ? error_code(status) : event->user_status;
}

static cl_int
poll_status(cl_event event)
{
   enum runtime_status status;
   enum runtime_stage stage = runtime_event_poll(event->runtime, &status);
   return execution_status(event, stage, status);
}

struct callback {
   cl_event event; /* Retained. */
   enum runtime_stage stage;
   void (*function)(cl_event, cl_int, void *);
   void *data;
};

static void
free_callback(struct callback *callback)
{
   object_release(callback->event);
   free(callback);
}

static void
run_callback(void *data, enum runtime_status status)
{
   struct callback *callback = data;
   callback->function(callback->event, execution_status(callback->event, callback->stage, status),
                      callback->data);
   free_callback(callback);
}

cl_int
clSetEventCallback(cl_event event, cl_int stage, void (*function)(cl_event, cl_int, void *), void *data)
{
   TRY(object_check(event, OBJECT_EVENT));
   cl_context context = event->object.context;
   REQUIRE(context, function, CL_INVALID_VALUE, "the callback is null");
   REQUIRE(context, stage == CL_SUBMITTED || stage == CL_RUNNING || stage == CL_COMPLETE, CL_INVALID_VALUE,
           "no callback can be set for status %d", stage);

   struct callback *callback = malloc(sizeof(*callback));
   REQUIRE_MEMORY(context, callback);
   *callback = (struct callback){object_retain(event), stage, function, data};
   enum runtime_status status = runtime_event_on_stage(event->runtime, stage, run_callback, callback);
   if (status != RUNTIME_SUCCESS)
      free_callback(callback);
   return report_status(context, status, "");
}

cl_int
clRetainEvent(cl_event event)
{
   return object_check_and_retain(event, OBJECT_EVENT);
}

cl_int
clReleaseEvent(cl_event event)
{
   return object_check_and_release(event, OBJECT_EVENT);
}

cl_int
clGetEventInfo(cl_event event, cl_event_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(event, OBJECT_EVENT));
   /* Polling flushes, which the other queries should not. */
   cl_int status = name == CL_EVENT_COMMAND_EXECUTION_STATUS ? poll_status(event) : CL_QUEUED;
   const struct answer answers[] = {
      ANSWER(CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, status),
      ANSWER(CL_EVENT_COMMAND_QUEUE, cl_command_queue, event->queue),
      ANSWER(CL_EVENT_CONTEXT, cl_context, event->object.context),
      ANSWER(CL_EVENT_COMMAND_TYPE, cl_command_type, event->type),
      ANSWER(CL_EVENT_REFERENCE_COUNT, cl_uint, event->object.references),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(event->object.context, query, answers);
}

cl_int
clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t capacity, void *value,
                        size_t *size_return)
{
   TRY(object_check(event, OBJECT_EVENT));
   cl_context context = event->object.context;
   REQUIRE(context, event->profiled, CL_PROFILING_INFO_NOT_AVAILABLE,
           "the event is not of a profiling queue");
   REQUIRE(context, poll_status(event) == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE,
           "the command has not completed");

   cl_ulong end = runtime_event_time(event->runtime, RUNTIME_STAGE_COMPLETE);
   const struct answer answers[] = {
      ANSWER(CL_PROFILING_COMMAND_QUEUED, cl_ulong, runtime_event_time(event->runtime, RUNTIME_STAGE_QUEUED)),
      ANSWER(CL_PROFILING_COMMAND_SUBMIT, cl_ulong,
             runtime_event_time(event->runtime, RUNTIME_STAGE_SUBMITTED)),
      ANSWER(CL_PROFILING_COMMAND_START, cl_ulong, runtime_event_time(event->runtime, RUNTIME_STAGE_RUNNING)),
      ANSWER(CL_PROFILING_COMMAND_END, cl_ulong, end),
      ANSWER(CL_PROFILING_COMMAND_COMPLETE, cl_ulong, end),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(context, query, answers);
}
