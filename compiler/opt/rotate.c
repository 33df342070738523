/* Moves a loop's test from the top to the bottom, with a copy of it in front as a guard.
 *
 * The body then runs whenever the loop is entered, so its loads can be hoisted; and a device that runs lanes
 * under a mask no longer goes through it one last time with none of them.
 */
#include "compiler/opt/passes.h"
#include "compiler/opt/peel.h"

#define MAX_HEADER_SIZE 24

static bool
leaves(const struct ir_loop *loop, const struct ir_block *block)
{
   return block->successors[1] &&
          !(ir_loop_contains(loop, block->successors[0]) && ir_loop_contains(loop, block->successors[1]));
}

static bool
should_rotate(const struct ir_loop *loop)
{
   if (!leaves(loop, loop->header) || leaves(loop, loop->latch))
      return false;

   unsigned size = 0;
   ir_for_each_value (value, loop->header) {
      size += value->opcode != IR_OP_PHI;
      if (size > MAX_HEADER_SIZE || ir_has_property(value, IR_WRITES | IR_CONVERGENT))
         return false;
   }
   return true;
}

bool
opt_rotate(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function), chosen = {0};
   array_for_each (loop, &loops) {
      if (should_rotate(loop))
         array_push(ir_scratch(function), &chosen, loop);
   }
   if (!chosen.count)
      return false;

   struct opt_peeler peeler = opt_peeler_create(function);
   array_for_each (loop, &chosen) {
      struct ir_block *header = loop->header;
      header->successors[!ir_loop_contains(loop, header->successors[0])]->unroll = header->unroll;
      header->unroll = IR_UNROLL_DEFAULT;
      opt_peel(&peeler, loop->preheader, header, header);
   }
   opt_peeler_finish(&peeler);
   return true;
}
