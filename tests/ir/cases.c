/* Runs the text cases that docs/ir.md describes: ir-cases [--update] FILE_OR_FOLDER...
 *
 * The IR is validated before the first pass and after each, and the result must survive printing and parsing.
 */
#include "compiler/ir/parse.h"
#include "compiler/ir/print.h"
#include "compiler/ir/validate.h"
#include "compiler/opt/opt.h"
#include "compiler/opt/passes.h"
#include "tests/support/failure.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>

#define PASSES_LINE "passes:"
#define EXPECT_LINE "--- expect\n"
#define ERROR_LINE "--- error\n"

struct test_case {
   struct text input;
   struct text before;  /* The input as it prints. */
   struct text outcome; /* A line that starts with "---", then the IR or the message. */
};

static const struct {
   const char *name;
   void (*run)(struct ir_function *function);
} pipelines[] = {
   {"simplify", opt_simplify},
   {"optimize", opt_optimize},
   {"finish", opt_finish},
};

/* The first line that starts with `prefix`, or else `end`. */
static const char *
find_line(const char *line, const char *end, const char *prefix)
{
   while (line < end && strncmp(line, prefix, strlen(prefix)) != 0)
      line = strchrnul(line, '\n') + 1;
   return MIN(line, end);
}

static void
run_on_function(struct ir_function *function, const char *name)
{
   for (size_t i = 0; i < ARRAY_LENGTH(pipelines); i++) {
      if (strcmp(name, pipelines[i].name) == 0) {
         pipelines[i].run(function);
         return;
      }
   }
   if (!opt_find_pass(name))
      fail_with("there is no pass '%s'", name);
   ir_run(function, name, opt_find_pass(name));
}

static void
run_passes(struct ir_module *module, char *names)
{
   for (char *rest, *name = strtok_r(names, " ,", &rest); name; name = strtok_r(NULL, " ,", &rest)) {
      if (strcmp(name, "inline") == 0) {
         opt_inline_kernel(module);
         continue;
      }
      array_for_each (function, &module->functions) {
         if (function->blocks.count)
            run_on_function(function, name);
      }
   }
}

/* Returns the names in the line of passes, and turns that line into a comment. */
static char *
take_passes(struct ir_context *context, struct text *input)
{
   const char *end = input->data + input->length, *line = find_line(input->data, end, PASSES_LINE);
   const char *names = MIN(line + strlen(PASSES_LINE), end);
   if (line < end)
      input->data[line - input->data] = ';';
   return arena_format(&context->arena, "%.*s", (int)strcspn(names, "\n"), names);
}

static void
check_round_trip(struct ir_context *context, const char *printed)
{
   struct text again = {0};
   ir_print_module(ir_parse(context, printed, strlen(printed)), &again);
   if (strcmp(printed, text_string(&again)) != 0)
      fail_with("this text:\n%s\nreads back as:\n%s", printed, text_string(&again));
   text_finish(&again);
}

static void
compile(struct ir_context *context, void *data)
{
   struct test_case *test = data;
   char *passes = take_passes(context, &test->input);
   struct ir_module *module = ir_parse(context, test->input.data, test->input.length);
   array_for_each (function, &module->functions)
      ir_validate(function);
   text_printf(&test->before, EXPECT_LINE);
   ir_print_module(module, &test->before);

   run_passes(module, passes);
   text_printf(&test->outcome, EXPECT_LINE);
   ir_print_module(module, &test->outcome);
   check_round_trip(context, test->outcome.data + strlen(EXPECT_LINE));
}

static void
find_outcome(struct test_case *test)
{
   static const struct compiler_target target = {.features = UINT32_MAX};
   static const struct compiler_inspection inspection = {.validate = true};
   struct ir_context context;
   struct text log = {0};

   ir_context_init(&context, &target, &inspection, &log);
   if (ir_context_run(&context, compile, test) != COMPILER_SUCCESS) {
      text_finish(&test->outcome);
      text_printf(&test->outcome, ERROR_LINE "%s", text_string(&log) + strlen("error: "));
   }
   ir_context_finish(&context);
   text_finish(&log);
}

/* Blank lines may follow what is expected. */
static bool
matches(const char *expected, const char *end, const struct text *outcome)
{
   if ((size_t)(end - expected) < outcome->length || memcmp(expected, outcome->data, outcome->length) != 0)
      return false;
   return expected + outcome->length + strspn(expected + outcome->length, "\n") >= end;
}

/* Appends the case as it should be to `updated`, and returns whether it was so already. */
static bool
run_case(const char *path, const char *start, const char *end, struct text *updated)
{
   const char *expected = find_line(start, end, "---");
   struct test_case test = {0};
   text_append(&test.input, start, expected - start);
   find_outcome(&test);

   bool passed = expected < end ? matches(expected, end, &test.outcome)
                                : strcmp(text_string(&test.before), test.outcome.data) == 0;
   text_append(updated, start, (passed ? end : expected) - start);
   if (!passed) {
      text_printf(updated, "%s%s", test.outcome.data, *end ? "\n" : "");
      printf("%s: this case:\n%.*s\ngives:\n%s\n", path, (int)(end - start), start, test.outcome.data);
   }

   text_finish(&test.input);
   text_finish(&test.before);
   text_finish(&test.outcome);
   return passed;
}

static void
write_file(const char *path, const struct text *text)
{
   FILE *file = fopen(path, "we");
   if (!file || fwrite(text->data, 1, text->length, file) != text->length || fclose(file) != 0)
      fail_with("cannot write %s: %m", path);
}

struct tally {
   unsigned cases, failures;
};

static void
run_file(const char *path, bool update, struct tally *tally)
{
   struct text file = {0}, updated = {0};
   if (!text_append_file(&file, path))
      fail_with("cannot read %s: %m", path);

   unsigned earlier_failures = tally->failures;
   for (const char *start = file.data, *end = start + file.length; start < end; tally->cases++) {
      const char *separator = find_line(start, end, "===");
      tally->failures += !run_case(path, start, separator, &updated);
      start = MIN(strchrnul(separator, '\n') + 1, end);
      text_append(&updated, separator, start - separator);
   }
   if (update && tally->failures > earlier_failures)
      write_file(path, &updated);

   text_finish(&file);
   text_finish(&updated);
}

int
main(int count, char **arguments)
{
   bool update = count > 1 && strcmp(arguments[1], "--update") == 0;
   FTS *walk = count > 1 + update ? fts_open(arguments + 1 + update, FTS_LOGICAL, NULL) : NULL;
   if (!walk)
      fail_with("usage: ir-cases [--update] FILE_OR_FOLDER...");

   struct tally tally = {0};
   for (FTSENT *entry; (entry = fts_read(walk));) {
      const char *suffix = strrchr(entry->fts_name, '.');
      if (suffix && strcmp(suffix, ".ir") == 0)
         run_file(entry->fts_path, update, &tally);
   }
   fts_close(walk);

   printf("%u cases, %u %s\n", tally.cases, tally.failures, update ? "updated" : "failed");
   return tally.cases == 0 || (tally.failures && !update);
}
