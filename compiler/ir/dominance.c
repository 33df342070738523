/* Dominators by the Semi-NCA algorithm, which stays near linear when thousands of edges meet in one block. */
#include "compiler/ir/graph.h"

/* A reachable block, at its place in a depth-first preorder. */
struct node {
   struct ir_block *block;
   struct node *dominator; /* At first the parent in the search. */
   struct node *semidominator;
   struct node *ancestor,
      *best; /* The compressed forest, and the node with the least semidominator on the way. */
   unsigned successors_left;
   uint32_t subtree_size, next_number;
};

struct search {
   struct node *nodes;
   uint32_t count;
   struct node **node_of_block;
   struct ir_block **postorder;
};

static struct node *
discover(struct search *search, struct ir_block *block, struct node *parent)
{
   struct node *node = &search->nodes[search->count++];
   *node = (struct node){
      .block = block,
      .dominator = parent,
      .semidominator = node,
      .ancestor = parent,
      .best = node,
      .successors_left = 2,
      .subtree_size = 1,
   };
   search->node_of_block[block->index] = node;
   return node;
}

/* Takes the second successor first, so that the reverse postorder follows the source. */
static struct search
search_depth_first(struct ir_function *function)
{
   struct search search = {
      .nodes = ir_scratch_array(function, struct node, function->blocks.count),
      .node_of_block = ir_scratch_array(function, struct node *, function->blocks.count),
      .postorder = ir_scratch_array(function, struct ir_block *, function->blocks.count),
   };
   uint32_t finished = 0;

   for (struct node *node = discover(&search, function->blocks.items[0], NULL); node;) {
      if (node->successors_left == 0) {
         search.postorder[finished++] = node->block;
         node = node->dominator;
         continue;
      }
      struct ir_block *successor = node->block->successors[--node->successors_left];
      if (successor && !search.node_of_block[successor->index])
         node = discover(&search, successor, node);
   }
   return search;
}

/* The least semidominator on the path up from `node` through the nodes after `current`. */
static struct node *
least_semidominator(struct node *node, const struct node *current, struct node **path)
{
   uint32_t length = 0;
   for (struct node *step = node; step->ancestor > current; step = step->ancestor)
      path[length++] = step;

   while (length > 0) {
      struct node *step = path[--length];
      if (step->ancestor->best->semidominator < step->best->semidominator)
         step->best = step->ancestor->best;
      step->ancestor = step->ancestor->ancestor;
   }
   return node->best->semidominator;
}

static void
find_immediate_dominators(struct ir_function *function, const struct search *search)
{
   struct node **path = ir_scratch_array(function, struct node *, search->count);
   for (struct node *node = search->nodes + search->count - 1; node > search->nodes; node--) {
      array_for_each (block, &node->block->predecessors) {
         struct node *from = search->node_of_block[block->index];
         if (from) {
            struct node *candidate = from <= node ? from : least_semidominator(from, node, path);
            node->semidominator = MIN(node->semidominator, candidate);
         }
      }
   }

   for (struct node *node = search->nodes + 1; node < search->nodes + search->count; node++) {
      while (node->dominator > node->semidominator)
         node->dominator = node->dominator->dominator;
      node->block->dominator = node->dominator->block;
   }
}

/* Gives each subtree of the dominator tree a range of numbers, from 1. */
static void
number_subtrees(const struct search *search)
{
   for (struct node *node = search->nodes + search->count - 1; node > search->nodes; node--)
      node->dominator->subtree_size += node->subtree_size;

   for (struct node *node = search->nodes; node < search->nodes + search->count; node++) {
      uint32_t first = 1;
      if (node->dominator) {
         first = node->dominator->next_number;
         node->dominator->next_number += node->subtree_size;
      }
      node->block->dominance_first = first;
      node->block->dominance_last = first + node->subtree_size - 1;
      node->next_number = first + 1;
   }
}

static struct search
find_dominators(struct ir_function *function)
{
   ir_for_each_block (block, function) {
      block->dominator = NULL;
      block->dominance_first = block->dominance_last = 0;
   }
   struct search search = search_depth_first(function);
   find_immediate_dominators(function, &search);
   number_subtrees(&search);
   return search;
}

void
ir_find_dominators(struct ir_function *function)
{
   find_dominators(function);
}

void
ir_analyze_dominance(struct ir_function *function)
{
   struct search search = find_dominators(function);

   function->blocks.count = search.count;
   for (uint32_t index = 0; index < search.count; index++) {
      struct ir_block *block = search.postorder[search.count - 1 - index];
      function->blocks.items[index] = block;
      block->index = index;
      for (uint32_t i = block->predecessors.count; i-- > 0;) {
         if (!ir_is_reachable(block->predecessors.items[i]))
            ir_remove_predecessor(block, i);
      }
   }
}

bool
ir_is_reducible(const struct ir_function *function)
{
   ir_for_each_block (block, function) {
      ir_for_each_successor (successor, block) {
         if (successor->index <= block->index && !ir_dominates(successor, block))
            return false;
      }
   }
   return true;
}
