/* The life of the helper process, as the application that it belongs to sees it. */
#include "tests/frontend/common.h"

#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define KERNEL "kernel void k(global int *a) { *a = 1; }"
#define CRASH "#pragma clang __debug crash\n"

/* Compiles something, and returns the process that did it. */
static pid_t
helper_pid(void)
{
   struct result result = compile(SOURCE(KERNEL), NULL);
   assert_int_equal(result.status, COMPILER_SUCCESS);
   result_finish(&result);

   /* A child is told by the fourth field of its status line. */
   glob_t processes;
   assert_int_equal(glob("/proc/[0-9]*/stat", 0, NULL, &processes), 0);
   pid_t found = 0;
   for (size_t i = 0; i < processes.gl_pathc; i++) {
      struct text status = {0};
      int pid, parent;
      text_append_file(&status, processes.gl_pathv[i]);
      if (sscanf(text_string(&status), "%d (clinker-clang) %*c %d", &pid, &parent) == 2 &&
          parent == getpid()) {
         assert_int_equal(found, 0);
         found = pid;
      }
      text_finish(&status);
   }
   globfree(&processes);
   assert_true(found > 0);
   return found;
}

static void
it_is_kept(void **state)
{
   pid_t first = helper_pid();
   assert_rejected(SOURCE("#error"), NULL, "error");
   assert_int_equal(helper_pid(), first);
}

static void
a_crash_fails_only_that_build(void **state)
{
   assert_rejected(SOURCE(CRASH), NULL, "the clang helper died");
   assert_compiles(SOURCE(KERNEL), NULL);
}

static void
dying_while_idle_fails_no_build(void **state)
{
   pid_t pid = helper_pid();
   assert_int_equal(kill(pid, SIGKILL), 0);
   assert_int_equal(waitpid(pid, NULL, 0), pid);
   assert_compiles(SOURCE(KERNEL), NULL);
}

static void
it_inherits_no_descriptor(void **state)
{
   int ends[2];
   assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
   assert_rejected(SOURCE(CRASH), NULL, "died");
   assert_compiles(SOURCE(KERNEL), NULL);

   close(ends[1]);
   assert_int_equal(read(ends[0], &(char){0}, 1), 0);
   close(ends[0]);
}

/* The child is a fork, so this also shows that it does not share its parent's helper. */
static void
it_ends_with_its_parent(void **state)
{
   pid_t own = helper_pid();
   assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
   pid_t child = fork();
   if (!child)
      _exit(helper_pid() == own);

   int status;
   assert_int_equal(waitpid(child, &status, 0), child);
   assert_int_equal(status, 0);
   assert_int_not_equal(wait(&status), own);
   assert_int_equal(status, 0);
   assert_int_equal(helper_pid(), own);
}

/* Returns null if each reply was to this thread's own request. */
static void *
compile_repeatedly(void *name)
{
   bool right = true;
   for (int i = 0; i < 10; i++) {
      struct result result = compile(SOURCE("#warning here", .name = name), NULL);
      right &= result.status == COMPILER_SUCCESS && strstr(text_string(&result.log), name);
      result_finish(&result);
   }
   return right ? NULL : name;
}

static void
many_threads_are_served(void **state)
{
   pthread_t threads[12];
   char names[ARRAY_LENGTH(threads)][16];
   for (size_t i = 0; i < ARRAY_LENGTH(threads); i++) {
      snprintf(names[i], sizeof(names[i]), "thread%zu.cl", i);
      assert_int_equal(pthread_create(&threads[i], NULL, compile_repeatedly, names[i]), 0);
   }
   for (size_t i = 0; i < ARRAY_LENGTH(threads); i++) {
      void *failure;
      pthread_join(threads[i], &failure);
      assert_null(failure);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_is_kept),
      cmocka_unit_test(a_crash_fails_only_that_build),
      cmocka_unit_test(dying_while_idle_fails_no_build),
      cmocka_unit_test(it_inherits_no_descriptor),
      cmocka_unit_test(it_ends_with_its_parent),
      cmocka_unit_test(many_threads_are_served),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
