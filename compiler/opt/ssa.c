/* SSA construction: phis on iterated dominance frontiers, then one walk of the dominator tree.
 *
 * No step costs variables times blocks. A variable that is only read where it was just written gets no phi,
 * and one with a write that dominates its reads gets none outside the part of the graph below that write.
 */
#include "compiler/opt/ssa.h"

#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"

struct opt_variable {
   enum ir_type type;
   struct opt_access *first, *last;
   struct ir_value *current; /* During the walk. */
};

/* A block's first read of a variable that it has not written, its last write, or a phi. */
struct opt_access {
   struct opt_variable *variable;
   struct ir_block *block;
   struct ir_value *value;
   bool is_read;
   struct opt_access *next_of_variable, *next_in_block;
   struct ir_value *shadowed; /* What a write hides during the walk. */
};

struct node {
   opt_block_list frontier;
   struct ir_block *first_child, *sibling;
   uint32_t edge_indices[2]; /* Among the predecessors of each successor. */
   struct opt_access *phis, *accesses;
   const struct opt_variable *merged, *queued; /* The last variable with a phi here; the last in the queue. */
};

typedef ARRAY(struct opt_access *) access_list;

struct opt_variable *
opt_ssa_variable(struct opt_ssa *ssa, enum ir_type type)
{
   struct opt_variable *variable = arena_new(ir_scratch(ssa->function), struct opt_variable);
   variable->type = type;
   array_push(ir_scratch(ssa->function), &ssa->variables, variable);
   return variable;
}

static void
record(struct opt_ssa *ssa, struct opt_access model)
{
   struct opt_access *access = arena_copy(ir_scratch(ssa->function), &model, sizeof(model));
   struct opt_variable *variable = access->variable;
   *(variable->last ? &variable->last->next_of_variable : &variable->first) = access;
   variable->last = access;
   array_push(ir_scratch(ssa->function), &ssa->accesses, access);
}

void
opt_ssa_write(struct opt_ssa *ssa, struct opt_variable *variable, struct ir_block *block,
              struct ir_value *value)
{
   if (variable->last && variable->last->block == block && !variable->last->is_read)
      variable->last->value = value;
   else
      record(ssa, (struct opt_access){.variable = variable, .block = block, .value = value});
}

struct ir_value *
opt_ssa_read(struct opt_ssa *ssa, struct opt_variable *variable, struct ir_block *block)
{
   if (variable->last && variable->last->block == block)
      return ir_resolve(variable->last->value);

   struct ir_value *stand_in = ir_value_create(ssa->function, IR_OP_PHI, variable->type, 0);
   record(ssa, (struct opt_access){.variable = variable, .block = block, .value = stand_in, .is_read = true});
   return stand_in;
}

static bool
is_reachable(const struct ir_function *function, const struct ir_block *block)
{
   return block->index < function->blocks.count && function->blocks.items[block->index] == block;
}

static void
add_to_frontiers(struct ir_function *function, struct node *nodes, struct ir_block *from,
                 struct ir_block *join)
{
   for (const struct ir_block *block = from; block != join->dominator; block = block->dominator) {
      opt_block_list *frontier = &nodes[block->index].frontier;
      if (frontier->count && array_last(frontier) == join)
         return;
      array_push(ir_scratch(function), frontier, join);
   }
}

static struct node *
describe_graph(struct ir_function *function)
{
   struct node *nodes = ir_scratch_array(function, struct node, function->blocks.count);
   for (uint32_t i = 1; i < function->blocks.count; i++) {
      struct ir_block *block = function->blocks.items[i];
      nodes[i].sibling = nodes[block->dominator->index].first_child;
      nodes[block->dominator->index].first_child = block;
      array_for_each (predecessor, &block->predecessors) {
         nodes[predecessor->index].edge_indices[predecessor->successors[0] != block] = predecessor_index;
         add_to_frontiers(function, nodes, predecessor, block);
      }
   }
   return nodes;
}

static bool
strictly_dominates(const struct ir_block *a, const struct ir_block *b)
{
   return a != b && ir_dominates(a, b);
}

