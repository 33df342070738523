/* Computes in 32 bits the 64-bit arithmetic of which only 32 bits are used, as with most indices.
 *
 * A window is 32 bits of a value, from bit `low` up. A window of a sum is the sum of the operands' windows if
 * no carry comes from below, so the scaling of a byte offset cancels against the shift that turns it into an
 * index.
 */
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

#define MAX_SWEEPS 8

struct window {
   struct ir_value *wide, *narrow;
   unsigned low;
   struct window *next; /* Of the same value. */
};

struct facts {
   uint8_t span;   /* How many bits, from the top, may be set. */
   bool is_needed; /* In all 64 bits. */
   struct window *windows;
};

struct narrower {
   struct ir_function *function;
   struct facts *facts;   /* By id. */
   opt_value_list values; /* Those of 64 bits, in order. */
   ARRAY(struct window *) unfinished;
};

static unsigned
zeros_of(const struct narrower *narrower, const struct ir_value *value)
{
   if (ir_is_constant(value))
      return trailing_zeros(value->bits);
   if (value->opcode == IR_OP_UNDEFINED)
      return 64;
   return value->block ? 64 - narrower->facts[value->id].span : 0;
}

static unsigned
derive_zeros(const struct narrower *narrower, const struct ir_value *value)
{
   unsigned zeros = 64;
   switch (value->opcode) {
   case IR_OP_MUL: return zeros_of(narrower, ir_operand(value, 0)) + zeros_of(narrower, ir_operand(value, 1));
   case IR_OP_AND:
      return MAX(zeros_of(narrower, ir_operand(value, 0)), zeros_of(narrower, ir_operand(value, 1)));
   case IR_OP_SHL:
      return zeros_of(narrower, ir_operand(value, 0)) +
             (opt_is_immediate(value, IR_OP_SHL) ? opt_shift_count(value) : 0);
   case IR_OP_ADD:
   case IR_OP_SUB:
   case IR_OP_OR:
   case IR_OP_XOR:
   case IR_OP_SELECT:
   case IR_OP_PHI:
      for (uint32_t i = value->opcode == IR_OP_SELECT; i < value->operand_count; i++)
         zeros = MIN(zeros, zeros_of(narrower, ir_operand(value, i)));
      return zeros;
   default: return 0;
   }
}

/* Starts from all zeros and backs off until that is consistent, which sees through cycles of phis. */
static void
find_zeros(struct narrower *narrower)
{
   for (unsigned sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      bool changed = false;
      array_for_each (value, &narrower->values) {
         unsigned span = 64 - MIN(derive_zeros(narrower, value), 64);
         changed |= span != narrower->facts[value->id].span;
         narrower->facts[value->id].span = span;
      }
      if (!changed)
         return;
   }
   array_for_each (value, &narrower->values)
      narrower->facts[value->id].span = 64;
}

/* Whether it only drops low bits that are zero. */
static bool
is_exact_shift(const struct narrower *narrower, const struct ir_value *value)
{
   return (opt_is_immediate(value, IR_OP_LSHR) || opt_is_immediate(value, IR_OP_ASHR)) &&
          opt_shift_count(value) <= MIN(zeros_of(narrower, ir_operand(value, 0)), 16);
}

static bool
has_narrow_form(const struct narrower *narrower, const struct ir_value *value)
{
   switch (value->opcode) {
   case IR_OP_ADD:
   case IR_OP_SUB:
   case IR_OP_MUL:
   case IR_OP_AND:
   case IR_OP_OR:
   case IR_OP_XOR:
   case IR_OP_SELECT:
   case IR_OP_PHI: return value->type == IR_I64;
   default:
      return value->type == IR_I64 && (opt_is_immediate(value, IR_OP_SHL) || is_exact_shift(narrower, value));
   }
}

static void
need_operands(struct narrower *narrower, const struct ir_value *value, opt_value_list *pending)
{
   ir_for_each_operand (operand, value) {
      if (has_narrow_form(narrower, operand) && !narrower->facts[operand->id].is_needed) {
         narrower->facts[operand->id].is_needed = true;
         array_push(ir_scratch(narrower->function), pending, operand);
      }
   }
}

/* Marks what stays in 64 bits whatever happens, and returns the truncations. */
static opt_value_list
find_needed(struct narrower *narrower)
{
   opt_value_list truncations = {0}, pending = {0};
   ir_for_each_block (block, narrower->function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_TRUNC && ir_operand(value, 0)->type == IR_I64)
            array_push(ir_scratch(narrower->function), &truncations, value);
         else if (!has_narrow_form(narrower, value))
            need_operands(narrower, value, &pending);
      }
   }
   while (pending.count)
      need_operands(narrower, array_pop(&pending), &pending);
   return truncations;
}

