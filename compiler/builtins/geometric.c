/* The geometric built-ins. Halves are computed as floats, where their squares cannot leave the range. */

#include "compiler/builtins/expand.h"

#include <math.h>

static struct builtins_vector
widened_operand(const struct builtins_call *call, unsigned index)
{
   struct builtins_vector vector = call->operands[index];
   builtins_require(call, vector.type == call->result->type && vector.count == call->operands[0].count);
   vector.type = MAX(vector.type, IR_F32);
   for (unsigned i = 0; i < vector.count; i++)
      vector.lanes[i] = builtins_resize_float(call->site, vector.type, vector.lanes[i]);
   return vector;
}

static void
set_result(const struct builtins_call *call, unsigned count, struct ir_value *const *lanes)
{
   builtins_require(call, call->result->count == count);
   for (unsigned i = 0; i < count; i++)
      call->result->lanes[i] = builtins_resize_float(call->site, call->result->type, lanes[i]);
}

/* The one operand, or the difference of the two. */
static struct builtins_vector
measured_vector(const struct builtins_call *call)
{
   struct builtins_vector vector = widened_operand(call, 0);
   if (call->builtin->opcode == IR_OP_FSUB) {
      struct builtins_vector origin = widened_operand(call, 1);
      for (unsigned i = 0; i < vector.count; i++)
         vector.lanes[i] = ir_binary(call->builder, IR_OP_FSUB, vector.lanes[i], origin.lanes[i]);
   }
   return vector;
}

static struct ir_value *
sum_of_squares(struct ir_builder *builder, const struct builtins_vector *vector)
{
   struct ir_value *sum = ir_binary(builder, IR_OP_FMUL, vector->lanes[0], vector->lanes[0]);
   for (unsigned i = 1; i < vector->count; i++)
      sum = ir_ternary(builder, IR_OP_MAD, vector->lanes[i], vector->lanes[i], sum);
   return sum;
}

static void
multiply(struct ir_builder *builder, struct builtins_vector *vector, struct ir_value *factor)
{
   for (unsigned i = 0; i < vector->count; i++)
      vector->lanes[i] = ir_binary(builder, IR_OP_FMUL, vector->lanes[i], factor);
}

static struct ir_value *
largest_size(struct ir_builder *builder, const struct builtins_vector *vector)
{
   struct ir_value *largest = ir_unary(builder, IR_OP_FABS, vector->lanes[0]);
   for (unsigned i = 1; i < vector->count; i++)
      largest = ir_binary(builder, IR_OP_FMAX, largest, ir_unary(builder, IR_OP_FABS, vector->lanes[i]));
   return largest;
}

/* A vector whose squares would overflow or vanish is scaled by a power of two. */
struct range {
   struct ir_value *large, *small;
   struct ir_value *up, *down, *one;
};

static struct range
find_range(struct ir_builder *builder, const struct builtins_vector *vector)
{
   double limit = vector->type == IR_F64 ? 0x1p400 : 0x1p40, step = vector->type == IR_F64 ? 0x1p700 : 0x1p90;
   struct ir_value *size = largest_size(builder, vector);
   struct range range = {.up = builtins_number(builder, size, step)};
   range.down = builtins_number(builder, size, 1 / step);
   range.one = builtins_number(builder, size, 1);
   range.large = ir_binary(builder, IR_OP_FLT, builtins_number(builder, size, limit), size);
   range.small = ir_binary(builder, IR_OP_FLT, size, builtins_number(builder, size, 1 / limit));
   return range;
}

static struct ir_value *
scaled_sum_of_squares(struct ir_builder *builder, struct builtins_vector vector, struct range range)
{
   multiply(
      builder, &vector,
      ir_select(builder, range.large, range.down, ir_select(builder, range.small, range.up, range.one)));
   return sum_of_squares(builder, &vector);
}

static void
expand_fast_length(const struct builtins_call *call)
{
   struct builtins_vector vector = measured_vector(call);
   struct ir_value *length = ir_unary(call->builder, IR_OP_SQRT, sum_of_squares(call->builder, &vector));
   set_result(call, 1, &length);
}

static void
expand_length(const struct builtins_call *call)
{
   struct ir_builder *builder = call->builder;
   struct builtins_vector vector = measured_vector(call);
   struct range range = find_range(builder, &vector);
   struct ir_value *length = builtins_sqrt(call->site, scaled_sum_of_squares(builder, vector, range));
   struct ir_value *scale =
      ir_select(builder, range.large, range.up, ir_select(builder, range.small, range.down, range.one));
   length = ir_binary(builder, IR_OP_FMUL, length, scale);
   set_result(call, 1, &length);
}

