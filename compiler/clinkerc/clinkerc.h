/* The offline compiler. As a program of its own it prints, and exits at the first error. */
#pragma once

#include "compiler/compiler.h"

#define MAX_SPECIALIZATIONS 256

/* The value is parsed once a module has told its size. */
struct specialization {
   uint32_t id;
   const char *value;
};

/* What the command line asks for. Strings are null when they are not given. */
struct command {
   char **inputs;
   uint32_t input_count;
   const char *build_options, *extensions;
   struct specialization specializations[MAX_SPECIALIZATIONS];
   uint32_t specialization_count;

   const char *kernel;
   struct compiler_target target;
   struct compiler_variant variant; /* The local size is zero when it is not given. */
   uint32_t argument_facts[COMPILER_MAX_ARGUMENTS];

   const char *output, *il_output;
   char *print_after;
   bool layout, time;
   struct compiler_inspection inspection;
};

void command_parse(struct command *command, int argument_count, char **arguments);

/* The bits of an integer or floating-point number of `size` bytes. */
uint64_t command_parse_bits(const char *string, uint32_t size);

void layout_print(const struct compiler_kernel *kernel, const struct compiler_shader *shader);

/* Sums the time of each stage, which may run many times. `data` is not used. */
void timing_add(void *data, const char *name, uint64_t nanoseconds);
bool timing_has_run(const char *name);
uint64_t timing_now(void);
void timing_print(void);
