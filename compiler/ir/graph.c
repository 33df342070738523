/* Edits of the control-flow graph that keep edges and phis in step. */
#include "compiler/ir/graph.h"

#include "compiler/ir/builder.h"

uint32_t
ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor)
{
   uint32_t index = block->predecessors.count - 1;
   while (block->predecessors.items[index] != predecessor) {
      assert(index > 0);
      index--;
   }
   return index;
}

void
ir_remove_predecessor(struct ir_block *block, uint32_t index)
{
   struct ir_block *last = array_pop(&block->predecessors);
   block->predecessors.items[index] = last;
   ir_for_each_phi (phi, block)
      phi->operands[index] = phi->operands[--phi->operand_count];
}

void
ir_remove_terminator(struct ir_block *block)
{
   ir_for_each_successor (successor, block)
      ir_remove_predecessor(successor, ir_predecessor_index(successor, block));
   block->successors[0] = block->successors[1] = NULL;
   ir_remove(block->last);
}

void
ir_fold_branch(struct ir_block *block, struct ir_block *kept)
{
   struct ir_block *dropped = block->successors[block->successors[0] == kept];
   ir_remove_predecessor(dropped, ir_predecessor_index(dropped, block));
   block->successors[0] = kept;
   block->successors[1] = NULL;
   block->last->opcode = IR_OP_JUMP;
   block->last->operand_count = 0;
}

void
ir_retarget(struct ir_block *block, const struct ir_block *old, struct ir_block *target)
{
   block->successors[block->successors[0] != old] = target;
}

struct ir_block *
ir_split_block(struct ir_function *function, struct ir_value *first)
{
   struct ir_block *head = first->block, *tail = ir_block_create(function);
   for (struct ir_value *value = first, *next; value; value = next) {
      next = value->next;
      ir_remove(value);
      ir_insert(tail, NULL, value);
   }

   ir_for_each_successor (successor, head)
      successor->predecessors.items[ir_predecessor_index(successor, head)] = tail;
   for (unsigned i = 0; i < 2; i++) {
      tail->successors[i] = head->successors[i];
      head->successors[i] = NULL;
   }
   return tail;
}

/* What the chosen edges give to `phi`, as a value in the block that joins them. */
static struct ir_value *
join_operands(struct ir_function *function, struct ir_block *join, const struct ir_value *phi,
              const bool *chosen)
{
   struct ir_value *joined = ir_phi(function, join, phi->type);
   bool all_same = true;
   for (uint32_t i = 0; i < phi->operand_count; i++) {
      if (chosen[i]) {
         ir_add_operand(function, joined, ir_operand(phi, i));
         all_same &= ir_operand(phi, i) == ir_operand(joined, 0);
      }
   }
   if (all_same)
      ir_replace(joined, ir_operand(joined, 0));
   return ir_resolve(joined);
}

struct ir_block *
ir_split_predecessors(struct ir_function *function, struct ir_block *block, const bool *chosen)
{
   uint32_t count = block->predecessors.count;
   struct ir_block *join = ir_block_create(function);
   for (uint32_t i = 0; i < count; i++) {
      if (chosen[i]) {
         ir_retarget(block->predecessors.items[i], block, join);
         array_push(ir_arena(function), &join->predecessors, block->predecessors.items[i]);
      }
   }

   ir_for_each_phi (phi, block)
      ir_add_operand(function, phi, join_operands(function, join, phi, chosen));
   struct ir_builder builder = ir_builder_at_end(function, join);
   ir_jump(&builder, block);

   for (uint32_t i = count; i-- > 0;) {
      if (chosen[i])
         ir_remove_predecessor(block, i);
   }
   return join;
}

struct ir_block *
ir_split_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to)
{
   struct ir_block *middle = ir_block_create(function);
   ir_insert(middle, NULL, ir_value_create(function, IR_OP_JUMP, IR_VOID, 0));
   middle->successors[0] = to;
   array_push(ir_arena(function), &middle->predecessors, from);

   to->predecessors.items[ir_predecessor_index(to, from)] = middle;
   ir_retarget(from, to, middle);
   return middle;
}
