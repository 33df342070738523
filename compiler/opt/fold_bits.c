/* Rules for shifts, logic and changes of width. They also undo the packing and unpacking that punned types
 * leave.
 */
#include "compiler/opt/rules.h"

#define MAX_FIELD_STEPS 24

static uint64_t
ones_of(const struct opt_match *match, const struct ir_value *value)
{
   return opt_range_of(match->ranges, value).ones;
}

/* A shift by a constant of a shift or product by a constant. */
static struct ir_value *
join_shifts(const struct opt_match *match, unsigned count)
{
   enum ir_opcode opcode = match->value->opcode;
   struct ir_value *inner = match->a;
   if (opcode == IR_OP_SHL && opt_is_immediate(inner, IR_OP_MUL))
      return ir_immediate(match->builder, IR_OP_MUL, ir_operand(inner, 0), opt_immediate(inner) << count);
   if (!opt_is_immediate(inner, IR_OP_SHL) && !opt_is_immediate(inner, IR_OP_LSHR) &&
       !opt_is_immediate(inner, IR_OP_ASHR))
      return NULL;

   struct ir_value *source = ir_operand(inner, 0);
   unsigned bits = ir_type_bits(source->type), first = opt_shift_count(inner);
   if (inner->opcode == opcode) {
      if (first + count >= bits && opcode != IR_OP_ASHR)
         return opt_constant_like(match, 0);
      match->value->flags &= inner->flags;
      return opt_rewrite(match, opcode, source, opt_constant_like(match, MIN(first + count, bits - 1)));
   }
   if (first == count && opcode == IR_OP_SHL)
      return ir_immediate(match->builder, IR_OP_AND, source, ~low_bits(count));
   if (first >= count && opcode == IR_OP_LSHR && inner->opcode == IR_OP_SHL &&
       ones_of(match, source) <= low_bits(bits - first))
      return ir_immediate(match->builder, IR_OP_SHL, source, first - count);
   return NULL;
}

struct ir_value *
opt_fold_shift(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   unsigned mask = ir_type_bits(match->value->type) - 1;
   if (opt_is_immediate(match->b, IR_OP_AND) && (opt_immediate(match->b) & mask) == mask)
      return opt_rewrite(match, opcode, match->a, ir_operand(match->b, 0));
   if (opcode == IR_OP_ASHR && opt_is_nonnegative(match, match->a))
      return opt_rewrite(match, IR_OP_LSHR, match->a, match->b);

   if (opcode == IR_OP_LSHR && match->a->opcode == IR_OP_PTR_TO_INT && ir_equals(match->b, IR_TAG_SHIFT))
      return opt_fold_tag(match);

   if (ir_is_constant(match->b)) {
      unsigned count = match->b->bits & mask;
      if (count == 0 || count != match->b->bits)
         return ir_immediate(match->builder, opcode, match->a, count);
      struct ir_value *joined = join_shifts(match, count);
      if (joined)
         return joined;
   }
   return opcode != IR_OP_SHL && ones_of(match, match->b) < 32 ? opt_fold_to_32_bits(match) : NULL;
}

/* Some bits of a value, from bit `low` up. */
struct field {
   struct ir_value *source;
   unsigned low;
   bool was_packed; /* The way here led through an `or`. */
};

/* Moves a field of `width` bits to the operand that they all come from, if there is one. */
static bool
step_down(const struct opt_match *match, struct field *field, unsigned width)
{
   struct ir_value *value = field->source;
   uint64_t mask = low_bits(width) << field->low;
   unsigned operand = 0;
   if (value->opcode == IR_OP_ZEXT || value->opcode == IR_OP_SEXT || value->opcode == IR_OP_TRUNC) {
      if (field->low + width > ir_type_bits(ir_operand(value, 0)->type))
         return false;
   } else if (opt_is_immediate(value, IR_OP_LSHR) || opt_is_immediate(value, IR_OP_ASHR)) {
      if (field->low + width + opt_shift_count(value) > ir_type_bits(value->type))
         return false;
      field->low += opt_shift_count(value);
   } else if (opt_is_immediate(value, IR_OP_SHL) && field->low >= opt_shift_count(value)) {
      field->low -= opt_shift_count(value);
   } else if (value->opcode == IR_OP_OR) {
      operand = !(ones_of(match, ir_operand(value, 0)) & mask);
      if (ones_of(match, ir_operand(value, !operand)) & mask)
         return false;
      field->was_packed = true;
   } else if (!opt_is_immediate(value, IR_OP_AND) || ~opt_immediate(value) & mask) {
      return false;
   }
   field->source = ir_operand(value, operand);
   return true;
}

static struct field
trace_field(const struct opt_match *match, unsigned low, unsigned width)
{
   struct field field = {match->value, low, false};
   for (unsigned steps = 0; steps < MAX_FIELD_STEPS && step_down(match, &field, width);)
      steps++;
   return field;
}

static struct ir_value *
read_field(const struct opt_match *match, struct field field)
{
   struct ir_value *shifted = ir_immediate(match->builder, IR_OP_LSHR, field.source, field.low);
   return ir_resize(match->builder, match->value->type, shifted, false);
}

