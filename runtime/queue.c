/* A queue only decides which commands wait for which. Its unfinished commands stand in a list, oldest first.
 */
#include "runtime/command.h"
#include "runtime/scheduler.h"

#include <stdlib.h>

/* Past these, an enqueue waits for the device, so that a program that never does cannot run out of memory. */
#define MAX_UNFINISHED 2048
#define MAX_ORPHANED_SIZE (256 << 20)

/* Under the scheduler's lock. */
struct runtime_queue {
   struct runtime_device *device;
   uint32_t flags;
   uint32_t references; /* The application's, and one for each unfinished command. */
   struct list unfinished;
   struct command *barrier; /* What every new command waits for, or null. */
   uint64_t next_number;
};

static const struct command_kind empty_kind, marker_kind, barrier_kind;

enum runtime_status
runtime_queue_create(struct runtime_device *device, uint32_t flags, struct runtime_queue **result)
{
   scheduler_lock();
   enum runtime_status status = threads_start(device);
   scheduler_unlock();
   struct runtime_queue *queue = status == RUNTIME_SUCCESS ? malloc(sizeof(*queue)) : NULL;
   if (!queue)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   *queue = (struct runtime_queue){.device = device, .flags = flags, .references = 1};
   list_init(&queue->unfinished);
   *result = queue;
   return RUNTIME_SUCCESS;
}

static void
release_queue(struct runtime_queue *queue)
{
   if (--queue->references == 0)
      free(queue);
}

void
runtime_queue_destroy(struct runtime_queue *queue)
{
   scheduler_lock();
   /* Nobody may ever ask about these commands again, and they hold memory. */
   if (!list_is_empty(&queue->unfinished)) {
      scheduler_flush(queue->device);
      threads_watch(queue->device, queue->device->stream.submitted);
   }
   release_queue(queue);
   scheduler_unlock();
}

void
runtime_queue_set_flags(struct runtime_queue *queue, uint32_t flags)
{
   scheduler_lock();
   queue->flags = flags;
   scheduler_unlock();
}

static enum runtime_status
health(const struct runtime_device *device)
{
   return device->stream.lost ? RUNTIME_DEVICE_LOST : RUNTIME_SUCCESS;
}

enum runtime_status
runtime_queue_flush(struct runtime_queue *queue)
{
   scheduler_lock();
   scheduler_flush(queue->device);
   scheduler_unlock();
   return health(queue->device);
}

static struct command *
queued_command(struct list *link)
{
   return container_of(link, struct command, queue_link);
}

enum runtime_status
runtime_queue_finish(struct runtime_queue *queue)
{
   scheduler_lock();
   /* Waiting for the last command mostly settles the others, and wakes this thread only once. */
   uint64_t end = queue->next_number;
   for (struct list *link = queue->unfinished.previous;
        link != &queue->unfinished && queued_command(link)->number < end; link = queue->unfinished.next) {
      struct runtime_event *event = &queued_command(link)->event;
      runtime_event_retain(event);
      scheduler_wait(event);
      runtime_event_release(event);
   }
   scheduler_unlock();
   return health(queue->device);
}

struct runtime_device *
request_device(const struct runtime_request *request)
{
   return request->queue->device;
}

void
command_retire(struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++)
      memory_drop(command->uses[i].memory);
   if (command->kind->finish)
      command->kind->finish(command);

   struct runtime_queue *queue = command->queue;
   if (queue) {
      list_remove(&command->queue_link);
      if (queue->barrier == command)
         queue->barrier = NULL;
      release_queue(queue);
   }
   runtime_event_release(&command->event);
}

/* Adds a dependency on each event that the command must wait for, or with `add` false only counts them. */
static uint32_t
visit_blockers(struct command *command, const struct runtime_request *request, bool add)
{
   struct runtime_queue *queue = request->queue;
   uint32_t count = 0;
   for (uint32_t i = 0; i < request->wait_count; i++)
      count += scheduler_follow(command, request->waits[i], true, add);
   if (!command->follows_all)
      return count + (queue->barrier && scheduler_follow(command, &queue->barrier->event, false, add));

   for (struct list *link = queue->unfinished.previous; link != &queue->unfinished; link = link->previous) {
      count += scheduler_follow(command, &queued_command(link)->event, false, add);
      if (queued_command(link)->follows_all)
         break;
   }
   return count;
}

static enum runtime_status
join_queue(struct command *command, const struct runtime_request *request)
{
   struct runtime_queue *queue = request->queue;
   bool in_order = !(queue->flags & RUNTIME_QUEUE_OUT_OF_ORDER);
   bool synchronises = command->kind == &marker_kind || command->kind == &barrier_kind;
   command->follows_all = in_order || (synchronises && !request->wait_count);
   command->profiled = queue->flags & RUNTIME_QUEUE_PROFILING;
   if (command->profiled)
      command->event.queued_time = runtime_now();

   uint32_t count = visit_blockers(command, request, false);
   if (count && !(command->dependencies = malloc(count * sizeof(struct dependency))))
      return RUNTIME_OUT_OF_HOST_MEMORY;
   if (count)
      visit_blockers(command, request, true);

   command->queue = queue;
   command->number = queue->next_number++;
   queue->references++;
   list_append(&queue->unfinished, &command->queue_link);
   if (in_order || command->kind == &barrier_kind)
      queue->barrier = command;
   return RUNTIME_SUCCESS;
}

static void
throttle(struct runtime_queue *queue)
{
   struct runtime_device *device = queue->device;
   scheduler_pace(device);
   while ((queue->references > MAX_UNFINISHED || memory_orphaned_size() > MAX_ORPHANED_SIZE) &&
          scheduler_next_due(device) != UINT64_MAX)
      scheduler_step(device);
}

enum runtime_status
command_enqueue(struct command *command, const struct runtime_request *request)
{
   if (!command)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   struct runtime_event *event = &command->event;
   enum runtime_status status = event->status != RUNTIME_SUCCESS ? event->status : health(event->device);
   runtime_event_retain(event);

   scheduler_lock();
   if (status == RUNTIME_SUCCESS)
      status = join_queue(command, request);
   if (status != RUNTIME_SUCCESS) {
      command_retire(command);
   } else if (request->blocking) {
      scheduler_start(command);
      scheduler_wait(event);
      status = event->status;
   } else {
      scheduler_start(command);
      throttle(request->queue);
   }
   scheduler_unlock();

   if (status == RUNTIME_SUCCESS && request->event)
      *request->event = event;
   else
      runtime_event_release(event);
   return status;
}

enum runtime_status
runtime_enqueue_nothing(const struct runtime_request *request)
{
   return command_enqueue(command_create(request, &empty_kind, 0, 0), request);
}

enum runtime_status
runtime_enqueue_marker(const struct runtime_request *request)
{
   return command_enqueue(command_create(request, &marker_kind, 0, 0), request);
}

enum runtime_status
runtime_enqueue_barrier(const struct runtime_request *request)
{
   return command_enqueue(command_create(request, &barrier_kind, 0, 0), request);
}
