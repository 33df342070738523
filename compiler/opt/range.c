/* Ranges and known bits of integers, in one forward sweep. Loops are understood only as counters. */
#include "compiler/opt/range.h"

#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"

static struct opt_range
whole_range(unsigned bits)
{
   int64_t max = low_bits(bits - 1);
   return (struct opt_range){-max - 1, max, low_bits(bits)};
}

static struct opt_range
between(int64_t min, int64_t max)
{
   return (struct opt_range){min, max, UINT64_MAX};
}

static struct opt_range
with_ones(uint64_t ones)
{
   return (struct opt_range){INT64_MIN, INT64_MAX, ones};
}

static struct opt_range
join(struct opt_range a, struct opt_range b)
{
   return (struct opt_range){MIN(a.min, b.min), MAX(a.max, b.max), a.ones | b.ones};
}

/* Cuts a range to its type, and lets the bounds and the bits sharpen each other. */
static struct opt_range
tighten(struct opt_range range, unsigned bits)
{
   struct opt_range whole = whole_range(bits);
   range = (struct opt_range){MAX(range.min, whole.min), MIN(range.max, whole.max), range.ones & whole.ones};
   if (range.min >= 0)
      range.ones &= low_bits(bit_length(range.max));
   if (range.ones <= (uint64_t)whole.max) {
      range.min = MAX(range.min, 0);
      range.max = MIN(range.max, (int64_t)range.ones);
   }
   return range.min <= range.max ? range : whole;
}

struct opt_ranges
opt_ranges_create(struct ir_function *function)
{
   uint32_t capacity = function->value_count + function->value_count / 4 + 16;
   return (struct opt_ranges){
      function, {ir_scratch_array(function, struct opt_known_range, capacity), capacity, capacity}};
}

struct opt_range
opt_range_of(const struct opt_ranges *ranges, const struct ir_value *value)
{
   unsigned bits = ir_type_bits(value->type);
   if (ir_is_constant(value))
      return (struct opt_range){sign_extend(value->bits, bits), sign_extend(value->bits, bits), value->bits};
   if (value->id < ranges->known.count && ranges->known.items[value->id].is_set)
      return ranges->known.items[value->id].range;
   return whole_range(bits);
}

/* The bounds of an exact sum, difference or product; false if they do not fit 64 bits. */
static bool
exact_bounds(enum ir_opcode opcode, struct opt_range a, struct opt_range b, struct opt_range *result)
{
   *result = between(INT64_MAX, INT64_MIN);
   for (unsigned corner = 0; corner < 4; corner++) {
      int64_t x = corner & 1 ? a.max : a.min, y = corner & 2 ? b.max : b.min, z;
      if (opcode == IR_OP_ADD   ? __builtin_add_overflow(x, y, &z)
          : opcode == IR_OP_SUB ? __builtin_sub_overflow(x, y, &z)
                                : __builtin_mul_overflow(x, y, &z))
         return false;
      *result = between(MIN(result->min, z), MAX(result->max, z));
   }
   return true;
}

/* A product's promise not to wrap is not believed: hashes and seeds such as `id * 1103515245` break it, and
 * work elsewhere. */
static struct opt_range
arithmetic_range(const struct ir_value *value, enum ir_opcode opcode, struct opt_range a, struct opt_range b)
{
   bool cannot_wrap = opcode != IR_OP_MUL && value->flags & IR_FLAG_NO_SIGNED_WRAP;
   struct opt_range range;
   if (!exact_bounds(opcode, a, b, &range) ||
       !(cannot_wrap || opt_fits_signed(range, ir_type_bits(value->type))))
      range = with_ones(UINT64_MAX);

   unsigned zeros =
      opcode == IR_OP_MUL ? trailing_zeros(a.ones) + trailing_zeros(b.ones) : trailing_zeros(a.ones | b.ones);
   range.ones = ~low_bits(zeros);
   return range;
}

