/* Numbers that are likely to catch a built-in out, and the measure of its error. Values are their bits. */
#pragma once

#include "compiler/ir/evaluate.h"
#include "tests/support/random.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Samples below this number run through every pair of edge values. */
#define SAMPLES_OF_EDGES 2304

/* Operand number `operand` of sample number `index`: an edge value, or a random one. */
uint64_t sample(enum ir_type type, unsigned index, unsigned operand, struct random *random);

/* The distance between neighbouring floats of the type at this size. */
long double unit_in_last_place(enum ir_type type, long double size);

/* The smallest positive float of the type that is not denormal. */
double smallest_normal(enum ir_type type);
