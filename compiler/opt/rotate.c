/* Moves a loop's test from the top to the bottom, with a copy of it in front as a guard.
 *
 * The body then runs whenever the loop is entered, so its accesses to a fixed place can be hoisted or
 * carried. Most other loops run no faster for it, and stay as they are.
 */
#include "compiler/opt/rotate.h"

#include "compiler/opt/passes.h"
#include "compiler/opt/peel.h"

#define MAX_HEADER_SIZE 24

static struct ir_block *
body_of(const struct ir_loop *loop)
{
   return loop->header->successors[!ir_loop_contains(loop, loop->header->successors[0])];
}

static bool
can_rotate(const struct ir_loop *loop)
{
   if (!opt_leaves(loop, loop->header) || opt_leaves(loop, loop->latch))
      return false;

   unsigned size = 0;
   ir_for_each_value (value, loop->header) {
      size += value->opcode != IR_OP_PHI;
      if (size > MAX_HEADER_SIZE || ir_has_property(value, IR_WRITES | IR_CONVERGENT))
         return false;
   }
   return true;
}

void
opt_rotate_loops(struct ir_function *function, const ir_loop_list *loops)
{
   struct opt_peeler peeler = opt_peeler_create(function);
   ir_loop_list rotated = {0};
   array_for_each (loop, loops) {
      if (can_rotate(loop)) {
         body_of(loop)->unroll = loop->header->unroll;
         loop->header->unroll = IR_UNROLL_DEFAULT;
         array_push(ir_scratch(function), &rotated, loop);
      }
   }
   array_for_each (loop, &rotated)
      opt_peel(&peeler, loop->preheader, loop->header, loop->header);
   opt_peeler_finish(&peeler);
}

static bool
has_fixed_access(const struct ir_loop *loop)
{
   ir_for_each_value (value, body_of(loop)) {
      if ((value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE) && !opt_is_volatile(value) &&
          opt_is_invariant(loop, ir_operand(value, 0)))
         return true;
   }
   return false;
}

bool
opt_rotate(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function), chosen = {0};
   array_for_each (loop, &loops) {
      if (can_rotate(loop) && has_fixed_access(loop))
         array_push(ir_scratch(function), &chosen, loop);
   }
   if (chosen.count)
      opt_rotate_loops(function, &chosen);
   return chosen.count;
}