/* The block below which the variable may need phis, or null if it needs none. */
static const struct ir_block *
find_scope(const struct ir_function *function, const struct opt_variable *variable)
{
   const struct opt_access *first = variable->first;
   const struct ir_block *scope = NULL;
   for (const struct opt_access *access = first; access; access = access->next_of_variable) {
      if (!access->is_read || !is_reachable(function, access->block))
         continue;
      if (first->is_read || !is_reachable(function, first->block) ||
          !strictly_dominates(first->block, access->block))
         return function->blocks.items[0];
      scope = first->block;
   }
   return scope;
}

static void
enqueue(struct ir_function *function, struct node *nodes, opt_block_list *queue, struct ir_block *block,
        const struct opt_variable *variable)
{
   if (nodes[block->index].queued != variable)
      array_push(ir_scratch(function), queue, block);
   nodes[block->index].queued = variable;
}

static void
add_phi(struct ir_function *function, struct node *node, struct ir_block *block,
        struct opt_variable *variable)
{
   struct ir_value *phi = ir_value_create(function, IR_OP_PHI, variable->type, block->predecessors.count);
   ir_insert(block, block->first, phi);
   struct opt_access access = {
      .variable = variable, .block = block, .value = phi, .next_in_block = node->phis};
   node->phis = arena_copy(ir_scratch(function), &access, sizeof(access));
   node->merged = variable;
}

static void
place_phis(struct ir_function *function, struct node *nodes, opt_block_list *queue,
           struct opt_variable *variable)
{
   const struct ir_block *scope = find_scope(function, variable);
   if (!scope)
      return;

   for (const struct opt_access *access = variable->first; access; access = access->next_of_variable) {
      if (!access->is_read && is_reachable(function, access->block))
         enqueue(function, nodes, queue, access->block, variable);
   }
   while (queue->count) {
      const struct node *node = &nodes[array_pop(queue)->index];
      array_for_each (join, &node->frontier) {
         if (nodes[join->index].merged == variable || !strictly_dominates(scope, join))
            continue;
         add_phi(function, &nodes[join->index], join, variable);
         enqueue(function, nodes, queue, join, variable);
      }
   }
}

static struct ir_value *
current_value(struct ir_function *function, const struct opt_variable *variable)
{
   return variable->current ? ir_resolve(variable->current) : ir_undefined(function, variable->type);
}

static void
replay(struct ir_function *function, struct opt_access *accesses, access_list *in_force)
{
   for (struct opt_access *access = accesses; access; access = access->next_in_block) {
      if (access->is_read) {
         access->value->replacement = current_value(function, access->variable);
      } else {
         access->shadowed = access->variable->current;
         access->variable->current = access->value;
         array_push(ir_scratch(function), in_force, access);
      }
   }
}

static void
rename_block(struct ir_function *function, const struct node *nodes, const struct ir_block *block,
             access_list *in_force)
{
   while (in_force->count && !ir_dominates(array_last(in_force)->block, block)) {
      const struct opt_access *write = array_pop(in_force);
      write->variable->current = write->shadowed;
   }

   const struct node *node = &nodes[block->index];
   replay(function, node->phis, in_force);
   replay(function, node->accesses, in_force);
   for (unsigned i = 0; i < 2 && block->successors[i]; i++) {
      for (struct opt_access *phi = nodes[block->successors[i]->index].phis; phi; phi = phi->next_in_block)
         phi->value->operands[node->edge_indices[i]] = current_value(function, phi->variable);
   }
}

void
opt_ssa_finish(struct opt_ssa *ssa)
{
   struct ir_function *function = ssa->function;
   struct node *nodes = describe_graph(function);
   array_for_each_reverse (access, &ssa->accesses) {
      if (is_reachable(function, access->block)) {
         access->next_in_block = nodes[access->block->index].accesses;
         nodes[access->block->index].accesses = access;
      }
   }

   opt_block_list pending = {0};
   array_for_each (variable, &ssa->variables)
      place_phis(function, nodes, &pending, variable);

   access_list in_force = {0};
   array_push(ir_scratch(function), &pending, function->blocks.items[0]);
   while (pending.count) {
      const struct ir_block *block = array_pop(&pending);
      rename_block(function, nodes, block, &in_force);
      for (struct ir_block *child = nodes[block->index].first_child; child;
           child = nodes[child->index].sibling)
         array_push(ir_scratch(function), &pending, child);
   }
}
