/* Takes commands from their queues to their ends.
 *
 * A command is held until what it waits for is complete, or is in the same device's stream, where barriers
 * keep the order. Then it is recorded or run on the host. Any thread that enqueues, polls or waits moves all
 * commands on, so a blocking call hands nothing to another thread.
 *
 * One lock guards all events, queues and streams. It is never held during a wait, a compile, a large copy or
 * a callback. The other functions need it; those marked so let go of it meanwhile.
 */
#pragma once

#include "runtime/command.h"

void scheduler_lock(void);
bool scheduler_try_lock(void);
void scheduler_unlock(void);
void scheduler_sleep(pthread_cond_t *condition); /* Unlocks. */

void scheduler_add_device(struct runtime_device *device);

/* Orders a new command after an event. Returns whether that holds it back, and then takes the next of the
 * command's `dependencies` if `add` is set. */
bool scheduler_follow(struct command *command, struct runtime_event *event, bool passes_failure, bool add);

/* Takes over a command that has its dependencies. Unlocks. */
void scheduler_start(struct command *command);

/* Ends an event with the status that it has. Call scheduler_advance() next. */
void scheduler_complete(struct runtime_event *event);

/* Sees to it that the event ends even if nobody waits for it. */
void scheduler_watch(struct runtime_event *event);

/* The serial that the device's first pending command waits for, or UINT64_MAX. */
uint64_t scheduler_next_due(const struct runtime_device *device);

/* All of these unlock. */
void scheduler_advance(void);                                         /* Does whatever needs no waiting. */
void scheduler_flush(struct runtime_device *device);                  /* Submits, polls and advances. */
void scheduler_await(struct runtime_device *device, uint64_t serial); /* Only waits. */
void scheduler_step(struct runtime_device *device);                   /* Awaits the next due, and advances. */
void scheduler_pace(struct runtime_device *device); /* Keeps the device busy, and the host not far ahead. */
void scheduler_wait(struct runtime_event *event);
bool
scheduler_is_idle(void); /* Flushes every device, and tells whether only user events hold commands back. */
