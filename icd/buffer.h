/* The checks that every command on a buffer makes. */
#pragma once

#include "icd/memory.h"

/* Checks a command's queue, and that `buffer` is a buffer of its context. */
cl_int buffer_check(cl_command_queue queue, cl_mem buffer);

cl_int buffer_check_range(cl_mem buffer, size_t offset, size_t size);
