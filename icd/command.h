/* What every clEnqueue* call shares: the wait list and the event.
 *
 * An entry point fills in the first members and checks the queue and its own arguments. It then brackets one
 * call to the runtime:
 *
 *    TRY(command_begin(&command));
 *    return command_end(&command, runtime_enqueue_marker(&command.request));
 */
#pragma once

#include "icd/event.h"

struct command {
   cl_command_queue queue;
   cl_command_type type;
   cl_uint wait_count;
   const cl_event *waits;
   cl_event *event_return;
   cl_bool blocking;

   struct runtime_request request;
   struct wait_list wait_list;
   cl_event event;
   struct text log; /* Why the runtime refused the command, if it says. */
};

cl_int command_begin(struct command *command);
cl_int command_end(struct command *command, enum runtime_status status);

/* The whole of a command that has nothing to do. */
cl_int command_skip(struct command *command);

/* The start of a larger structure from malloc(). */
struct host_task {
   void (*run)(struct host_task *task); /* On the callback thread, unless the command is aborted. */
   cl_command_queue queue;
   struct runtime_event *done;
};

/* The whole of a command that the host carries out. It frees the task, after a failure too. */
cl_int command_run_on_host(struct command *command, struct host_task *task);
