/* How a command is put together, and what the scheduler asks of each kind. */
#pragma once

#include "runtime/device_private.h"
#include "runtime/event_private.h"
#include "runtime/memory_private.h"

struct command;

/* Any function may be null. With none, a command only takes its place in the order. */
struct command_kind {
   /* Chooses `run` instead of `record` by returning true, and gives the serial to wait for first. Without
    * this function, `run` follows what was recorded. Has the scheduler's lock. */
   bool (*plan)(struct command *command, uint64_t *due);
   /* Has the lock and an open batch, and the barrier for the command's uses is in place. */
   enum runtime_status (*record)(struct command *command, VkCommandBuffer commands);
   /* On the host, without the lock, in whichever thread finds it due. */
   enum runtime_status (*run)(struct command *command);
   /* Frees what the payload holds, whether the command ran or not. */
   void (*finish)(struct command *command);
};

struct use {
   struct runtime_memory *memory; /* Null for memory that is no object's. */
   struct storage *storage;
   struct texture *texture; /* Where a kernel uses an image. */
};

enum command_phase {
   COMMAND_HELD,     /* Waits for other events or for its memory; or the host is working on it. */
   COMMAND_DEFERRED, /* Pending: the host runs it when the device reaches `due`. */
   COMMAND_ISSUED,   /* Pending: it is complete when the device reaches `due`. */
};

struct command {
   struct runtime_event event; /* First, since releasing it frees the command. */
   const struct command_kind *kind;
   bool blocking, profiled;

   uint32_t use_count;
   struct use *uses;
   struct hazard_access *accesses; /* One for each use. */
   void *payload;

   /* The queue's. */
   struct runtime_queue *queue;
   struct list queue_link;
   uint64_t number;
   bool follows_all; /* It waits for every earlier command of its queue. */

   /* The scheduler's. */
   enum command_phase phase;
   struct list link;
   struct dependency *dependencies;
   uint32_t blockers;
   bool was_held;
   bool claimed;    /* See residency.h. */
   uint64_t serial; /* The device work that it follows, and then its own. */
   uint64_t due;
};

/* Returns null without memory. The payload is zeroed, and aligned for any scalar. */
struct command *command_create(const struct runtime_request *request, const struct command_kind *kind,
                               uint32_t max_uses, size_t payload_size);

/* Holds a range of an object for the command. A failure is kept for command_enqueue() to return. */
struct storage *command_use(struct command *command, struct runtime_memory *memory, size_t offset,
                            size_t size, uint32_t access);
void command_use_allocation(struct command *command, const struct allocation *allocation, uint32_t access);
void command_use_anywhere(struct command *command, uint32_t access);

/* Takes over the command, which may be null. */
enum runtime_status command_enqueue(struct command *command, const struct runtime_request *request);

/* For the scheduler, under its lock: records the command or plans it for the host, and sets its status.
 * Returns whether the host has a part to play, once the device has reached `due`. */
bool command_dispatch(struct command *command, uint64_t *due);

/* Likewise: lets go of the uses, the payload and the place in the queue. */
void command_retire(struct command *command);

struct runtime_device *request_device(const struct runtime_request *request);

static inline struct command *
command_of(struct runtime_event *event)
{
   return container_of(event, struct command, event);
}

static inline bool
command_writes(const struct command *command, uint32_t use)
{
   return command->accesses[use].access & COMPILER_ACCESS_WRITE;
}
