/* The small program of the start-up and build measures. Its seed is in its code and in its results, so a
 * program with a new seed is in nobody's cache.
 */
#pragma once

#include "tests/benchmark/measure.h"

/* The program in one piece, and as a kernel and a function to be linked. Finish the text. */
struct text first_result_source(uint32_t seed);
struct text first_result_kernel_source(void);
struct text first_result_function_source(uint32_t seed);

/* Runs the built program and checks what it gives. Returns the moment at which the results arrived. */
double first_result(const struct host *host, cl_program program, uint32_t seed);
