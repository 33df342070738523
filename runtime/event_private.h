/* The inside of events. A command is an event with work to do; a user event has none.
 *
 * The scheduler's lock guards everything that changes, but for the reference count.
 */
#pragma once

#include "runtime/event.h"
#include "runtime/stopwatch.h"
#include "util/list.h"

#include <stdatomic.h>

/* Lies in a command that waits, and is linked into the event that it waits for. */
struct dependency {
   struct list link;
   struct command *waiter;
   bool passes_failure; /* True of a wait list, but not of the order of a queue. */
};

struct runtime_event {
   atomic_uint references;
   struct runtime_device *device; /* Null for a user event. */
   enum runtime_stage stage;
   enum runtime_status status;
   bool watched;             /* Someone other than a waiting thread needs to hear of its end. */
   struct list dependencies; /* Of the commands that wait for it. */
   struct list callbacks;

   uint64_t queued_time, submitted_time;
   struct interval execution;
};

void event_init(struct runtime_event *event, struct runtime_device *device, enum runtime_stage stage);

/* Moves the event on, and posts the callbacks that are due. */
void event_reach(struct runtime_event *event, enum runtime_stage stage);
