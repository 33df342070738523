/* Diverts the standard output, where kernels print, into memory. */
#pragma once

#include "util/text.h"

struct capture {
   int original, memory; /* File descriptors. */
};

struct capture capture_begin(void);

/* Restores the standard output and appends what was written to it meanwhile. */
void capture_end(struct capture *capture, struct text *output);
