/* OpenCL C in, Kernel SPIR-V out, by way of the clang helper: a separate process, started on first use and
 * kept.
 *
 * Every function is thread-safe. A failure appends its cause to `log`, which also takes clang's warnings.
 */
#pragma once

#include "compiler/compiler.h"

enum frontend_step {
   FRONTEND_STEP_COMPILE = 1 << 0,
   FRONTEND_STEP_LINK = 1 << 1,
   FRONTEND_STEP_BUILD = FRONTEND_STEP_COMPILE | FRONTEND_STEP_LINK,
};

/* A parsed string of build options. */
struct frontend_options {
   uint32_t flags;        /* enum compiler_flag */
   bool create_library;   /* -create-library */
   bool link_options;     /* -enable-link-options */
   bool argument_info;    /* -cl-kernel-arg-info */
   bool uniform_groups;   /* -cl-uniform-work-group-size, or a language version that implies it. */
   bool uniform_option;   /* The option alone, for IL, which has no language version. */
   struct text arguments; /* What clang is given, each argument ending in a zero byte. */
};

/* `string` may be null. Finish the options after a failure too. */
enum compiler_status frontend_options_parse(struct frontend_options *options, const char *string,
                                            enum frontend_step step, struct text *log);
void frontend_options_finish(struct frontend_options *options);

struct frontend_header {
   const char *name;
   const char *source;
};

struct frontend_input {
   const char *source;
   size_t source_size;
   const char *name; /* For diagnostics, and the base of relative includes. Null for source without a file. */
   const struct frontend_options *options;
   const char *features; /* The device's extensions and OpenCL C features, separated by spaces. */
   uint32_t header_count;
   const struct frontend_header *headers;
};

struct frontend_output {
   struct text module;       /* Kernel SPIR-V. */
   struct text dependencies; /* An opaque record of what the result owes to anything outside the input. */
};

/* Whether the helper is installed. Does not start it. */
bool frontend_available(void);

/* Finish the output after a failure too. */
enum compiler_status frontend_compile(const struct frontend_input *input, struct frontend_output *output,
                                      struct text *log);
void frontend_output_finish(struct frontend_output *output);

/* For caches. The same key gives the same module for as long as its dependencies hold. */
void frontend_append_key(const struct frontend_input *input, struct text *key);
bool frontend_dependencies_hold(const void *dependencies, size_t size);
