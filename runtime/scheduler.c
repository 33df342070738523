/* A command passes through lists: ready, then a device's pending, and runnable if the host has a part to
 * play. scheduler_advance() empties them, so no step calls the next and a long chain of commands needs no
 * stack.
 */
#include "runtime/scheduler.h"

#include "runtime/residency.h"

#include <stdlib.h>

#define MAX_BATCHES_IN_FLIGHT 16

static struct {
   pthread_mutex_t lock;
   pthread_cond_t progress; /* A command became pending, or an event complete. */
   struct list devices;
   struct list ready;     /* Nothing holds them back any more. */
   struct list contended; /* Another device is using their memory. */
   struct list runnable;  /* Due for work on the host. */
   uint32_t running;
} scheduler = {
   PTHREAD_MUTEX_INITIALIZER,
   PTHREAD_COND_INITIALIZER,
   LIST_EMPTY_HEAD(scheduler.devices),
   LIST_EMPTY_HEAD(scheduler.ready),
   LIST_EMPTY_HEAD(scheduler.contended),
   LIST_EMPTY_HEAD(scheduler.runnable),
};

void
scheduler_lock(void)
{
   pthread_mutex_lock(&scheduler.lock);
}

bool
scheduler_try_lock(void)
{
   return pthread_mutex_trylock(&scheduler.lock) == 0;
}

void
scheduler_unlock(void)
{
   pthread_mutex_unlock(&scheduler.lock);
}

void
scheduler_sleep(pthread_cond_t *condition)
{
   pthread_cond_wait(condition, &scheduler.lock);
}

void
scheduler_add_device(struct runtime_device *device)
{
   list_init(&device->pending);
   list_append(&scheduler.devices, &device->link);
}

static struct command *
listed_command(struct list *link)
{
   return container_of(link, struct command, link);
}

/* Takes what the command inherits from an event that no longer holds it back. Returns false if it still does.
 */
static bool
pass(struct command *command, struct runtime_event *event, bool passes_failure)
{
   if (event->stage != RUNTIME_STAGE_COMPLETE) {
      if (event->device != command->event.device || command_of(event)->phase != COMMAND_ISSUED)
         return false;
      command->serial = MAX(command->serial, command_of(event)->serial);
   }
   if (passes_failure && event->status != RUNTIME_SUCCESS)
      command->event.status = RUNTIME_ABORTED;
   return true;
}

bool
scheduler_follow(struct command *command, struct runtime_event *event, bool passes_failure, bool add)
{
   if (pass(command, event, passes_failure))
      return false;
   if (add) {
      struct dependency *dependency = &command->dependencies[command->blockers++];
      *dependency = (struct dependency){.waiter = command, .passes_failure = passes_failure};
      list_append(&event->dependencies, &dependency->link);
      if (event->device != command->event.device)
         scheduler_watch(event);
   }
   return true;
}

static void
release_waiters(struct runtime_event *event)
{
   list_for_each (link, &event->dependencies) {
      struct dependency *dependency = container_of(link, struct dependency, link);
      struct command *waiter = dependency->waiter;
      if (!pass(waiter, event, dependency->passes_failure))
         continue;
      list_remove(link);
      if (--waiter->blockers == 0) {
         free(waiter->dependencies);
         waiter->was_held = true;
         list_append(&scheduler.ready, &waiter->link);
      }
   }
   pthread_cond_broadcast(&scheduler.progress);
}

void
scheduler_watch(struct runtime_event *event)
{
   event->watched = true;
   if (event->device && command_of(event)->phase != COMMAND_HELD)
      threads_watch(event->device, command_of(event)->due);
}

/* Among equal serials the list keeps the order of arrival, so a command never ends before one that it
 * follows. */
static void
make_pending(struct command *command, enum command_phase phase, uint64_t due)
{
   struct runtime_device *device = command->event.device;
   command->phase = phase;
   command->due = due;
   struct list *place = device->pending.previous;
   if (due < scheduler_next_due(device))
      place = &device->pending;
   while (place != &device->pending && listed_command(place)->due > due)
      place = place->previous;
   list_insert_after(place, &command->link);

   bool needs_host = phase == COMMAND_DEFERRED && !command->blocking;
   if ((command->event.watched || needs_host) && due > device->stream.completed)
      threads_watch(device, due);
   /* The flush that was meant for a command that was held back has passed without it. */
   device->flush_wanted |= command->was_held && due > device->stream.submitted;
   release_waiters(&command->event);
}

static void
retry_contended(void)
{
   while (!list_is_empty(&scheduler.contended))
      list_append(&scheduler.ready, list_pop(&scheduler.contended));
}

void
scheduler_complete(struct runtime_event *event)
{
   event_reach(event, RUNTIME_STAGE_COMPLETE);
   release_waiters(event);
}

static void
complete_command(struct command *command)
{
   struct runtime_event *event = &command->event;
   if (event->device->stream.lost && event->status == RUNTIME_SUCCESS)
      event->status = RUNTIME_DEVICE_LOST;
   if (command->profiled && !event->execution.end) {
      event->execution.start = MAX(event->execution.start, event->submitted_time);
      event->execution.end = runtime_now();
   }
   if (command->claimed) {
      residency_release(command);
      retry_contended();
   }
   scheduler_complete(event);
   command_retire(command);
}

