/* Parses OpenCL's build options. Clang sees only what the table lets through, and no shell sees anything. */
#include "compiler/frontend/frontend.h"

#include <string.h>

#define SPACES " \t\n\v\f\r"

#define UNSAFE_MATH (COMPILER_FLAG_UNSAFE_MATH | COMPILER_FLAG_MAD | COMPILER_FLAG_NO_SIGNED_ZEROS)

enum trait {
   COMPILE = 1 << 0, /* Valid for compiling and building. */
   LINK = 1 << 1,    /* Valid for linking. */
   CLANG = 1 << 2,   /* Passed on to clang. */
   VALUE = 1 << 3,   /* Takes a value, in the same word or the next. */

   CREATE_LIBRARY = 1 << 4,
   LINK_OPTIONS = 1 << 5,
   ARGUMENT_INFO = 1 << 6,
   UNIFORM_GROUPS = 1 << 7,
   LANGUAGE = 1 << 8,
   MODERN = 1 << 9, /* A language that allows non-uniform groups. */
};

static const struct option {
   const char *name;
   uint32_t traits; /* enum trait */
   uint32_t flags;  /* enum compiler_flag */
} option_table[] = {
   {"-D", COMPILE | CLANG | VALUE},
   {"-U", COMPILE | CLANG | VALUE},
   {"-I", COMPILE | CLANG | VALUE},
   {"-w", COMPILE | CLANG},
   {"-Werror", COMPILE | CLANG},
   {"-g", COMPILE},

   {"-cl-std=CL1.0", COMPILE | CLANG | LANGUAGE},
   {"-cl-std=CL1.1", COMPILE | CLANG | LANGUAGE},
   {"-cl-std=CL1.2", COMPILE | CLANG | LANGUAGE},
   {"-cl-std=CL2.0", COMPILE | CLANG | LANGUAGE | MODERN},
   {"-cl-std=CL3.0", COMPILE | CLANG | LANGUAGE | MODERN},
   {"-cl-std=CLC++", COMPILE | CLANG | LANGUAGE | MODERN},
   {"-cl-std=CLC++2021", COMPILE | CLANG | LANGUAGE | MODERN},

   {"-cl-single-precision-constant", COMPILE | CLANG},
   {"-cl-denorms-are-zero", COMPILE | LINK, COMPILER_FLAG_FLUSH_DENORMALS},
   {"-cl-fp32-correctly-rounded-divide-sqrt", COMPILE | CLANG, COMPILER_FLAG_EXACT_DIVISION},
   {"-cl-mad-enable", COMPILE | CLANG, COMPILER_FLAG_MAD},
   {"-cl-no-signed-zeros", COMPILE | LINK | CLANG, COMPILER_FLAG_NO_SIGNED_ZEROS},
   {"-cl-no-signed-zeroes", LINK, COMPILER_FLAG_NO_SIGNED_ZEROS}, /* As OpenCL 1.2 spells it. */
   {"-cl-finite-math-only", COMPILE | LINK | CLANG, COMPILER_FLAG_FINITE_MATH},
   {"-cl-unsafe-math-optimizations", COMPILE | LINK | CLANG, UNSAFE_MATH},
   {"-cl-fast-relaxed-math", COMPILE | LINK | CLANG, UNSAFE_MATH | COMPILER_FLAG_FINITE_MATH},

   {"-cl-opt-disable", COMPILE},
   {"-cl-strict-aliasing", COMPILE},
   {"-cl-no-subgroup-ifp", COMPILE | LINK},
   {"-cl-uniform-work-group-size", COMPILE | UNIFORM_GROUPS},
   {"-cl-kernel-arg-info", COMPILE | ARGUMENT_INFO},

   {"-create-library", LINK | CREATE_LIBRARY},
   {"-enable-link-options", LINK | LINK_OPTIONS},
};

/* Appends each word and a zero byte. Quotes group, except single ones after an equals sign: -DLETTER='a' is a
 * character. A backslash protects a quote, a space or a backslash. */
static bool
split_words(const char *string, struct text *words)
{
   for (const char *next = string; *(next += strspn(next, SPACES));) {
      char quote = 0;
      for (bool in_value = false; *next && (quote || !strchr(SPACES, *next)); next++) {
         in_value |= *next == '=';
         if (*next == '\\' && quote != '\'' && next[1] && strchr("\"' \\", next[1]))
            text_append(words, ++next, 1);
         else if (*next == quote)
            quote = 0;
         else if (!quote && (*next == '"' || (*next == '\'' && !in_value)))
            quote = *next;
         else
            text_append(words, next, 1);
      }
      if (quote)
         return false;
      text_append(words, "", 1);
   }
   return true;
}

static const struct option *
find_option(const char *word)
{
   for (size_t i = 0; i < ARRAY_LENGTH(option_table); i++) {
      const struct option *option = &option_table[i];
      if (option->traits & VALUE ? !strncmp(word, option->name, strlen(option->name))
                                 : !strcmp(word, option->name))
         return option;
   }
   return NULL;
}

static void
add_argument(struct frontend_options *options, const char *argument)
{
   text_append(&options->arguments, argument, strlen(argument) + 1);
}

/* Collects the traits of the options in `traits`. */
static bool
read_words(struct frontend_options *options, const struct text *words, enum frontend_step step,
           uint32_t *traits, struct text *log)
{
   const char *word = text_string(words), *end = word + words->length;
   for (; word < end; word += strlen(word) + 1) {
      const struct option *option = find_option(word);
      if (!option || !(option->traits & (step == FRONTEND_STEP_LINK ? LINK : COMPILE))) {
         text_printf(log, "error: invalid %s option '%s'\n", step == FRONTEND_STEP_LINK ? "link" : "build",
                     word);
         return false;
      }

      if (option->traits & LANGUAGE)
         *traits &= ~MODERN;
      *traits |= option->traits;
      options->flags |= option->flags;
      if (option->traits & CLANG)
         add_argument(options, option->name);
      if (!(option->traits & VALUE))
         continue;

      word += strlen(option->name);
      word += !*word;
      if (word == end) {
         text_printf(log, "error: option '%s' needs a value\n", option->name);
         return false;
      }
      add_argument(options, word);
   }
   return true;
}

enum compiler_status
frontend_options_parse(struct frontend_options *options, const char *string, enum frontend_step step,
                       struct text *log)
{
   *options = (struct frontend_options){0};
   struct text words = {0};
   uint32_t traits = 0;
   bool valid = split_words(string ? string : "", &words);
   if (!valid)
      text_printf(log, "error: a quote is not closed in the options: %s\n", string);
   valid = valid && !words.truncated && read_words(options, &words, step, &traits, log);
   bool out_of_memory = words.truncated || options->arguments.truncated;
   text_finish(&words);

   options->create_library = traits & CREATE_LIBRARY;
   options->link_options = traits & LINK_OPTIONS;
   options->argument_info = traits & ARGUMENT_INFO;
   options->uniform_option = traits & UNIFORM_GROUPS;
   options->uniform_groups = options->uniform_option || !(traits & MODERN);
   if (valid && options->link_options && !options->create_library) {
      text_printf(log, "error: option '-enable-link-options' needs '-create-library'\n");
      valid = false;
   }

   if (out_of_memory)
      return COMPILER_OUT_OF_MEMORY;
   return valid ? COMPILER_SUCCESS : COMPILER_INVALID;
}

void
frontend_options_finish(struct frontend_options *options)
{
   text_finish(&options->arguments);
}