/* Repeating a needed value in 32 bits only pays if it saves a shift. */
static bool
should_rebuild(const struct narrower *narrower, const struct ir_value *value, unsigned low)
{
   return has_narrow_form(narrower, value) && low <= zeros_of(narrower, value) &&
          (low > 0 || !narrower->facts[value->id].is_needed);
}

/* Where values that use this one can first be built. */
static struct ir_builder
builder_after(struct ir_function *function, const struct ir_value *value)
{
   struct ir_value *next = value->block ? value->next : function->blocks.items[0]->first;
   while (next->opcode == IR_OP_PHI)
      next = next->next;
   return ir_builder_before(function, next);
}

static struct ir_value *
cut_window(struct ir_function *function, struct ir_value *value, unsigned low)
{
   if (value->opcode == IR_OP_UNDEFINED)
      return ir_constant(function, IR_I32, 0);
   struct ir_builder builder = builder_after(function, value);
   return ir_resize(&builder, IR_I32, ir_immediate(&builder, IR_OP_LSHR, value, low), false);
}

/* Shifts only move the window, as long as it stays inside the value. */
static void
skip_shifts(const struct narrower *narrower, struct ir_value **value, unsigned *low)
{
   while (should_rebuild(narrower, *value, *low)) {
      if ((*value)->opcode == IR_OP_SHL && opt_shift_count(*value) <= *low)
         *low -= opt_shift_count(*value);
      else if (is_exact_shift(narrower, *value))
         *low += opt_shift_count(*value);
      else
         return;
      *value = ir_operand(*value, 0);
   }
}

/* A rebuilt window gets its operands later, so that cycles and long chains need no recursion. */
static struct ir_value *
window_of(struct narrower *narrower, struct ir_value *value, unsigned low)
{
   skip_shifts(narrower, &value, &low);
   struct facts *facts = &narrower->facts[value->id];
   for (const struct window *window = facts->windows; window; window = window->next) {
      if (window->low == low)
         return window->narrow;
   }

   struct window *window = arena_new(ir_scratch(narrower->function), struct window);
   *window = (struct window){.wide = value, .low = low, .next = facts->windows};
   facts->windows = window;
   if (!should_rebuild(narrower, value, low))
      return window->narrow = cut_window(narrower->function, value, low);

   window->narrow = ir_value_create(narrower->function, value->opcode, IR_I32, value->operand_count);
   ir_insert(value->block, value, window->narrow);
   array_push(ir_scratch(narrower->function), &narrower->unfinished, window);
   return window->narrow;
}

static void
finish_window(struct narrower *narrower, const struct window *window)
{
   const struct ir_value *wide = window->wide;
   struct ir_value *narrow = window->narrow;
   if (wide->opcode == IR_OP_SHL) {
      unsigned count = opt_shift_count(wide) - window->low;
      narrow->opcode = IR_OP_MUL;
      narrow->operands[0] = window_of(narrower, ir_operand(wide, 0), 0);
      narrow->operands[1] = ir_constant(narrower->function, IR_I32, UINT64_C(1) << count);
   } else if (wide->opcode == IR_OP_MUL) {
      unsigned low = MIN(window->low, zeros_of(narrower, ir_operand(wide, 1)));
      narrow->operands[0] = window_of(narrower, ir_operand(wide, 0), window->low - low);
      narrow->operands[1] = window_of(narrower, ir_operand(wide, 1), low);
   } else {
      for (uint32_t i = 0; i < wide->operand_count; i++) {
         struct ir_value *operand = ir_operand(wide, i);
         narrow->operands[i] = operand->type == IR_BOOL ? operand : window_of(narrower, operand, window->low);
      }
   }
}

bool
opt_narrow(struct ir_function *function)
{
   ir_analyze_dominance(function);
   struct narrower narrower = {function, ir_scratch_array(function, struct facts, function->value_count)};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->type == IR_I64)
            array_push(ir_scratch(function), &narrower.values, value);
      }
   }
   find_zeros(&narrower);
   opt_value_list truncations = find_needed(&narrower);

   bool changed = false;
   array_for_each (truncation, &truncations) {
      if (!should_rebuild(&narrower, ir_operand(truncation, 0), 0))
         continue;
      struct ir_builder builder = ir_builder_before(function, truncation);
      struct ir_value *narrow = window_of(&narrower, ir_operand(truncation, 0), 0);
      ir_replace(truncation, ir_resize(&builder, truncation->type, narrow, false));
      changed = true;
   }
   while (narrower.unfinished.count)
      finish_window(&narrower, array_pop(&narrower.unfinished));
   return changed;
}
