/* Both ends of a worker. It is a fork, so a request can point to its measure. */
#include "tests/benchmark/worker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static struct result
perform(struct trial *trial, const struct request *request)
{
   struct result result = {VERDICT_RIGHT};
   const struct measure *measure = request->measure;
   if (request->step == STEP_PREPARE) {
      trial_finish(trial);
      *trial = (struct trial){measure, trial->host, trial->arena, .small = request->small,
                              .from_il = request->from_il};
      if (!measure->prepare(trial))
         result.verdict = VERDICT_LACKING;
   } else if (request->step == STEP_SAMPLE) {
      result.seconds = measure->sample(trial);
      trial->count++;
   } else if (measure->check) {
      measure->check(trial);
   }
   return result;
}

static void
report_exhaustion(struct arena *arena)
{
   fail_with("no memory for the measure's data");
}

static _Noreturn void
serve(const struct platform *platform, int socket)
{
   struct host host = platform_open(platform);
   struct trial trial = {.host = &host, .arena = {.exhausted = report_exhaustion, .limit = 1 << 30}};
   struct request request;
   while (TEMP_FAILURE_RETRY(recv(socket, &request, sizeof(request), 0)) == sizeof(request)) {
      const struct result result = perform(&trial, &request);
      send(socket, &result, sizeof(result), MSG_NOSIGNAL);
   }
   trial_finish(&trial);
   arena_finish(&trial.arena);
   host_close(&host);
   exit(EXIT_SUCCESS);
}

static void
start(struct worker *worker)
{
   int ends[2];
   fflush(stdout);
   if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) || (worker->process = fork()) < 0)
      fail_with("cannot start a worker: %m");
   if (worker->process == 0) {
      close(ends[0]);
      serve(worker->platform, ends[1]);
   }
   close(ends[1]);
   worker->socket = ends[0];
}

bool
worker_stop(struct worker *worker)
{
   int status = 0;
   if (!worker->process)
      return true;

   /* Later workers hold copies of the socket, so closing it would tell this one nothing. */
   shutdown(worker->socket, SHUT_WR);
   waitpid(worker->process, &status, 0);
   close(worker->socket);
   worker->process = 0;
   if (WIFSIGNALED(status))
      fprintf(stderr, "%s: %s\n", worker->platform->name, strsignal(WTERMSIG(status)));
   return status == 0;
}

struct result
worker_ask(struct worker *worker, struct request request)
{
   struct result result;
   if (!worker->process)
      start(worker);
   if (send(worker->socket, &request, sizeof(request), MSG_NOSIGNAL) == sizeof(request) &&
       recv(worker->socket, &result, sizeof(result), 0) == sizeof(result))
      return result;

   worker_stop(worker);
   return (struct result){VERDICT_FAILED};
}
