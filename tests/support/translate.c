/* Runs clang, the translator and the SPIR-V tools as filters, and remembers what they wrote. */
#include "tests/support/translate.h"

#include "tests/support/paths.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#define MAX_WORDS 64

/* Without these extensions the translator gives up on float atomics. */
#define TRANSLATOR_ARGUMENTS                                                                                 \
   "--spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max -o - -"

struct step {
   const char *program; /* Null ends a list of steps. */
   const char *arguments;
   bool checks; /* It writes nothing, and its input goes on. */
};

static int
memory_file(const struct text *contents)
{
   const int file = memfd_create("tool", MFD_CLOEXEC);
   if (file < 0 || pwrite(file, text_string(contents), contents->length, 0) != (ssize_t)contents->length)
      fail_with("cannot make a file in memory: %m");
   return file;
}

static void
replace_with_file(struct text *text, int file)
{
   char path[32];
   snprintf(path, sizeof(path), "/proc/self/fd/%d", file);
   text_finish(text);
   *text = (struct text){0};
   if (!text_append_file(text, path))
      fail_with("cannot read a tool's output: %m");
}

static bool
spawn_and_wait(const struct step *step, const posix_spawn_file_actions_t *actions)
{
   struct text line = {0};
   text_printf(&line, " %s", step->arguments);
   char *words[MAX_WORDS + 1] = {(char *)step->program}, *rest = line.data;
   for (int count = 1; (words[count] = strtok_r(rest, " ", &rest)); count++) {
      if (count == MAX_WORDS)
         fail_with("too many arguments for %s", step->program);
   }

   pid_t child;
   int status;
   if ((errno = posix_spawn(&child, step->program, actions, NULL, words, environ)) ||
       waitpid(child, &status, 0) < 0)
      fail_with("cannot run %s: %m", step->program);
   text_finish(&line);
   return status == 0;
}

/* Replaces `data` with the step's output, or with its messages if it fails. */
static bool
run_step(const struct step *step, struct text *data)
{
   const struct text empty = {0};
   const int files[] = {memory_file(data), memory_file(&empty), memory_file(&empty)};
   posix_spawn_file_actions_t actions;
   posix_spawn_file_actions_init(&actions);
   for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
      posix_spawn_file_actions_adddup2(&actions, files[stream], stream);

   const bool succeeded = spawn_and_wait(step, &actions);
   if (!succeeded || !step->checks)
      replace_with_file(data, files[succeeded ? STDOUT_FILENO : STDERR_FILENO]);

   posix_spawn_file_actions_destroy(&actions);
   for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
      close(files[stream]);
   return succeeded;
}

/* Tests run side by side, so a file appears whole or not at all. */
static void
keep(const char *path, const struct text *data)
{
   struct text draft = {0};
   text_printf(&draft, "%s.%d", path, getpid());
   mkdir(TRANSLATION_FOLDER, 0777);
   FILE *file = fopen(text_string(&draft), "wb");
   if (!file || fwrite(text_string(data), 1, data->length, file) != data->length || fclose(file) ||
       rename(text_string(&draft), path))
      fail_with("cannot write %s: %m", path);
   text_finish(&draft);
}

static bool
run_steps(const struct step *steps, const char *input, struct text *result)
{
   uint64_t hash = XXH64(input, strlen(input), 0);
   for (const struct step *step = steps; step->program; step++) {
      hash = XXH64(step->program, strlen(step->program), hash);
      hash = XXH64(step->arguments, strlen(step->arguments), hash);
   }

   char module[PATH_MAX], messages[PATH_MAX];
   snprintf(module, sizeof(module), "%s/%016llx.spv", TRANSLATION_FOLDER, (unsigned long long)hash);
   snprintf(messages, sizeof(messages), "%s/%016llx.log", TRANSLATION_FOLDER, (unsigned long long)hash);
   if (text_append_file(result, module))
      return true;
   if (text_append_file(result, messages))
      return false;

   bool succeeded = true;
   text_printf(result, "%s", input);
   for (const struct step *step = steps; succeeded && step->program; step++)
      succeeded = run_step(step, result);
   keep(succeeded ? module : messages, result);
   return succeeded;
}

/* Left alone, clang takes every optional feature for granted. */
static void
append_feature_option(const struct host *host, struct text *arguments)
{
   struct text features = {0};
   host_append_features(host, &features);
   text_printf(arguments, " -Xclang -cl-ext=-all");
   for (char *rest = features.data, *name; (name = strtok_r(rest, " ", &rest));)
      text_printf(arguments, ",+%s", name);
   text_finish(&features);
}

bool
translate_source(const struct host *host, const char *source, const char *options,
                 enum translation translation, struct text *result)
{
   /* -O0 forbids inlining, which PoCL cannot do without. */
   static const char *const levels[] = {
      [TRANSLATION_PLAIN] = "-O0",
      [TRANSLATION_PORTABLE] = "-O2 -Xclang -disable-llvm-passes",
      [TRANSLATION_OPTIMIZED] = "-O2",
   };
   struct text arguments = {0};
   text_printf(&arguments,
               "-target spir64 -x cl -c -emit-llvm -fgnu89-inline -fno-crash-diagnostics -o - - %s %s",
               levels[translation], options);
   append_feature_option(host, &arguments);

   const bool plain = translation == TRANSLATION_PLAIN;
   const struct step steps[] = {
      {CLANG_PROGRAM, text_string(&arguments)},
      {LLVM_SPIRV_PROGRAM, plain ? TRANSLATOR_ARGUMENTS : "--spirv-max-version=1.2 " TRANSLATOR_ARGUMENTS},
      {plain ? NULL : SPIRV_VAL_PROGRAM, "-", .checks = true},
      {0},
   };
   const bool succeeded = run_steps(steps, source, result);
   text_finish(&arguments);
   return succeeded;
}

bool
translate_assembly(const char *assembly, struct text *result)
{
   static const char comment[] = "; Version: ";
   const char *version = strstr(assembly, comment);
   char arguments[64];
   snprintf(arguments, sizeof(arguments), "--target-env spv%.3s -o - -",
            version ? version + strlen(comment) : "1.2");
   return run_steps((const struct step[]){{SPIRV_AS_PROGRAM, arguments}, {0}}, assembly, result);
}
