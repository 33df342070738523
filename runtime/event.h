/* The progress of a command, or of something that the application does. Reference-counted and thread-safe. */
#pragma once

#include "runtime/status.h"
#include "util/macros.h"

/* Counts down, with OpenCL's numbers. An event that fails is complete, with a status that says why. */
enum runtime_stage {
   RUNTIME_STAGE_COMPLETE,
   RUNTIME_STAGE_RUNNING,
   RUNTIME_STAGE_SUBMITTED,
   RUNTIME_STAGE_QUEUED,
   RUNTIME_STAGE_COUNT,
};

struct runtime_event;

/* A user event starts as submitted. Finishing returns false if it was complete already. */
enum runtime_status runtime_event_create_user(struct runtime_event **result);
bool runtime_event_finish_user(struct runtime_event *event, bool succeeded);

void runtime_event_retain(struct runtime_event *event);
void runtime_event_release(struct runtime_event *event);

/* Does not wait for the device, but flushes, so that polling ends. `status` is success until completion. */
enum runtime_stage runtime_event_poll(struct runtime_event *event, enum runtime_status *status);

/* Flushes, waits for all of the events, and returns the status of the first that failed. */
enum runtime_status runtime_event_wait(struct runtime_event *const *events, uint32_t count);

/* Calls `function` exactly once, outside every lock, when the event has reached `stage` or failed: before
 * returning if it has already, else on the callback thread. The event need not be held meanwhile. */
enum runtime_status runtime_event_on_stage(struct runtime_event *event, enum runtime_stage stage,
                                           void (*function)(void *data, enum runtime_status status),
                                           void *data);

/* When a complete event of a profiling queue reached `stage`, on the clock of runtime_now(). */
uint64_t runtime_event_time(const struct runtime_event *event, enum runtime_stage stage);
