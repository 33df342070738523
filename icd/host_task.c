/* Commands that run on the host, made from two empty commands and a user event: the first one's callback does
 * the work and then completes the user event, for which the second waits.
 */
#include "icd/command.h"

#include <stdlib.h>

static void
run(void *data, enum runtime_status status)
{
   struct host_task *task = data;
   if (status == RUNTIME_SUCCESS)
      task->run(task);
   if (task->done) {
      runtime_event_finish_user(task->done, status == RUNTIME_SUCCESS);
      runtime_event_release(task->done);
   }
   object_release(task->queue);
   free(task);
}

/* Sees to it that run() is called once, whatever fails. */
static enum runtime_status
start(struct runtime_request request, struct host_task *task)
{
   struct runtime_event *ready = NULL;
   request.blocking = false;
   request.event = &ready;
   enum runtime_status status = runtime_enqueue_nothing(&request);
   if (status == RUNTIME_SUCCESS) {
      status = runtime_event_on_stage(ready, RUNTIME_STAGE_COMPLETE, run, task);
      runtime_event_release(ready);
   }
   if (status != RUNTIME_SUCCESS)
      run(task, status);
   return status;
}

static enum runtime_status
enqueue(struct runtime_request request, struct host_task *task)
{
   struct runtime_event *done;
   enum runtime_status status = runtime_event_create_user(&done);
   if (status != RUNTIME_SUCCESS) {
      run(task, status);
      return status;
   }
   runtime_event_retain(done);
   task->done = done;
   status = start(request, task);

   request.waits = &done;
   request.wait_count = 1;
   if (status == RUNTIME_SUCCESS)
      status = runtime_enqueue_nothing(&request);
   runtime_event_release(done);
   return status;
}

cl_int
command_run_on_host(struct command *command, struct host_task *task)
{
   cl_int status = command_begin(command);
   if (status != CL_SUCCESS) {
      free(task);
      return status;
   }
   task->queue = object_retain(command->queue);
   return command_end(command, enqueue(command->request, task));
}
