/* How a test gives up. Support functions that cannot do their job end here, so callers need no error paths.
 */
#pragma once

#include "util/macros.h"

/* Null, or a function that does not return, such as one that jumps to the next test. */
extern void (*failure_handler)(void);

/* Prints a line on the standard error, then calls the handler or else exits with status 1. */
_Noreturn void fail_with(const char *format, ...) PRINTF_LIKE(1);

/* Zeroed memory, to be freed. Fails if there is none. */
void *allocate(size_t size) __attribute__((returns_nonnull));
