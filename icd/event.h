/* An event, and the lists of events that calls wait for. */
#pragma once

#include "icd/queue.h"

struct _cl_event {
   struct object object;
   cl_command_queue queue; /* Retained. Null for a user event. */
   cl_command_type type;
   bool profiled;
   struct runtime_event *runtime;
   _Atomic cl_int user_status; /* What the application set a user event to. */
};

/* The caller sets `runtime`. Returns null when memory runs out. */
cl_event event_create(cl_context context, cl_command_queue queue, cl_command_type type);

/* The runtime's events for an application's list. Must not be moved. */
struct wait_list {
   struct runtime_event **items;
   struct runtime_event *few[8];
};

/* `code` is the error for a malformed list. Finish the list after a success. */
cl_int wait_list_init(struct wait_list *list, cl_context context, cl_uint count, const cl_event *events,
                      cl_int code);
void wait_list_finish(struct wait_list *list);
