/* Finds natural loops and gives them one shape, so that no pass has to handle several. */
#include "compiler/ir/graph.h"

struct loop {
   struct ir_loop base;
   struct loop *outermost; /* Toward the outermost loop found so far around this one; null at that loop. */
   uint32_t block_count, next_index;
};

static void
swap_predecessors(struct ir_block *header)
{
   struct ir_block **blocks = header->predecessors.items, *block = blocks[0];
   blocks[0] = blocks[1];
   blocks[1] = block;
   ir_for_each_phi (phi, header) {
      struct ir_value *operand = phi->operands[0];
      phi->operands[0] = phi->operands[1];
      phi->operands[1] = operand;
   }
}

/* Joins the back edges of a header, or its other edges, in one new block. */
static void
join_edges(struct ir_function *function, struct ir_block *header, bool back)
{
   bool *chosen = ir_scratch_array(function, bool, header->predecessors.count);
   for (uint32_t i = 0; i < header->predecessors.count; i++)
      chosen[i] = ir_dominates(header, header->predecessors.items[i]) == back;

   /* Enough for ir_dominates to tell the kind of the new edge. */
   ir_split_predecessors(function, header, chosen)->dominance_first = back ? header->dominance_first : 0;
}

/* Makes the preheader and the latch of a block that heads a loop. */
static void
shape_header(struct ir_function *function, struct ir_block *block)
{
   uint32_t back_edges = 0;
   bool entered_by_branch = false;
   array_for_each (predecessor, &block->predecessors) {
      if (ir_dominates(block, predecessor))
         back_edges++;
      else
         entered_by_branch |= predecessor->successors[1] != NULL;
   }
   if (back_edges == 0)
      return;

   if (entered_by_branch || block->predecessors.count - back_edges > 1)
      join_edges(function, block, false);
   if (back_edges > 1)
      join_edges(function, block, true);
   if (ir_dominates(block, block->predecessors.items[0]))
      swap_predecessors(block);
}

static struct loop *
find_outermost(struct loop *loop)
{
   while (loop->outermost) {
      if (loop->outermost->outermost)
         loop->outermost = loop->outermost->outermost;
      loop = loop->outermost;
   }
   return loop;
}

/* Walks back from the latch, stepping over the loops inside, which are already known. */
static void
collect_blocks(struct ir_function *function, struct loop *loop)
{
   ARRAY(struct ir_block *) pending = {0};
   array_push(ir_scratch(function), &pending, loop->base.latch);
   loop->base.header->loop = &loop->base;
   loop->block_count = 1;

   while (pending.count) {
      struct ir_block *block = array_pop(&pending);
      struct loop *inner = block->loop ? find_outermost((struct loop *)block->loop) : NULL;
      if (!inner) {
         block->loop = &loop->base;
         loop->block_count++;
         array_for_each (predecessor, &block->predecessors)
            array_push(ir_scratch(function), &pending, predecessor);
      } else if (inner != loop) {
         inner->base.parent = &loop->base;
         inner->outermost = loop;
         loop->block_count += inner->block_count;
         array_push(ir_scratch(function), &pending, inner->base.preheader);
      }
   }
}

/* Returns false if a latch lay in an inner loop. That edge is then split, and the analysis is out of date. */
static bool
find_loops(struct ir_function *function)
{
   ir_for_each_block (block, function)
      block->loop = NULL;

   bool shaped = true;
   array_for_each_reverse (block, &function->blocks) {
      if (block->predecessors.count != 2 || !ir_dominates(block, block->predecessors.items[1]))
         continue;

      struct ir_block *latch = block->predecessors.items[1];
      if (latch->loop) {
         latch = ir_split_edge(function, latch, block);
         shaped = false;
      }
      struct loop *loop = arena_new(ir_scratch(function), struct loop);
      loop->base =
         (struct ir_loop){.preheader = block->predecessors.items[0], .header = block, .latch = latch};
      collect_blocks(function, loop);
   }
   return shaped;
}

/* Each header reserves room for its whole loop; otherwise the order stays. */
static ir_loop_list
group_blocks(struct ir_function *function)
{
   ir_loop_list loops = {0};
   struct loop whole = {0};
   struct ir_block **sorted = ir_scratch_array(function, struct ir_block *, function->blocks.count);

   ir_for_each_block (block, function) {
      struct loop *loop = block->loop ? (struct loop *)block->loop : &whole;
      if (loop->base.header == block) {
         struct loop *parent = loop->base.parent ? (struct loop *)loop->base.parent : &whole;
         loop->next_index = parent->next_index;
         parent->next_index += loop->block_count;
         loop->base.depth = parent->base.depth + 1;
         loop->base.index = loops.count;
         array_push(ir_scratch(function), &loops, &loop->base);
      }
      block->index = loop->next_index++;
      sorted[block->index] = block;
   }

   for (uint32_t i = 0; i < function->blocks.count; i++)
      function->blocks.items[i] = sorted[i];
   return loops;
}

ir_loop_list
ir_analyze_loops(struct ir_function *function)
{
   ir_analyze_dominance(function);
   uint32_t block_count = function->blocks.count;
   for (uint32_t i = 0; i < block_count; i++)
      shape_header(function, function->blocks.items[i]);
   if (function->blocks.count > block_count)
      ir_analyze_dominance(function);

   while (!find_loops(function))
      ir_analyze_dominance(function);
   return group_blocks(function);
}
