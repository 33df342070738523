/* Start-up: from spawning a process to its first result. The child sees only the worker's platform. */
#include "tests/benchmark/startup.h"

#include "tests/benchmark/first_result.h"
#include "tests/benchmark/platform.h"
#include "tests/support/capture.h"
#include "tests/support/clock.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHILD_SEED 1

int
startup_run_child(void)
{
   struct host host = host_open(NULL);
   struct text source = first_result_source(CHILD_SEED);
   cl_program program = host_build_source(&host, source.data, NULL);
   printf("%.6f\n", first_result(&host, program, CHILD_SEED));

   CL_CHECK(clReleaseProgram(program));
   text_finish(&source);
   host_close(&host);
   return EXIT_SUCCESS;
}

static double
start_warm(struct trial *trial)
{
   char *arguments[] = {"compare", STARTUP_CHILD_OPTION, NULL};
   struct text output = {0};
   pid_t child;
   int status = -1;

   struct capture capture = capture_begin();
   const double start = clock_seconds();
   if (!posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ))
      waitpid(child, &status, 0);
   capture_end(&capture, &output);

   const double end = strtod(text_string(&output), NULL);
   text_finish(&output);
   if (status || end < start)
      fail_with("the child process gives no result (wait status %d)", status);
   return end - start;
}

static double
start_cold(struct trial *trial)
{
   platform_renew_caches();
   return start_warm(trial);
}

const struct measure startup_measures[] = {
   {"cold start", trial_has_compiler, start_cold},
   {"warm start", trial_has_compiler, start_warm},
   {0},
};
