/* One table of variables and one of debug words drive both the parsing and the help. */
#include "runtime/environment.h"

#include "util/text.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct environment environment;

static const struct {
   const char *name;
   char **value;
   const char *help;
} variables[] = {
   {"CLINKER_DEVICE", &environment.device, "offer only the devices whose name or driver contains this text"},
   {"CLINKER_DEVICE_TYPE", &environment.device_type, "report devices as gpu, cpu or accelerator"},
   {"CLINKER_CACHE", &environment.cache, "the folder of the cache, or 0 for none"},
   {"CLINKER_FP64", &environment.fp64,
    "1 offers doubles to OpenCL C even where they are computed in software"},
   {"CLINKER_DEBUG", &environment.debug, "any of the words below, separated by commas"},
};

static const struct debug_word {
   const char *name;
   uint32_t flag;
   char **value; /* For a word that ends in "=". */
   const char *help;
} words[] = {
   {"errors", DEBUG_ERRORS, NULL, "print the cause of each error that an OpenCL call returns"},
   {"validate", DEBUG_VALIDATE, NULL, "check the IR after every stage"},
   {"print=", 0, &environment.print, "print the IR after the named stage, or after all"},
   {"skip=", 0, &environment.skip, "leave out the named optional pass"},
   {"dump=", 0, &environment.dump, "write each Vulkan module to the named folder"},
   {"bound", DEBUG_BOUND, NULL, "bind buffers wherever they fit a binding"},
   {"addresses", DEBUG_ADDRESSES, NULL, "reach buffers through device addresses wherever the device can"},
   {"no-addresses", DEBUG_NO_ADDRESSES, NULL, "act as if the device had no device addresses"},
   {"staging", DEBUG_STAGING, NULL, "act as if the host could not map the device's memory"},
   {"barriers", DEBUG_BARRIERS, NULL, "put a barrier between all commands"},
   {"help", DEBUG_HELP, NULL, "print this list"},
};

static void
print_help(void)
{
   for (size_t i = 0; i < ARRAY_LENGTH(variables); i++)
      fprintf(stderr, "%-21s%s\n", variables[i].name, variables[i].help);
   for (size_t i = 0; i < ARRAY_LENGTH(words); i++)
      fprintf(stderr, "  %-19s%s\n", words[i].name, words[i].help);
}

static void
add_value(char **list, const char *value)
{
   struct text joined = {0};
   if (*list)
      text_printf(&joined, "%s,", *list);
   text_printf(&joined, "%s", value);
   free(*list);
   *list = joined.data;
}

static void
read_word(const char *given)
{
   for (const struct debug_word *word = words; word < words + ARRAY_LENGTH(words); word++) {
      size_t length = strlen(word->name);
      if (strncmp(given, word->name, length) != 0 || (given[length] != 0) != (word->value != NULL))
         continue;
      environment.flags |= word->flag;
      if (word->value)
         add_value(word->value, given + length);
      return;
   }
   fprintf(stderr, "clinker: CLINKER_DEBUG has no word \"%s\"; \"help\" lists them\n", given);
}

static void
read_environment(void)
{
   for (size_t i = 0; i < ARRAY_LENGTH(variables); i++) {
      const char *value = secure_getenv(variables[i].name);
      *variables[i].value = value && *value ? strdup(value) : NULL;
   }
   for (char *rest = environment.debug, *word; (word = strsep(&rest, ","));) {
      if (*word)
         read_word(word);
   }
   if (environment.flags & DEBUG_HELP)
      print_help();
}

const struct environment *
environment_get(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, read_environment);
   return &environment;
}
