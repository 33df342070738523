/* Runs kernel tests on the loader's first device: the .cl and .spvasm files given, and those in the folders
 * given. All run in one process, since opening a device costs more than most tests.
 */
#include "tests/kernels/runner/test.h"
#include "tests/support/translate.h"

#include <fts.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How a program reaches the driver. */
enum form {
   FORM_SOURCE,
   FORM_IL,
   FORM_OPTIMIZED,
   FORM_COUNT,
};

enum outcome {
   OUTCOME_PASSED,
   OUTCOME_FAILED,
   OUTCOME_SKIPPED,
   OUTCOME_COUNT,
};

static const char *const form_names[FORM_COUNT] = {"source", "il", "optimized"};
static const char *const outcome_names[OUTCOME_COUNT] = {"passed", "FAILED", "skipped"};

struct runner {
   struct host host;
   struct arena arena;
   unsigned forms; /* A bit for each form to run. */
   unsigned totals[OUTCOME_COUNT];
};

static jmp_buf abandon_test;

static void
jump_to_next_test(void)
{
   longjmp(abandon_test, 1);
}

static void
report_exhaustion(struct arena *arena)
{
   fail_with("the test needs more than %zu bytes", arena->limit);
}

static bool
has_suffix(const char *path, const char *suffix)
{
   const char *dot = strrchr(path, '.');
   return dot && !strcmp(dot, suffix);
}

static bool
applies(const struct test *test, enum form form, const struct host *host)
{
   array_for_each (feature, &test->features) {
      if (!host_has_feature(host, feature))
         return false;
   }
   /* Optimisation can remove what a refusal is for. */
   return form == FORM_SOURCE || (!test->source_only && (form == FORM_IL || !test->refusal));
}

/* Returns null if the translator cannot cope with the optimised code. */
static cl_program
create_program(const struct test *test, enum form form, const struct host *host)
{
   if (form == FORM_SOURCE)
      return CL_CREATE(clCreateProgramWithSource, host->context, 1, (const char *[]){test->contents}, NULL);

   struct text il = {0};
   cl_program program = NULL;
   const enum translation translation = form == FORM_IL ? TRANSLATION_PLAIN : TRANSLATION_OPTIMIZED;
   if (has_suffix(test->path, ".cl") ? translate_source(host, test->contents, test->options, translation, &il)
                                     : translate_assembly(test->contents, &il))
      program = CL_CREATE(clCreateProgramWithIL, host->context, il.data, il.length);
   else if (form == FORM_IL)
      fail_with("cannot make IL:\n%s", text_string(&il));
   text_finish(&il);
   return program;
}

static void
check_refusal(const struct test *test, cl_program program, const struct host *host)
{
   struct text log = {0};
   const cl_int status = clBuildProgram(program, 0, NULL, test->options, NULL, NULL);
   host_append_build_log(host, program, &log);
   if (status != CL_BUILD_PROGRAM_FAILURE || !strcasestr(text_string(&log), test->refusal))
      fail_with("expected a failure with \"%s\", not %s with:\n%s", test->refusal, host_status_name(status),
                text_string(&log));
   text_finish(&log);
}

static enum outcome
run_test(struct runner *runner, const char *path, enum form form)
{
   const struct host *host = &runner->host;
   const struct test test = test_read(&runner->arena, path);
   cl_program program = applies(&test, form, host) ? create_program(&test, form, host) : NULL;
   if (!program)
      return OUTCOME_SKIPPED;

   array_for_each (constant, &test.specializations) {
      uint8_t *bytes = arena_new_array(&runner->arena, uint8_t, constant.value.size);
      data_store(&constant.value, bytes);
      CL_CHECK(clSetProgramSpecializationConstant(program, constant.id, constant.value.size, bytes));
   }
   if (test.refusal)
      check_refusal(&test, program, host);
   else
      host_build(host, program, test.options);
   array_for_each (launch, &test.launches)
      launch_check(&launch, host, program, &runner->arena);
   CL_CHECK(clReleaseProgram(program));
   return OUTCOME_PASSED;
}

static enum outcome
try_test(struct runner *runner, const char *path, enum form form)
{
   if (setjmp(abandon_test))
      return OUTCOME_FAILED;
   return run_test(runner, path, form);
}

static void
run_file(struct runner *runner, const char *path)
{
   for (enum form form = 0; form < FORM_COUNT; form++) {
      if (!(runner->forms >> form & 1) ||
          !(has_suffix(path, ".cl") || (form == FORM_IL && has_suffix(path, ".spvasm"))))
         continue;

      /* The name comes first, so that a crash has one. */
      printf("%s as %s: ", path, form_names[form]);
      fflush(stdout);
      failure_handler = jump_to_next_test;
      const enum outcome outcome = try_test(runner, path, form);
      failure_handler = NULL;
      if (outcome == OUTCOME_FAILED)
         printf("%s as %s: ", path, form_names[form]);
      printf("%s\n", outcome_names[outcome]);
      runner->totals[outcome]++;
      arena_reset(&runner->arena);
   }
}

static int
compare_names(const FTSENT **left, const FTSENT **right)
{
   return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void
run_paths(struct runner *runner, char **paths)
{
   FTS *tree = fts_open(paths, FTS_LOGICAL, compare_names);
   if (!tree)
      fail_with("cannot list the tests: %m");
   for (const FTSENT *entry; (entry = fts_read(tree));) {
      if (entry->fts_info == FTS_F)
         run_file(runner, entry->fts_path);
      else if (entry->fts_errno)
         fail_with("%s: %s", entry->fts_path, strerror(entry->fts_errno));
   }
   fts_close(tree);
}

static unsigned
form_bit(const char *option)
{
   for (enum form form = 0; form < FORM_COUNT; form++) {
      if (!strncmp(option, "--", 2) && !strcmp(option + 2, form_names[form]))
         return 1u << form;
   }
   return 0;
}

int
main(int count, char **arguments)
{
   struct runner runner = {.arena = {.exhausted = report_exhaustion, .limit = 1 << 30}};
   for (arguments++; *arguments && form_bit(*arguments); arguments++)
      runner.forms |= form_bit(*arguments);
   if (!*arguments || **arguments == '-')
      fail_with("usage: kernels [--source] [--il] [--optimized] FILE|FOLDER...");
   if (!runner.forms)
      runner.forms = low_bits(FORM_COUNT);

   runner.host = host_open(NULL);
   run_paths(&runner, arguments);
   host_close(&runner.host);
   arena_finish(&runner.arena);

   printf("%u passed, %u failed, %u skipped\n", runner.totals[OUTCOME_PASSED], runner.totals[OUTCOME_FAILED],
          runner.totals[OUTCOME_SKIPPED]);
   return runner.totals[OUTCOME_FAILED] || !runner.totals[OUTCOME_PASSED] ? EXIT_FAILURE : EXIT_SUCCESS;
}
