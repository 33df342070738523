/* Returning an error code together with a message that names the cause.
 *
 * The message goes to the context's callback, which may call OpenCL: report with no lock held but a
 * program's, which is recursive.
 */
#pragma once

#include "icd/opencl.h"
#include "runtime/status.h"
#include "util/macros.h"

#include <inttypes.h>

/* `context` may be null. */
void report_message(cl_context context, cl_int code, const char *format, ...) PRINTF_LIKE(3)
   __attribute__((cold));

/* Gives `code`, which it evaluates twice. */
#define report(context, code, ...) (report_message(context, code, __VA_ARGS__), (cl_int)(code))

/* The code for a status of the runtime. */
cl_int error_code(enum runtime_status status);

/* The same, reporting a failure. `detail` may be empty. */
cl_int report_status(cl_context context, enum runtime_status status, const char *detail);

/* These three return from the calling function on failure. */
#define TRY(call)                                                                                            \
   do {                                                                                                      \
      cl_int status_ = (call);                                                                               \
      if (status_ != CL_SUCCESS)                                                                             \
         return status_;                                                                                     \
   } while (0)

#define REQUIRE(context, condition, code, ...)                                                               \
   do {                                                                                                      \
      if (!(condition))                                                                                      \
         return report(context, code, __VA_ARGS__);                                                          \
   } while (0)

#define REQUIRE_MEMORY(context, allocated) REQUIRE(context, allocated, CL_OUT_OF_HOST_MEMORY, "out of memory")