/* An `or` that puts the bytes of one value together again. */
static struct ir_value *
reassemble(const struct opt_match *match)
{
   unsigned bits = ir_type_bits(match->value->type);
   if (bits < 16 || ones_of(match, match->a) & ones_of(match, match->b))
      return NULL;

   struct field first = trace_field(match, 0, 8);
   for (unsigned low = 8; low < bits; low += 8) {
      struct field next = trace_field(match, low, 8);
      if (next.source != first.source || next.low != first.low + low)
         return NULL;
   }
   return first.was_packed ? read_field(match, first) : NULL;
}

/* (x op c) op d */
static struct ir_value *
join_constants(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   if (!ir_is_constant(match->b) || !opt_is_immediate(match->a, opcode))
      return NULL;
   struct ir_value *constant = ir_binary(match->builder, opcode, ir_operand(match->a, 1), match->b);
   return opt_rewrite(match, opcode, ir_operand(match->a, 0), constant);
}

/* C has no logic on bools, so `a & b` of two conditions arrives as that of two selects of 1 and 0. */
static struct ir_value *
join_conditions(const struct opt_match *match)
{
   const struct ir_value *a = match->a, *b = match->b;
   if (a->opcode != IR_OP_SELECT || b->opcode != IR_OP_SELECT || ir_operand(a, 1) != ir_operand(b, 1) ||
       !ir_equals(ir_operand(a, 2), 0) || !ir_equals(ir_operand(b, 2), 0))
      return join_constants(match);
   struct ir_value *condition =
      ir_binary(match->builder, match->value->opcode, ir_operand(a, 0), ir_operand(b, 0));
   return ir_select(match->builder, condition, ir_operand(a, 1), ir_operand(a, 2));
}

struct ir_value *
opt_fold_and(const struct opt_match *match)
{
   if (match->a == match->b || (ir_is_constant(match->b) && !(ones_of(match, match->a) & ~match->b->bits)))
      return match->a;
   return join_conditions(match);
}

struct ir_value *
opt_fold_or(const struct opt_match *match)
{
   if (match->a == match->b || ir_equals(match->b, 0))
      return match->a;
   if (ir_is_constant(match->b) && !(ones_of(match, match->a) & ~match->b->bits))
      return match->b;
   struct ir_value *whole = reassemble(match);
   return whole ? whole : join_conditions(match);
}

/* The opposite of each comparison that has one; those that do not commute also swap their operands. */
static const enum ir_opcode opposites[IR_OPCODE_COUNT] = {
   [IR_OP_EQ] = IR_OP_NE,   [IR_OP_NE] = IR_OP_EQ,   [IR_OP_ULT] = IR_OP_ULE, [IR_OP_ULE] = IR_OP_ULT,
   [IR_OP_SLT] = IR_OP_SLE, [IR_OP_SLE] = IR_OP_SLT, [IR_OP_FEQ] = IR_OP_FNE, [IR_OP_FNE] = IR_OP_FEQ,
};

struct ir_value *
opt_fold_xor(const struct opt_match *match)
{
   struct ir_value *a = match->a;
   if (a == match->b)
      return opt_constant_like(match, 0);
   if (ir_equals(match->b, 0))
      return a;
   if (opt_negated(match->value) && opposites[a->opcode]) {
      bool swaps = !ir_has_property(a, IR_COMMUTATIVE);
      return opt_rewrite(match, opposites[a->opcode], ir_operand(a, swaps), ir_operand(a, !swaps));
   }
   return join_conditions(match);
}

struct ir_value *
opt_fold_extension(const struct opt_match *match)
{
   enum ir_opcode opcode = match->value->opcode;
   struct ir_value *a = match->a;
   if (opcode == IR_OP_SEXT && opt_is_nonnegative(match, a))
      return opt_rewrite(match, IR_OP_ZEXT, a, NULL);
   if (a->opcode == opcode)
      return opt_rewrite(match, opcode, ir_operand(a, 0), NULL);

   /* A mask in 64 bits would keep the source from being narrowed. */
   if (opcode == IR_OP_ZEXT && a->opcode == IR_OP_TRUNC && match->value->type == IR_I32 &&
       ir_operand(a, 0)->type == IR_I32)
      return ir_immediate(match->builder, IR_OP_AND, ir_operand(a, 0), low_bits(ir_type_bits(a->type)));
   return NULL;
}

struct ir_value *
opt_fold_trunc(const struct opt_match *match)
{
   const struct ir_value *a = match->a;
   if (a->opcode == IR_OP_ZEXT || a->opcode == IR_OP_SEXT || a->opcode == IR_OP_TRUNC)
      return ir_resize(match->builder, match->value->type, ir_operand(a, 0), a->opcode == IR_OP_SEXT);

   struct field field = trace_field(match, 0, ir_type_bits(match->value->type));
   return field.was_packed || (field.low == 0 && field.source != a) ? read_field(match, field) : NULL;
}