/* Returns whether the command's memory is on its device. If not, the command comes back when that changes. */
static bool
gather_memory(struct command *command)
{
   if (command->claimed || !residency_is_involved(command))
      return true;
   if (!residency_claim(command)) {
      list_append(&scheduler.contended, &command->link);
      return false;
   }
   command->claimed = command->event.watched = true;
   if (!residency_needs_filling(command))
      return true;
   list_append(&scheduler.runnable, &command->link);
   return false;
}

static void
issue(struct command *command)
{
   struct runtime_event *event = &command->event;
   if (event->status == RUNTIME_SUCCESS && !gather_memory(command))
      return;
   if (command->profiled)
      event->submitted_time = runtime_now();
   event_reach(event, RUNTIME_STAGE_SUBMITTED);

   uint64_t due = 0;
   bool deferred = event->status == RUNTIME_SUCCESS && command_dispatch(command, &due);
   for (uint32_t i = 0; i < command->use_count; i++)
      event->watched |= memory_is_observed(command->uses[i].memory);
   make_pending(command, deferred ? COMMAND_DEFERRED : COMMAND_ISSUED, deferred ? due : command->serial);
}

static enum runtime_status
call_unlocked(enum runtime_status (*function)(struct command *), struct command *command)
{
   scheduler.running++;
   scheduler_unlock();
   enum runtime_status status = function(command);
   scheduler_lock();
   scheduler.running--;
   return status;
}

static void
fill_memory(struct command *command)
{
   command->event.status = call_unlocked(residency_fill, command);
   residency_end_filling(command);
   list_append(&scheduler.ready, &command->link);
   retry_contended();
}

static void
run_on_host(struct command *command)
{
   struct runtime_event *event = &command->event;
   bool timed = command->profiled && !event->execution.end;
   event_reach(event, RUNTIME_STAGE_RUNNING);
   if (timed)
      event->execution.start = runtime_now();
   event->status = call_unlocked(command->kind->run, command);
   if (timed)
      event->execution.end = runtime_now();
   make_pending(command, COMMAND_ISSUED, command->serial);
}

uint64_t
scheduler_next_due(const struct runtime_device *device)
{
   return list_is_empty(&device->pending) ? UINT64_MAX : listed_command(device->pending.next)->due;
}

static void
retire_due(struct runtime_device *device)
{
   while (scheduler_next_due(device) <= device->stream.completed) {
      struct command *command = listed_command(list_pop(&device->pending));
      bool deferred = command->phase == COMMAND_DEFERRED && !device->stream.lost;
      command->phase = COMMAND_HELD;
      if (deferred)
         list_append(&scheduler.runnable, &command->link);
      else
         complete_command(command);
   }
}

static void
flush_where_wanted(void)
{
   list_for_each (link, &scheduler.devices) {
      struct runtime_device *device = container_of(link, struct runtime_device, link);
      if (device->flush_wanted)
         stream_submit(&device->stream);
      device->flush_wanted = false;
   }
}

void
scheduler_advance(void)
{
   for (;;) {
      while (!list_is_empty(&scheduler.ready))
         issue(listed_command(list_pop(&scheduler.ready)));
      list_for_each (link, &scheduler.devices)
         retire_due(container_of(link, struct runtime_device, link));
      if (!list_is_empty(&scheduler.ready))
         continue;
      flush_where_wanted();
      if (list_is_empty(&scheduler.runnable))
         return;
      struct command *command = listed_command(list_pop(&scheduler.runnable));
      if (command->event.stage == RUNTIME_STAGE_QUEUED)
         fill_memory(command);
      else
         run_on_host(command);
   }
}

void
scheduler_start(struct command *command)
{
   stream_poll(&command->event.device->stream);
   if (!command->blockers)
      list_append(&scheduler.ready, &command->link);
   scheduler_advance();
}

void
scheduler_flush(struct runtime_device *device)
{
   stream_submit(&device->stream);
   stream_poll(&device->stream);
   scheduler_advance();
}

void
scheduler_await(struct runtime_device *device, uint64_t serial)
{
   struct stream *stream = &device->stream;
   if (serial <= stream->completed)
      return;
   if (serial > stream->submitted)
      stream_submit(stream);
   scheduler_unlock();
   stream_wait(stream, serial);
   scheduler_lock();
   stream_poll(stream);
}

void
scheduler_step(struct runtime_device *device)
{
   scheduler_await(device, scheduler_next_due(device));
   scheduler_advance();
}

void
scheduler_pace(struct runtime_device *device)
{
   struct stream *stream = &device->stream;
   if (stream->completed == stream->submitted || stream_is_full(stream))
      stream_submit(stream);
   if (stream->submitted - stream->completed > MAX_BATCHES_IN_FLIGHT)
      scheduler_await(device, stream->submitted - MAX_BATCHES_IN_FLIGHT / 2);
}

void
scheduler_wait(struct runtime_event *event)
{
   while (event->stage != RUNTIME_STAGE_COMPLETE) {
      if (event->device && command_of(event)->phase != COMMAND_HELD) {
         scheduler_await(event->device, command_of(event)->due);
         scheduler_advance();
      } else {
         scheduler_sleep(&scheduler.progress);
      }
   }
}

bool
scheduler_is_idle(void)
{
   bool idle = true;
   list_for_each (link, &scheduler.devices) {
      struct runtime_device *device = container_of(link, struct runtime_device, link);
      scheduler_flush(device);
      idle &= device->stream.completed == stream_latest(&device->stream) && list_is_empty(&device->pending);
   }
   return idle && !scheduler.running;
}
