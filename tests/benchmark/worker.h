/* A process that runs trials on one platform, a step at a time. Drivers thus share no threads or memory, and
 * one that crashes or gives a wrong result ends only its own worker.
 */
#pragma once

#include "tests/benchmark/measure.h"
#include "tests/benchmark/platform.h"

#include <sys/types.h>

enum step {
   STEP_PREPARE, /* Starts a new trial. */
   STEP_SAMPLE,
   STEP_CHECK,
};

struct request {
   enum step step;
   const struct measure *measure;
   bool small, from_il;
};

enum verdict {
   VERDICT_RIGHT,
   VERDICT_LACKING,
   VERDICT_FAILED,
};

struct result {
   enum verdict verdict;
   double seconds;
};

struct worker {
   const struct platform *platform;
   pid_t process; /* Zero until the first request, and again after a failure. */
   int socket;
};

struct result worker_ask(struct worker *worker, struct request request);

/* Returns whether the process, if there is one, ends well. */
bool worker_stop(struct worker *worker);