static struct opt_range
shift_range(const struct ir_value *value, struct opt_range a)
{
   if (!ir_is_constant(ir_operand(value, 1))) {
      if (value->opcode == IR_OP_SHL)
         return with_ones(~low_bits(trailing_zeros(a.ones)));
      bool keeps_sign = value->opcode == IR_OP_ASHR || a.min >= 0;
      return keeps_sign ? between(MIN(a.min, 0), MAX(a.max, 0)) : with_ones(UINT64_MAX);
   }

   unsigned count = opt_shift_count(value);
   if (value->opcode == IR_OP_SHL) {
      struct opt_range range = with_ones(UINT64_MAX);
      if (count < 63)
         range = arithmetic_range(value, IR_OP_MUL, a, between(INT64_C(1) << count, INT64_C(1) << count));
      range.ones = a.ones << count;
      return range;
   }
   if (a.min >= 0)
      return (struct opt_range){a.min >> count, a.max >> count, a.ones >> count};
   return value->opcode == IR_OP_ASHR ? between(a.min >> count, a.max >> count) : with_ones(a.ones >> count);
}

/* Division by zero gives any value, so a divisor that may be zero tells nothing. */
static struct opt_range
division_range(enum ir_opcode opcode, struct opt_range a, struct opt_range b)
{
   if (b.min <= 0)
      return with_ones(UINT64_MAX);
   switch (opcode) {
   case IR_OP_UREM: return between(0, b.max - 1);
   case IR_OP_SREM: return between(a.min < 0 ? 1 - b.max : 0, b.max - 1);
   case IR_OP_SDIV: return between(MIN(a.min / b.min, 0), MAX(a.max / b.min, 0));
   default:
      return a.min >= 0 ? between(a.min / b.max, a.max / b.min)
                        : with_ones(low_bits(bit_length(a.ones / b.min)));
   }
}

static struct opt_range
binary_range(const struct ir_value *value, struct opt_range a, struct opt_range b)
{
   switch (value->opcode) {
   case IR_OP_ADD:
   case IR_OP_SUB:
   case IR_OP_MUL: return arithmetic_range(value, value->opcode, a, b);
   case IR_OP_SHL:
   case IR_OP_LSHR:
   case IR_OP_ASHR: return shift_range(value, a);
   case IR_OP_UDIV:
   case IR_OP_SDIV:
   case IR_OP_UREM:
   case IR_OP_SREM: return division_range(value->opcode, a, b);
   case IR_OP_AND: return with_ones(a.ones & b.ones);
   case IR_OP_OR:
   case IR_OP_XOR: return with_ones(a.ones | b.ones);
   case IR_OP_SMIN: return between(MIN(a.min, b.min), MIN(a.max, b.max));
   case IR_OP_SMAX: return between(MAX(a.min, b.min), MAX(a.max, b.max));
   case IR_OP_UMAX: return join(a, b);
   case IR_OP_UMIN:
      if (a.min < 0 && b.min < 0)
         return join(a, b);
      return between(0, MIN(a.min < 0 ? INT64_MAX : a.max, b.min < 0 ? INT64_MAX : b.max));
   default: return with_ones(UINT64_MAX);
   }
}

static struct opt_range
unary_range(const struct ir_value *value, struct opt_range a)
{
   unsigned bits = ir_type_bits(value->type);
   switch (value->opcode) {
   case IR_OP_ZEXT: return a.min >= 0 ? a : with_ones(a.ones);
   case IR_OP_SEXT:
      return (struct opt_range){a.min, a.max, sign_extend(a.ones, ir_type_bits(ir_operand(value, 0)->type))};
   case IR_OP_TRUNC: return opt_fits_signed(a, bits) ? a : with_ones(a.ones);
   case IR_OP_CLZ:
   case IR_OP_CTZ:
   case IR_OP_POPCOUNT: return between(0, bits);
   default: return with_ones(UINT64_MAX);
   }
}

/* The largest value with which a counter that is not negative passes the test in its header and reaches
 * `latch`, or INT64_MAX. */
