/* Events as the application sees them. */
#include "runtime/event_private.h"

#include "runtime/scheduler.h"
#include "runtime/threads.h"

#include <stdlib.h>

struct event_callback {
   struct callback base;
   enum runtime_stage stage;
   enum runtime_status status;
   void (*function)(void *data, enum runtime_status status);
   void *data;
};

void
event_init(struct runtime_event *event, struct runtime_device *device, enum runtime_stage stage)
{
   *event = (struct runtime_event){.references = 1, .device = device, .stage = stage};
   list_init(&event->dependencies);
   list_init(&event->callbacks);
}

enum runtime_status
runtime_event_create_user(struct runtime_event **result)
{
   struct runtime_event *event = malloc(sizeof(*event));
   if (!event)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   event_init(event, NULL, RUNTIME_STAGE_SUBMITTED);
   *result = event;
   return RUNTIME_SUCCESS;
}

bool
runtime_event_finish_user(struct runtime_event *event, bool succeeded)
{
   scheduler_lock();
   bool open = event->stage != RUNTIME_STAGE_COMPLETE;
   if (open) {
      event->status = succeeded ? RUNTIME_SUCCESS : RUNTIME_ABORTED;
      scheduler_complete(event);
      scheduler_advance();
   }
   scheduler_unlock();
   return open;
}

void
runtime_event_retain(struct runtime_event *event)
{
   event->references++;
}

void
runtime_event_release(struct runtime_event *event)
{
   if (--event->references)
      return;
   /* Only a user event can go before it is complete. Its callbacks then never run, as its commands do not. */
   list_for_each (link, &event->callbacks)
      free(container_of(link, struct event_callback, base.link));
   free(event);
}

enum runtime_stage
runtime_event_poll(struct runtime_event *event, enum runtime_status *status)
{
   scheduler_lock();
   if (event->device && event->stage != RUNTIME_STAGE_COMPLETE)
      scheduler_flush(event->device);
   enum runtime_stage stage = event->stage;
   *status = stage == RUNTIME_STAGE_COMPLETE ? event->status : RUNTIME_SUCCESS;
   scheduler_unlock();
   return stage;
}

enum runtime_status
runtime_event_wait(struct runtime_event *const *events, uint32_t count)
{
   enum runtime_status status = RUNTIME_SUCCESS;
   scheduler_lock();
   for (uint32_t i = 0; i < count; i++) {
      if (events[i]->device && events[i]->stage != RUNTIME_STAGE_COMPLETE)
         stream_submit(&events[i]->device->stream);
   }
   for (uint32_t i = 0; i < count; i++) {
      scheduler_wait(events[i]);
      if (status == RUNTIME_SUCCESS)
         status = events[i]->status;
   }
   scheduler_unlock();
   return status;
}

static void
call_and_free(struct callback *base)
{
   struct event_callback callback = *container_of(base, struct event_callback, base);
   free(base);
   callback.function(callback.data, callback.status);
}

enum runtime_status
runtime_event_on_stage(struct runtime_event *event, enum runtime_stage stage,
                       void (*function)(void *data, enum runtime_status status), void *data)
{
   struct event_callback *callback = malloc(sizeof(*callback));
   if (!callback)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   *callback = (struct event_callback){{.call = call_and_free}, stage, .function = function, .data = data};

   scheduler_lock();
   bool due = event->stage <= stage;
   enum runtime_status status = due ? RUNTIME_SUCCESS : threads_start(NULL);
   if (event->stage == RUNTIME_STAGE_COMPLETE)
      callback->status = event->status;
   if (!due && status == RUNTIME_SUCCESS) {
      list_append(&event->callbacks, &callback->base.link);
      scheduler_watch(event);
   }
   scheduler_unlock();

   if (due)
      call_and_free(&callback->base);
   else if (status != RUNTIME_SUCCESS)
      free(callback);
   return status;
}

void
event_reach(struct runtime_event *event, enum runtime_stage stage)
{
   while (event->stage > stage) {
      event->stage--;
      list_for_each (link, &event->callbacks) {
         struct event_callback *callback = container_of(link, struct event_callback, base.link);
         if (callback->stage != event->stage)
            continue;
         callback->status = event->status;
         list_remove(link);
         threads_post(&callback->base);
      }
   }
}

uint64_t
runtime_event_time(const struct runtime_event *event, enum runtime_stage stage)
{
   const uint64_t times[RUNTIME_STAGE_COUNT] = {
      [RUNTIME_STAGE_QUEUED] = event->queued_time,
      [RUNTIME_STAGE_SUBMITTED] = event->submitted_time,
      [RUNTIME_STAGE_RUNNING] = event->execution.start,
      [RUNTIME_STAGE_COMPLETE] = event->execution.end,
   };
   return times[stage];
}