/* A zero vector stays as it is. */
static void
divide_by_root(struct ir_builder *builder, struct builtins_vector *vector, struct ir_value *sum)
{
   struct ir_value *zero = ir_binary(builder, IR_OP_FEQ, sum, builtins_number(builder, sum, 0));
   multiply(builder, vector,
            ir_select(builder, zero, builtins_number(builder, sum, 1), ir_unary(builder, IR_OP_RSQRT, sum)));
}

static void
expand_fast_normalize(const struct builtins_call *call)
{
   struct builtins_vector vector = measured_vector(call);
   divide_by_root(call->builder, &vector, sum_of_squares(call->builder, &vector));
   set_result(call, vector.count, vector.lanes);
}

/* Infinite lanes count as ones, beside which the finite ones are zeros. */
static void
replace_infinities(struct ir_builder *builder, struct builtins_vector *vector)
{
   struct ir_value *size = largest_size(builder, vector);
   struct ir_value *infinity = builtins_number(builder, size, INFINITY),
                   *one = builtins_number(builder, size, 1);
   struct ir_value *any = ir_binary(builder, IR_OP_FEQ, size, infinity);
   struct ir_value *weight = ir_select(builder, any, builtins_number(builder, size, 0), one);

   for (unsigned i = 0; i < vector->count; i++) {
      struct ir_value *lane = vector->lanes[i];
      struct ir_value *infinite =
         ir_binary(builder, IR_OP_FEQ, ir_unary(builder, IR_OP_FABS, lane), infinity);
      struct ir_value *unit = builtins_copy_sign(builder, one, lane);
      vector->lanes[i] = ir_select(builder, infinite, unit, ir_binary(builder, IR_OP_FMUL, lane, weight));
   }
}

/* Scaling up comes first and scaling down last, so that a small lane does not underflow on the way. */
static void
expand_normalize(const struct builtins_call *call)
{
   struct ir_builder *builder = call->builder;
   struct builtins_vector vector = measured_vector(call);
   if (!(call->site->flags & COMPILER_FLAG_FINITE_MATH))
      replace_infinities(builder, &vector);

   struct range range = find_range(builder, &vector);
   struct ir_value *sum = scaled_sum_of_squares(builder, vector, range);
   multiply(builder, &vector, ir_select(builder, range.small, range.up, range.one));
   divide_by_root(builder, &vector, sum);
   multiply(builder, &vector, ir_select(builder, range.large, range.down, range.one));
   set_result(call, vector.count, vector.lanes);
}

static void
expand_cross(const struct builtins_call *call)
{
   struct ir_builder *builder = call->builder;
   struct builtins_vector a = widened_operand(call, 0), b = widened_operand(call, 1);
   builtins_require(call, a.count == 3 || a.count == 4);

   struct ir_value *lanes[4] = {[3] = builtins_number(builder, a.lanes[0], 0)};
   for (unsigned i = 0; i < 3; i++) {
      unsigned next = (i + 1) % 3, last = (i + 2) % 3;
      struct ir_value *forward = ir_binary(builder, IR_OP_FMUL, a.lanes[next], b.lanes[last]);
      lanes[i] = ir_binary(builder, IR_OP_FSUB, forward,
                           ir_binary(builder, IR_OP_FMUL, a.lanes[last], b.lanes[next]));
   }
   set_result(call, a.count, lanes);
}

const struct builtin builtins_geometric[] = {
   {OpenCLstd_Cross, "cross", "f:FF", .whole = expand_cross},
   {OpenCLstd_Length, "length", "f:F", .whole = expand_length},
   {OpenCLstd_Distance, "distance", "f:FF", .whole = expand_length, .opcode = IR_OP_FSUB},
   {OpenCLstd_Normalize, "normalize", "f:F", .whole = expand_normalize},
   {OpenCLstd_Fast_length, "fast_length", "f:F", .whole = expand_fast_length},
   {OpenCLstd_Fast_distance, "fast_distance", "f:FF", .whole = expand_fast_length, .opcode = IR_OP_FSUB},
   {OpenCLstd_Fast_normalize, "fast_normalize", "f:F", .whole = expand_fast_normalize},
   {0},
};
