/* A compiler context for each unit test of the IR. */
#pragma once

#include "compiler/ir/ir.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef void (*fixture_job)(struct ir_context *context, void *data);

/* Runs the job in a fresh context. It must fail with `message` in the log, or succeed if that is null. */
void fixture_run(fixture_job job, void *data, const char *message);

/* A cmocka test that runs a job, which must succeed. */
#define fixture_test(job)                                                                                    \
   {                                                                                                         \
      .name = #job, .test_func = fixture_run_state, .initial_state = &(fixture_job)                          \
      {                                                                                                      \
         job                                                                                                 \
      }                                                                                                      \
   }
void fixture_run_state(void **state);

/* Parses and validates. */
struct ir_module *fixture_parse(struct ir_context *context, const char *text);
