/* The frame of every command, and the commands that are nothing else: markers and barriers. */
#include "icd/command.h"

cl_int
command_begin(struct command *command)
{
   cl_context context = command->queue->object.context;
   TRY(wait_list_init(&command->wait_list, context, command->wait_count, command->waits,
                      CL_INVALID_EVENT_WAIT_LIST));
   if (command->event_return) {
      command->event = event_create(context, command->queue, command->type);
      if (!command->event)
         return command_end(command, RUNTIME_OUT_OF_HOST_MEMORY);
   }
   command->request = (struct runtime_request){
      .queue = command->queue->runtime,
      .waits = command->wait_list.items,
      .wait_count = command->wait_count,
      .blocking = command->blocking,
      .event = command->event ? &command->event->runtime : NULL,
   };
   return CL_SUCCESS;
}

cl_int
command_end(struct command *command, enum runtime_status status)
{
   wait_list_finish(&command->wait_list);
   cl_int code = report_status(command->queue->object.context, status, text_string(&command->log));
   text_finish(&command->log);
   if (code != CL_SUCCESS)
      object_release(command->event);
   else if (command->event_return)
      *command->event_return = command->event;
   return code;
}

cl_int
command_skip(struct command *command)
{
   TRY(command_begin(command));
   return command_end(command, runtime_enqueue_nothing(&command->request));
}

cl_int
clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event *waits,
                            cl_event *event)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   struct command command = {queue, CL_COMMAND_MARKER, wait_count, waits, event};
   TRY(command_begin(&command));
   return command_end(&command, runtime_enqueue_marker(&command.request));
}

cl_int
clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event *waits,
                             cl_event *event)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   struct command command = {queue, CL_COMMAND_BARRIER, wait_count, waits, event};
   TRY(command_begin(&command));
   return command_end(&command, runtime_enqueue_barrier(&command.request));
}

cl_int
clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   REQUIRE(queue->object.context, event, CL_INVALID_VALUE, "there is no place for the marker's event");
   return clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

cl_int
clEnqueueBarrier(cl_command_queue queue)
{
   return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int
clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   REQUIRE(queue->object.context, count && events, CL_INVALID_VALUE, "there are no events to wait for");
   for (cl_uint i = 0; i < count; i++)
      TRY(object_check_in(queue->object.context, events[i], OBJECT_EVENT));
   return clEnqueueBarrierWithWaitList(queue, count, events, NULL);
}
