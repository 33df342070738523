/* The gamma function of doubles. */

#define DOUBLE
#include "compiler/builtins/library/gamma.cl"
