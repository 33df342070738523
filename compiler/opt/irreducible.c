/* Gives every cycle with several entries a single one, without copying code.
 *
 * All edges to the entries go to a new header instead. A phi there says which entry was meant, and a tree of
 * branches leads on to it. A block that dominates one entry dominates them all, so values keep dominating
 * their uses. The cycles are the strongly connected components of the graph, and again of each without its
 * entries.
 */
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

struct search {
   struct ir_function *function;
   uint32_t block_count; /* Newer blocks are in no region. */
   uint32_t *marks;      /* Each stage of a search moves its blocks from one mark to a new one. */
   uint32_t last_mark;
   ARRAY(opt_block_list) regions;
};

static bool
has_mark(const struct search *search, const struct ir_block *block, uint32_t mark)
{
   return block->index < search->block_count && search->marks[block->index] == mark;
}

/* Moves a block with mark `from` to the newest mark and to the end of the list. */
static bool
claim(struct search *search, struct ir_block *block, uint32_t from, opt_block_list *list)
{
   if (!block || !has_mark(search, block, from))
      return false;
   search->marks[block->index] = search->last_mark;
   array_push(ir_scratch(search->function), list, block);
   return true;
}

static opt_block_list
find_postorder(struct search *search, const opt_block_list *region)
{
   uint32_t unseen = ++search->last_mark;
   array_for_each (block, region)
      search->marks[block->index] = unseen;

   search->last_mark++;
   opt_block_list postorder = {0}, path = {0};
   array_for_each (root, region) {
      claim(search, root, unseen, &path);
      while (path.count) {
         struct ir_block *const *successors = array_last(&path)->successors;
         if (!claim(search, successors[0], unseen, &path) && !claim(search, successors[1], unseen, &path))
            array_push(ir_scratch(search->function), &postorder, array_pop(&path));
      }
   }
   return postorder;
}

/* Moves the edges and phis of one entry to the header. The selector has room for the edges of all entries. */
static void
move_entry(struct ir_function *function, struct ir_block *entry, uint32_t number, struct ir_value *selector)
{
   struct ir_block *header = selector->block;
   ir_for_each_phi (phi, entry) {
      struct ir_value *merged = ir_value_create(function, IR_OP_PHI, phi->type, selector->operand_count);
      for (uint32_t i = 0; i < merged->operand_count; i++)
         merged->operands[i] = ir_undefined(function, phi->type);
      for (uint32_t i = 0; i < phi->operand_count; i++)
         merged->operands[header->predecessors.count + i] = ir_operand(phi, i);
      ir_insert(header, selector, merged);
      ir_replace(phi, merged);
   }

   array_for_each (predecessor, &entry->predecessors) {
      struct ir_block *from =
         opt_leads_to(predecessor, header) ? ir_split_edge(function, predecessor, entry) : predecessor;
      ir_retarget(from, entry, header);
      selector->operands[header->predecessors.count] = ir_constant(function, IR_I32, number);
      array_push(ir_arena(function), &header->predecessors, from);
   }
   entry->predecessors.count = 0;
}

static void
build_tree(struct ir_function *function, struct ir_value *selector, const opt_block_list *entries)
{
   struct span {
      struct ir_block *block;
      uint32_t first, end;
   };
   ARRAY(struct span) spans = {0};
   array_push(ir_scratch(function), &spans, (struct span){selector->block, 0, entries->count});

   array_for_each (span, &spans) {
      struct ir_builder builder = ir_builder_at_end(function, span.block);
      if (span.end - span.first == 1) {
         ir_jump(&builder, entries->items[span.first]);
         continue;
      }
      uint32_t middle = (span.first + span.end) / 2;
      struct ir_block *low = ir_block_create(function), *high = ir_block_create(function);
      ir_branch(&builder, ir_immediate(&builder, IR_OP_ULT, selector, middle), low, high);
      array_push(ir_scratch(function), &spans, (struct span){low, span.first, middle});
      array_push(ir_scratch(function), &spans, (struct span){high, middle, span.end});
   }
}

static void
add_dispatch(struct ir_function *function, const opt_block_list *entries)
{
   uint32_t edge_count = 0;
   array_for_each (entry, entries)
      edge_count += entry->predecessors.count;

   struct ir_value *selector = ir_value_create(function, IR_OP_PHI, IR_I32, edge_count);
   ir_insert(ir_block_create(function), NULL, selector);
   array_for_each (entry, entries)
      move_entry(function, entry, entry_index, selector);
   build_tree(function, selector, entries);
}

/* The component has the newest mark. */
static void
mend_component(struct search *search, const opt_block_list *component)
{
   struct arena *scratch = ir_scratch(search->function);
   opt_block_list entries = {0}, inside = {0};
   array_for_each (block, component) {
      bool is_entry = false;
      array_for_each (predecessor, &block->predecessors)
         is_entry |= !has_mark(search, predecessor, search->last_mark);
      array_push(scratch, is_entry ? &entries : &inside, block);
   }
   if (entries.count > 1)
      add_dispatch(search->function, &entries);
   if (inside.count > 1)
      array_push(scratch, &search->regions, inside);
}

/* Kosaraju's method: in reverse postorder, what reaches a block and is still unclaimed is its component. */
static void
mend_region(struct search *search, const opt_block_list *region)
{
   opt_block_list postorder = find_postorder(search, region), component = {0};
   uint32_t unclaimed = search->last_mark;
   array_for_each_reverse (root, &postorder) {
      search->last_mark++;
      component.count = 0;
      claim(search, root, unclaimed, &component);
      array_for_each (block, &component) {
         array_for_each (predecessor, &block->predecessors)
            claim(search, predecessor, unclaimed, &component);
      }
      if (component.count > 1)
         mend_component(search, &component);
   }
}

bool
opt_irreducible(struct ir_function *function)
{
   ir_analyze_dominance(function);
   if (ir_is_reducible(function))
      return false;

   struct search search = {
      .function = function,
      .block_count = function->blocks.count,
      .marks = ir_scratch_array(function, uint32_t, function->blocks.count),
   };
   mend_region(&search, &(opt_block_list){.items = function->blocks.items, .count = function->blocks.count});
   array_for_each (region, &search.regions)
      mend_region(&search, &region);
   return true;
}
