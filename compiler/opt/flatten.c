/* Runs small pure arms of a branch unconditionally: diamonds become selects, and short-circuit conditions
 * become `and` and `or`. A GPU runs both sides of a divergent branch anyway, and pays for the branch besides.
 */
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

#define MAX_ARM_COST 16

/* Rough costs in simple instructions, less one. */
static const uint8_t extra_costs[IR_OPCODE_COUNT] = {
   [IR_OP_UDIV] = 10,      [IR_OP_SDIV] = 10,       [IR_OP_UREM] = 10,       [IR_OP_SREM] = 10,
   [IR_OP_FDIV] = 3,       [IR_OP_SQRT] = 3,        [IR_OP_RSQRT] = 3,       [IR_OP_NATIVE_SIN] = 7,
   [IR_OP_NATIVE_COS] = 7, [IR_OP_NATIVE_EXP2] = 7, [IR_OP_NATIVE_LOG2] = 7,
};

/* Whether the block has one predecessor, and its values are few and may run whether it is reached or not. */
static bool
is_cheap_arm(const struct ir_block *block)
{
   if (block->predecessors.count != 1 || !block->successors[0])
      return false;
   unsigned cost = 0;
   for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
      cost += 1 + extra_costs[value->opcode];
      if (cost > MAX_ARM_COST || !opt_is_movable(value))
         return false;
   }
   return true;
}

static void
speculate(struct ir_block *arm, struct ir_block *block)
{
   while (arm->first != arm->last)
      opt_move_to(arm->first, block);
}

/* Makes the builder's own edge to `join` carry what the edge through its successor `side` does, too. */
static void
merge_edges(struct ir_builder *builder, struct ir_block *join, struct ir_value *condition, unsigned side)
{
   struct ir_block *block = builder->block;
   uint32_t direct = ir_predecessor_index(join, block);
   uint32_t through = ir_predecessor_index(join, block->successors[side]);
   ir_for_each_phi (phi, join) {
      struct ir_value *by_side[2];
      by_side[side] = ir_operand(phi, through);
      by_side[!side] = ir_operand(phi, direct);
      if (by_side[0] != by_side[1])
         phi->operands[direct] = ir_select(builder, condition, by_side[0], by_side[1]);
   }
}

/* Successor `side` of the block is a cheap arm, one of whose edges leads to the other successor. */
static void
absorb_arm(struct ir_function *function, struct ir_block *block, unsigned side)
{
   struct ir_block *arm = block->successors[side], *join = block->successors[!side];
   struct ir_value *condition = ir_operand(block->last, 0);
   struct ir_builder builder = ir_builder_before(function, block->last);
   speculate(arm, block);
   merge_edges(&builder, join, condition, side);

   if (arm->last->opcode == IR_OP_JUMP) {
      ir_fold_branch(block, join);
   } else {
      struct ir_value *second = ir_operand(arm->last, 0);
      struct ir_block *other = arm->successors[arm->successors[0] == join];
      if (arm->successors[side] != other)
         second = ir_not(&builder, second);
      block->last->operands[0] = ir_binary(&builder, side == 0 ? IR_OP_AND : IR_OP_OR, condition, second);
      block->successors[side] = other;
      opt_copy_edge(function, block, other, ir_predecessor_index(other, arm));
      arm->predecessors.count = 0;
   }
   ir_remove_terminator(arm);
}

/* Turns a diamond into a triangle: successor `side` is a cheap arm that only jumps on. */
static void
bypass_arm(struct ir_block *block, unsigned side)
{
   struct ir_block *arm = block->successors[side], *join = arm->successors[0];
   speculate(arm, block);
   join->predecessors.items[ir_predecessor_index(join, arm)] = block;
   block->successors[side] = join;
   arm->predecessors.count = 0;
   arm->successors[0] = NULL;
}

static bool
flatten_branch(struct ir_function *function, struct ir_block *block)
{
   if (block->last->opcode != IR_OP_BRANCH)
      return false;

   for (unsigned side = 0; side < 2; side++) {
      struct ir_block *arm = block->successors[side], *other = block->successors[!side];
      if (!is_cheap_arm(arm))
         continue;
      if (!opt_leads_to(arm, other)) {
         if (other->last->opcode != IR_OP_JUMP || !opt_leads_to(arm, other->successors[0]) ||
             !is_cheap_arm(other))
            continue;
         bypass_arm(block, !side);
      }
      absorb_arm(function, block, side);
      return true;
   }
   return false;
}

/* Merging what follows lets an enclosing branch see one arm. Only a short block is worth the move. */
static void
absorb_short_successor(struct ir_block *block)
{
   if (block->last->opcode != IR_OP_JUMP || block->successors[0]->predecessors.count != 1)
      return;
   unsigned length = 0;
   ir_for_each_value (value, block->successors[0]) {
      if (++length > MAX_ARM_COST)
         return;
   }
   opt_absorb_successor(block);
}

bool
opt_flatten(struct ir_function *function)
{
   ir_analyze_dominance(function);
   bool changed = false;
   array_for_each_reverse (block, &function->blocks) {
      while (flatten_branch(function, block)) {
         absorb_short_successor(block);
         changed = true;
      }
   }
   if (changed)
      ir_analyze_dominance(function);
   return changed;
}
