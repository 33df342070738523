/* Builds the modules in case files and compares the outcome with what each expects: spirv-cases FILE...
 *
 * A case starts with "=== OUTCOME PATTERN", where the log must contain the shell pattern. Its indented lines
 * are the body of a kernel and the others are declarations; see `assemble`. After a line "---" come the
 * declarations of a second module.
 */
#include "tests/spirv/modules.h"
#include "tests/support/failure.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct outcome {
   const char *word;
   enum compiler_status status;
   const struct compiler_target *target;
} outcomes[] = {
   {"builds", COMPILER_SUCCESS, &lean_target},
   {"invalid", COMPILER_INVALID, &full_target},
   {"unsupported", COMPILER_UNSUPPORTED, &full_target},
   {"lacking", COMPILER_UNSUPPORTED, &lean_target},
};

static const struct outcome *
find_outcome(const char *word)
{
   for (size_t i = 0; i < ARRAY_LENGTH(outcomes); i++) {
      if (strcmp(word, outcomes[i].word) == 0)
         return &outcomes[i];
   }
   fail_with("'%s' is not an outcome", word);
}

/* Ends `text` at the first separator, and returns what follows that, or null. */
static char *
split(char *text, const char *separator)
{
   char *found = strstr(text, separator);
   if (!found)
      return NULL;
   *found = '\0';
   return found + strlen(separator);
}

static struct text
assemble_lines(char *lines)
{
   struct text declarations = {0}, body = {0};
   for (const char *line; (line = strsep(&lines, "\n"));)
      text_printf(line[0] == ' ' ? &body : &declarations, "%s\n", line);

   struct text module = assemble(text_string(&declarations), text_string(&body));
   text_finish(&declarations);
   text_finish(&body);
   return module;
}

static bool
run_case(const char *path, char *text)
{
   char *heading = strsep(&text, "\n"), *second = split(text, "\n---\n");
   const struct outcome *outcome = find_outcome(strsep(&heading, " "));
   struct text binaries[2] = {assemble_lines(text), second ? assemble(second, NULL) : (struct text){0}};
   struct compiler_module modules[] = {
      {binaries[0].data, binaries[0].length},
      {binaries[1].data, binaries[1].length},
   };

   struct text log = {0}, pattern = {0};
   enum compiler_status status = build(outcome->target, modules, second ? 2 : 1, &log);
   text_printf(&pattern, "*%s*", outcome->status == COMPILER_SUCCESS ? "" : heading);
   bool passed = status == outcome->status && fnmatch(text_string(&pattern), text_string(&log), 0) == 0;
   if (!passed)
      printf("%s: expected %s %s\nbut the status is %d: %s\n", path, outcome->word, heading, status,
             text_string(&log));

   text_finish(&binaries[0]);
   text_finish(&binaries[1]);
   text_finish(&log);
   text_finish(&pattern);
   return passed;
}

int
main(int count, char **arguments)
{
   unsigned passed = 0, failed = 0;
   for (int i = 1; i < count; i++) {
      struct text file = {0};
      if (!text_append_file(&file, arguments[i]) || !file.data)
         fail_with("cannot read cases from %s", arguments[i]);

      for (char *text = split(file.data, "\n=== "), *next; text; text = next) {
         next = split(text, "\n=== ");
         ++*(run_case(arguments[i], text) ? &passed : &failed);
      }
      text_finish(&file);
   }

   printf("%u passed, %u failed\n", passed, failed);
   return failed || !passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
