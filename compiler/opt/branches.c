/* Tidies the graph: folds branches that need no decision, skips empty blocks, threads edges past a branch
 * whose outcome they fix, and merges straight lines. No edge skips a loop's header, so loops stay as they are
 * nested. */
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

/* Blocks keep their indices in reverse postorder during the pass. */
static bool
is_header(const struct ir_block *block)
{
   array_for_each (predecessor, &block->predecessors) {
      if (predecessor->index >= block->index)
         return true;
   }
   return false;
}

static bool
fold_branch(struct ir_block *block)
{
   if (block->last->opcode != IR_OP_BRANCH)
      return false;

   const struct ir_value *condition = ir_operand(block->last, 0);
   if (ir_is_constant(condition))
      ir_fold_branch(block, block->successors[!condition->bits]);
   else if (block->successors[0]->first->opcode == IR_OP_UNREACHABLE)
      ir_fold_branch(block, block->successors[1]);
   else if (block->successors[1]->first->opcode == IR_OP_UNREACHABLE)
      ir_fold_branch(block, block->successors[0]);
   else
      return false;
   return true;
}

/* Sends the edges into `block` straight to its successor `target`, whose predecessor `model` it is. If the
 * block branches on `phi`, this is only for the edges that decide for `target`. */
static bool
skip_block(struct ir_function *function, struct ir_block *block, struct ir_block *target, uint32_t model,
           const struct ir_value *phi)
{
   bool changed = false;
   for (uint32_t i = block->predecessors.count; i--;) {
      struct ir_block *from = block->predecessors.items[i];
      if (opt_leads_to(from, target) ||
          (phi && !ir_equals(ir_operand(phi, i), target == block->successors[0])))
         continue;
      ir_retarget(from, block, target);
      opt_copy_edge(function, from, target, model);
      ir_remove_predecessor(block, i);
      changed = true;
   }
   return changed;
}

/* Working from the target back moves each edge once, however long the chain of empty blocks. */
static bool
skip_empty_predecessors(struct ir_function *function, struct ir_block *target)
{
   bool changed = false;
   array_for_each (block, &target->predecessors) {
      if (block->first->opcode == IR_OP_JUMP && !is_header(block))
         changed |= skip_block(function, block, target, block_index, NULL);
   }
   return changed;
}

/* The phi, if the block does nothing but branch on one that has no other use: what && and || leave. */
static const struct ir_value *
lone_condition(const struct ir_block *block, const uint8_t *uses)
{
   const struct ir_value *phi = block->first;
   bool is_lone = phi->opcode == IR_OP_PHI && phi->next->opcode == IR_OP_BRANCH &&
                  ir_operand(phi->next, 0) == phi && uses[phi->id] == 1;
   return is_lone && !is_header(block) ? phi : NULL;
}

static bool
thread_edges(struct ir_function *function, struct ir_block *block, const uint8_t *uses)
{
   const struct ir_value *phi = lone_condition(block, uses);
   if (!phi)
      return false;
   bool changed = false;
   ir_for_each_successor (target, block)
      changed |= skip_block(function, block, target, ir_predecessor_index(target, block), phi);
   return changed;
}

/* A lock that is taken and released inside a loop relies on the release staying there: lanes that leave a
 * loop wait for those that still spin in it. Threading could make it part of the way out. */
static bool
may_take_lock(const struct ir_value *value)
{
   return value->opcode == IR_OP_ATOMIC &&
          (value->atomic == IR_ATOMIC_EXCHANGE || value->atomic == IR_ATOMIC_COMPARE_EXCHANGE);
}

/* The number of uses of each phi, up to two; or null if no edge is to be threaded. */
static uint8_t *
count_phi_uses(struct ir_function *function)
{
   uint8_t *uses = ir_scratch_array(function, uint8_t, function->value_count);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (may_take_lock(value))
            return NULL;
         ir_for_each_operand (operand, value)
            uses[operand->id] += operand->opcode == IR_OP_PHI && uses[operand->id] < 2;
      }
   }
   return uses;
}

static bool
merge_lines(struct ir_function *function)
{
   bool changed = false;
   ir_for_each_block (block, function) {
      while (block->last && block->last->opcode == IR_OP_JUMP &&
             block->successors[0]->predecessors.count == 1) {
         opt_absorb_successor(block);
         changed = true;
      }
   }
   return changed;
}

bool
opt_branches(struct ir_function *function)
{
   if (function->blocks.count == 1)
      return false;

   ir_analyze_dominance(function);
   const uint8_t *uses = count_phi_uses(function);
   bool redirected = false;
   array_for_each_reverse (block, &function->blocks) {
      redirected |= uses && thread_edges(function, block, uses);
      redirected |= skip_empty_predecessors(function, block);
   }
   ir_for_each_block (block, function)
      redirected |= fold_branch(block);
   if (redirected)
      ir_analyze_dominance(function);

   bool merged = merge_lines(function);
   if (merged)
      ir_analyze_dominance(function);
   return redirected || merged;
}
