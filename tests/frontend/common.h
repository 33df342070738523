/* Compiles OpenCL C for the front end's tests. */
#pragma once

#include "compiler/frontend/frontend.h"

#include <setjmp.h>
#include <stdarg.h>

/* After what it needs. */
#include <cmocka.h>

struct result {
   enum compiler_status status;
   struct frontend_output output;
   struct text log;
};

/* Fills in the input's source size and options. */
struct result compile(struct frontend_input input, const char *options);
void result_finish(struct result *result);

/* The first asserts a success with an empty log, the second a failure whose log holds `message`. */
void assert_compiles(struct frontend_input input, const char *options);
void assert_rejected(struct frontend_input input, const char *options, const char *message);

#define SOURCE(...) ((struct frontend_input){.source = __VA_ARGS__})
