/* The threads are never joined: the library stays loaded, and at exit they are left asleep. */
#include "runtime/threads.h"

#include "runtime/host_state.h"
#include "runtime/scheduler.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define EXIT_PATIENCE                                                                                        \
   UINT64_C(5000000000) /* Nanoseconds. A kernel that never ends must not block the exit. */

static struct {
   bool started;
   pid_t process;
   pthread_t thread;
   pthread_cond_t posted;
   struct list waiting;
   bool calling;
} callbacks = {.posted = PTHREAD_COND_INITIALIZER, .waiting = LIST_EMPTY_HEAD(callbacks.waiting)};

static void *
run_callbacks(void *unused)
{
   scheduler_lock();
   for (;;) {
      while (list_is_empty(&callbacks.waiting))
         scheduler_sleep(&callbacks.posted);
      struct callback *callback = container_of(list_pop(&callbacks.waiting), struct callback, link);
      callbacks.calling = true;
      scheduler_unlock();
      callback->call(callback);
      scheduler_lock();
      callbacks.calling = false;
   }
   return NULL;
}

static void *
watch_device(void *data)
{
   struct runtime_device *device = data;
   scheduler_lock();
   for (;;) {
      while (scheduler_next_due(device) > device->watched)
         scheduler_sleep(&device->wake_watcher);
      scheduler_step(device);
   }
   return NULL;
}

/* The application may exit from a callback, or from a signal handler that has interrupted the lock's owner.
 */
static bool
is_drained(void)
{
   if (!scheduler_try_lock())
      return false;
   bool drained = scheduler_is_idle() && (pthread_equal(pthread_self(), callbacks.thread) ||
                                          (!callbacks.calling && list_is_empty(&callbacks.waiting)));
   scheduler_unlock();
   return drained;
}

/* The Vulkan driver's destructors are about to run, and would pull the ground from under work in flight. */
static void
drain(void)
{
   uint64_t deadline = runtime_now() + EXIT_PATIENCE;
   while (getpid() == callbacks.process && !is_drained() && runtime_now() < deadline)
      nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static bool
spawn(pthread_t *thread, void *(*function)(void *), void *data, const char *name)
{
   sigset_t all, saved;
   sigfillset(&all);
   pthread_sigmask(SIG_SETMASK, &all, &saved);
   fenv_t host = host_state_enter();
   bool spawned = pthread_create(thread, NULL, function, data) == 0;
   host_state_leave(&host);
   pthread_sigmask(SIG_SETMASK, &saved, NULL);
   if (spawned) {
      pthread_setname_np(*thread, name);
      pthread_detach(*thread);
   }
   return spawned;
}

enum runtime_status
threads_start(struct runtime_device *device)
{
   if (!callbacks.started) {
      if (!spawn(&callbacks.thread, run_callbacks, NULL, "clinker-call"))
         return RUNTIME_OUT_OF_HOST_MEMORY;
      callbacks.started = true;
      callbacks.process = getpid();
      atexit(drain);
   }
   if (device && !device->has_watcher) {
      pthread_t thread;
      device->wake_watcher = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
      if (!spawn(&thread, watch_device, device, "clinker-watch"))
         return RUNTIME_OUT_OF_HOST_MEMORY;
      device->has_watcher = true;
      scheduler_add_device(device);
   }
   return RUNTIME_SUCCESS;
}

void
threads_watch(struct runtime_device *device, uint64_t serial)
{
   device->watched = MAX(device->watched, serial);
   if (device->has_watcher)
      pthread_cond_signal(&device->wake_watcher);
}

void
threads_post(struct callback *callback)
{
   list_append(&callbacks.waiting, &callback->link);
   pthread_cond_signal(&callbacks.posted);
}
