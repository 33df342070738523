/* Unrolls loops with a constant number of iterations completely, where the result is small enough.
 *
 * The number comes from running the loop on what is constant in it, which also tells how much of each
 * iteration folds away. So any kind of counter is understood.
 */
#include "compiler/ir/evaluate.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/peel.h"

struct limits {
   uint32_t trips, size;
};

static const struct limits plain_limits = {32, 400};
static const struct limits indexing_limits = {256, 6000}; /* A private array may then leave memory. */
static const struct limits wanted_limits = {1024, 20000};

#define GROWTH_BUDGET 50000 /* For one run of the pass. */
#define MAX_HEIGHT 2        /* Levels of loops inside one that is unrolled. */

struct slot {
   uint64_t bits, next_bits;
   bool is_known, next_is_known;
};

struct unroller {
   struct ir_function *function;
   struct slot *slots; /* By id, for the values of the loop that is being run. */
   const struct ir_loop *loop;
   uint32_t size;
   bool indexes_private, is_counted;
};

static bool
read_known(const struct unroller *unroller, const struct ir_value *value, uint64_t *bits)
{
   const struct slot *slot = &unroller->slots[value->id];
   *bits = ir_is_constant(value) ? value->bits : slot->bits;
   return ir_is_constant(value) || (!opt_is_invariant(unroller->loop, value) && slot->is_known);
}

static bool
evaluate(const struct unroller *unroller, const struct ir_value *value, uint64_t *result)
{
   if ((!ir_can_evaluate(value->opcode) && value->opcode != IR_OP_SELECT) || ir_type_is_pointer(value->type))
      return false;

   uint64_t bits[3] = {0};
   if (value->opcode == IR_OP_SELECT)
      return read_known(unroller, ir_operand(value, 0), bits) &&
             read_known(unroller, ir_operand(value, bits[0] ? 1 : 2), result);

   bool is_known = true,
        is_logic = value->type == IR_BOOL && (value->opcode == IR_OP_AND || value->opcode == IR_OP_OR);
   for (uint32_t i = 0; i < value->operand_count; i++) {
      if (!read_known(unroller, ir_operand(value, i), &bits[i])) {
         is_known = false;
      } else if (is_logic && bits[i] == (value->opcode == IR_OP_OR)) {
         *result = bits[i];
         return true;
      }
   }
   if (is_known)
      *result = ir_evaluate(value->opcode, value->type, ir_operand(value, 0)->type, bits);
   return is_known;
}

static void
run_value(struct unroller *unroller, const struct ir_value *value)
{
   struct slot *slot = &unroller->slots[value->id];
   slot->is_known = evaluate(unroller, value, &slot->bits);
   if (slot->is_known || value->opcode == IR_OP_JUMP || value->opcode == IR_OP_EXTRACT)
      return;

   uint64_t offset;
   if (value->opcode != IR_OP_PTR_ADD || !read_known(unroller, ir_operand(value, 1), &offset))
      unroller->size++;
   else if (value->type == IR_PRIVATE && !ir_is_constant(ir_operand(value, 1)))
      unroller->indexes_private = true;
}

/* Returns whether the loop is sure to end at this block, if not before. */
static bool
run_block(struct unroller *unroller, const struct ir_block *block)
{
   const struct ir_loop *loop = unroller->loop;
   for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
      if (value->opcode != IR_OP_PHI || block != loop->header)
         run_value(unroller, value);
   }
   if (block->last->opcode != IR_OP_BRANCH)
      return false;

   uint64_t condition;
   bool is_known = read_known(unroller, ir_operand(block->last, 0), &condition);
   unroller->size += !is_known;
   if (block->loop != loop || !ir_dominates(block, loop->latch))
      return false;

   /* A test such as `i < 4 && found` is only known when it ends the loop. */
   unroller->is_counted |=
      opt_leaves(loop, block) &&
      (is_known || ir_opcodes[ir_operand(block->last, 0)->opcode].typing == IR_TYPING_BITS);
   return is_known && !ir_loop_contains(loop, block->successors[!condition]);
}

static void
enter_header(struct unroller *unroller, uint32_t edge)
{
   ir_for_each_phi (phi, unroller->loop->header) {
      struct slot *slot = &unroller->slots[phi->id];
      slot->next_is_known = read_known(unroller, ir_operand(phi, edge), &slot->next_bits);
   }
   ir_for_each_phi (phi, unroller->loop->header) {
      struct slot *slot = &unroller->slots[phi->id];
      *slot = (struct slot){.bits = slot->next_bits, .is_known = slot->next_is_known};
   }
}

static struct limits
limits_for(const struct unroller *unroller, bool is_innermost)
{
   if (unroller->loop->header->unroll == IR_UNROLL_WANTED)
      return wanted_limits;
   return unroller->indexes_private ? indexing_limits
          : is_innermost            ? plain_limits
                                    : (struct limits){1, UINT32_MAX};
}

/* How often the header runs at most, or 0 if that is unknown or past the limits. */
static uint32_t
count_trips(struct unroller *unroller, bool is_innermost)
{
   const struct ir_loop *loop = unroller->loop;
   for (uint32_t trips = 1;; trips++) {
      enter_header(unroller, trips > 1);
      unroller->is_counted = false;
      for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
         if (run_block(unroller, unroller->function->blocks.items[i]))
            return trips;
      }
      struct limits limits = limits_for(unroller, is_innermost);
      if (!unroller->is_counted || trips > limits.trips || (trips > 1 && unroller->size > limits.size))
         return 0;
   }
}

struct plan {
   uint32_t trips, height;
   bool has_unrolled_inner;
};

bool
opt_unroll(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function);
   if (!loops.count)
      return false;

   struct slot *slots = ir_scratch_array(function, struct slot, function->value_count);
   struct plan *plans = ir_scratch_array(function, struct plan, loops.count);
   uint32_t budget = GROWTH_BUDGET;
   bool changed = false;
   array_for_each_reverse (loop, &loops) {
      struct plan *plan = &plans[loop->index];
      struct unroller unroller = {.function = function, .slots = slots, .loop = loop};
      if (!plan->has_unrolled_inner && plan->height <= MAX_HEIGHT &&
          loop->header->unroll != IR_UNROLL_NEVER && budget)
         plan->trips = count_trips(&unroller, plan->height == 0);
      if (plan->trips)
         budget -= MIN(budget, unroller.size);
      changed |= plan->trips;
      if (loop->parent) {
         struct plan *outer = &plans[loop->parent->index];
         outer->height = MAX(outer->height, plan->height + 1);
         outer->has_unrolled_inner |= plan->trips || plan->has_unrolled_inner;
      }
   }
   if (!changed)
      return false;

   struct opt_peeler peeler = opt_peeler_create(function);
   array_for_each (loop, &loops) {
      struct ir_block *entering = loop->preheader;
      for (uint32_t trip = 0; entering && trip < plans[loop->index].trips; trip++)
         entering = opt_peel(&peeler, entering, loop->header, loop->latch);
   }
   opt_peeler_finish(&peeler);
   return true;
}
