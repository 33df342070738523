/* The threads that work while the application does not ask: a watcher for each device, which retires its
 * commands, and one for callbacks. They sleep unless something needs them, and take no signals.
 *
 * Every function needs the scheduler's lock.
 */
#pragma once

#include "runtime/device.h"
#include "util/list.h"

struct callback {
   struct list link;
   void (*call)(struct callback *callback);
};

/* Starts the callback thread, and the watcher of `device` unless that is null, if they are not running. */
enum runtime_status threads_start(struct runtime_device *device);

/* Has the device's commands up to this serial submitted and retired without further ado. */
void threads_watch(struct runtime_device *device, uint64_t serial);

/* Callbacks run in order, without the lock. */
void threads_post(struct callback *callback);
