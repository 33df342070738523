/* The clang helpers of this process: one for each thread that is compiling, up to a limit. Thread-safe. */
#pragma once

#include "util/text.h"

#include <limits.h>

struct frontend_helper_file {
   char path[PATH_MAX];
   int64_t size, modified; /* Zeros if the helper is not installed. */
};

const struct frontend_helper_file *frontend_helper_file(void);

/* Has an installed helper answer a request. If it cannot start or dies, returns false and logs why. */
bool frontend_helper_ask(const struct text *request, struct text *reply, struct text *log);
