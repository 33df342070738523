#include "tests/builtins/samples.h"

#include <float.h>
#include <math.h>

static const double float_edges[] = {
   0,     0x1p-149,   0x1.8p-130, FLT_MIN, 0x1.8p-1070, 0x1p-24, 0x1.ffcp-15, 0x1.fffffep-2,
   0.5,   0x1.0001p0, 1,          1.5,     2,           2.5,     3,           M_PI,
   65504, 65520,      0x1p31,     0x1p63,  DBL_MAX,     FLT_MAX, INFINITY,    NAN,
};

static const uint64_t integer_edges[] = {
   0,
   1,
   2,
   3,
   24,
   127,
   128,
   255,
   256,
   2049,
   32767,
   32768,
   65519,
   65520,
   65535,
   0x1000001,
   0x1000003,
   INT32_MAX,
   1u << 31,
   UINT32_MAX,
   0x20000000000001,
   0x4000004000000001,
   INT64_MAX,
   UINT64_C(1) << 63,
};

#define EDGE_COUNT (2 * ARRAY_LENGTH(float_edges))
static_assert(ARRAY_LENGTH(float_edges) == ARRAY_LENGTH(integer_edges), "the edges pair up");
static_assert(SAMPLES_OF_EDGES == EDGE_COUNT * EDGE_COUNT, "every pair has a sample");

/* Each edge comes with both signs. */
static uint64_t
edge(enum ir_type type, unsigned which)
{
   if (ir_type_is_float(type))
      return ir_float_to_bits(type, which % 2 ? -float_edges[which / 2] : float_edges[which / 2]);
   return which % 2 ? -integer_edges[which / 2] : integer_edges[which / 2];
}

/* Random bits seldom land where a function is interesting, so most samples are of moderate size. */
static uint64_t
random_sample(enum ir_type type, unsigned index, struct random *random)
{
   uint64_t bits = random_bits(random);
   bool is_nan = ir_type_is_float(type) && isnan(ir_float_from_bits(type, bits));
   if (index % 4 == 0 && !is_nan) /* C does not say what a signalling one does. */
      return bits;
   if (ir_type_is_integer(type))
      return (int64_t)bits >> (index % 4 == 1 ? random_below(random, 64) : 59);
   return ir_float_to_bits(type, ldexp((int64_t)bits, (int)random_below(random, 12) - 67));
}

uint64_t
sample(enum ir_type type, unsigned index, unsigned operand, struct random *random)
{
   unsigned edges[] = {index % EDGE_COUNT, index / EDGE_COUNT, random_below(random, EDGE_COUNT)};
   uint64_t bits = index < SAMPLES_OF_EDGES ? edge(type, edges[operand]) : random_sample(type, index, random);
   return bits & low_bits(ir_type_bits(type));
}

double
smallest_normal(enum ir_type type)
{
   return type == IR_F16 ? 0x1p-14 : type == IR_F32 ? FLT_MIN : DBL_MIN;
}

long double
unit_in_last_place(enum ir_type type, long double size)
{
   long double epsilon = type == IR_F16 ? 0x1p-10 : type == IR_F32 ? FLT_EPSILON : DBL_EPSILON;
   return ldexpl(epsilon, ilogbl(fmaxl(fabsl(size), smallest_normal(type))));
}