static int64_t
tested_limit(const struct opt_ranges *ranges, const struct ir_value *phi, const struct ir_block *latch)
{
   const struct ir_block *header = phi->block, *body = header->successors[0];
   if (header->last->opcode != IR_OP_BRANCH || body->predecessors.count != 1 || !ir_dominates(body, latch))
      return INT64_MAX;

   const struct ir_value *test = ir_operand(header->last, 0);
   bool is_unsigned = test->opcode == IR_OP_ULT || test->opcode == IR_OP_ULE;
   if ((!is_unsigned && test->opcode != IR_OP_SLT && test->opcode != IR_OP_SLE) || ir_operand(test, 0) != phi)
      return INT64_MAX;
   struct opt_range bound = opt_range_of(ranges, ir_operand(test, 1));
   if (bound.max <= 0 || (is_unsigned && bound.min < 0))
      return INT64_MAX;
   return bound.max - (test->opcode == IR_OP_ULT || test->opcode == IR_OP_SLT);
}

/* The range of a phi with two edges, the first of which gives it `start`. */
static struct opt_range
counter_range(const struct opt_ranges *ranges, const struct ir_value *phi, struct opt_range start,
              uint32_t back)
{
   const struct ir_value *next = ir_operand(phi, back);
   if (ir_opcodes[next->opcode].typing != IR_TYPING_INTEGER || ir_operand(next, 0) != phi)
      return join(start, opt_range_of(ranges, next));
   if ((next->opcode == IR_OP_LSHR || next->opcode == IR_OP_ASHR || opt_is_immediate(next, IR_OP_SDIV)) &&
       start.min >= 0 && (next->opcode != IR_OP_SDIV || opt_range_of(ranges, ir_operand(next, 1)).min > 0))
      return between(0, start.max);
   if (next->opcode != IR_OP_ADD)
      return with_ones(UINT64_MAX);

   struct opt_range step = opt_range_of(ranges, ir_operand(next, 1));
   struct opt_range range = with_ones(~low_bits(trailing_zeros(start.ones | step.ones)));
   if (next->flags & IR_FLAG_NO_SIGNED_WRAP) {
      range.min = step.min >= 0 ? start.min : range.min;
      range.max = step.max <= 0 ? start.max : range.max;
   }
   int64_t limit = tested_limit(ranges, phi, phi->block->predecessors.items[back]);
   if (start.min >= 0 && step.min >= 0 && limit <= whole_range(ir_type_bits(phi->type)).max - step.max &&
       limit != INT64_MAX)
      range = (struct opt_range){start.min, MAX(start.max, limit + step.max), range.ones};
   return range;
}

static struct opt_range
phi_range(const struct opt_ranges *ranges, const struct ir_value *phi)
{
   for (uint32_t back = 0; phi->operand_count == 2 && back < 2; back++) {
      if (phi->block->predecessors.items[back]->index >= phi->block->index)
         return counter_range(ranges, phi, opt_range_of(ranges, ir_operand(phi, !back)), back);
   }
   struct opt_range range = {INT64_MAX, INT64_MIN, 0};
   ir_for_each_operand (operand, phi)
      range = join(range, opt_range_of(ranges, operand));
   return range;
}

static struct opt_range
derive_range(const struct opt_ranges *ranges, const struct ir_value *value)
{
   switch (value->opcode) {
   case IR_OP_PHI: return phi_range(ranges, value);
   case IR_OP_SELECT:
      return join(opt_range_of(ranges, ir_operand(value, 1)), opt_range_of(ranges, ir_operand(value, 2)));
   case IR_OP_INPUT:
      return between(0, value->index >= IR_INPUT_LOCAL_ID && value->index < IR_INPUT_GROUP_ID
                           ? COMPILER_MAX_GROUP_SIZE - 1
                           : INT32_MAX);
   default: break;
   }
   if (!ir_has_property(value, IR_PURE) || !value->operand_count || ir_operand(value, 0)->type == IR_VOID)
      return with_ones(UINT64_MAX);

   struct opt_range a = opt_range_of(ranges, ir_operand(value, 0));
   return value->operand_count == 1 ? unary_range(value, a)
                                    : binary_range(value, a, opt_range_of(ranges, ir_operand(value, 1)));
}

struct opt_range
opt_find_range(struct opt_ranges *ranges, const struct ir_value *value)
{
   struct opt_range range = tighten(derive_range(ranges, value), ir_type_bits(value->type));
   while (ranges->known.count <= value->id)
      array_push(ir_scratch(ranges->function), &ranges->known, (struct opt_known_range){0});
   ranges->known.items[value->id] = (struct opt_known_range){range, true};
   return range;
}
