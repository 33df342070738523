/* Buffers, for the commands of other files and for shared virtual memory. */
#pragma once

#include "icd/memory.h"

/* Release the result after a failure too. */
cl_int buffer_create(const struct memory_request *request, size_t size, cl_mem *result);

/* Checks a command's queue, and that `buffer` is a buffer of its context. */
cl_int buffer_check(cl_command_queue queue, cl_mem buffer);

cl_int buffer_check_range(cl_mem buffer, size_t offset, size_t size);

/* The caller has checked the buffer and the range. */
cl_int buffer_fill(struct command *command, cl_mem buffer, const void *pattern, size_t pattern_size,
                   size_t offset, size_t size);
