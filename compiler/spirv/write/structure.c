/* The function, and the body of each loop, is a region: an acyclic graph whose nodes are its own blocks and
 * the loops directly inside it. Each node is placed under the last node that all paths to it share, in one of
 * three ways, and the tree that results is written out in order.
 */
#include "compiler/spirv/write/structure.h"

#include "compiler/ir/graph.h"

/* A node that would nest deeper in ifs is placed at the top of its region instead. */
#define FLATTEN_DEPTH 16

enum placement {
   PLACED_AFTER,   /* Everything that passes the parent and stays in the region arrives here. */
   PLACED_IN_ARM,  /* Reached only by one arm of the parent's branch. */
   PLACED_GUARDED, /* After the parent, under a flag. */
};

struct node {
   struct ir_block *block; /* For a loop, its header. */
   struct ir_loop *loop;   /* Null for a block. */
   uint32_t order;
   ARRAY(struct node *) predecessors;

   struct node *postdominator;
   struct node *parent;
   ARRAY(struct node *) followers; /* The children that are not in an arm. */
   enum placement placement;
   uint32_t depth;
   uint32_t guard;

   /* Of a loop. */
   uint32_t leaving_flag; /* Set by a jump out of this loop from one inside it. */
   bool exits_parent;
};

struct structurizer {
   struct ir_function *function;
   struct node *blocks, *loops;
   struct node end;
   ARRAY(struct node *) nodes; /* Each comes after its predecessors; a loop comes before its header. */
   struct structure result;
};

static uint32_t
depth_of(const struct ir_loop *loop)
{
   return loop ? loop->depth : 0;
}

static bool
is_header(const struct ir_block *block)
{
   return block->loop && block->loop->header == block;
}

static bool
is_back_edge(const struct ir_block *from, const struct ir_block *to)
{
   return to->index <= from->index;
}

/* The node that a forward edge to `block` leads to, and the loop whose body that node is in. */
static struct node *
target_node(const struct structurizer *s, const struct ir_block *block)
{
   return is_header(block) ? &s->loops[block->loop->index] : &s->blocks[block->index];
}

static struct ir_loop *
region_of(const struct node *node)
{
   return node->loop ? node->loop->parent : node->block->loop;
}

static void
add_edge(struct structurizer *s, struct ir_block *from, struct node *to)
{
   struct node *source = &s->blocks[from->index];
   for (struct ir_loop *loop = from->loop; depth_of(loop) > depth_of(region_of(to)); loop = loop->parent) {
      struct node *left = &s->loops[loop->index];
      if (source->loop) {
         source->exits_parent = true;
         left->leaving_flag = left->leaving_flag ? left->leaving_flag : ++s->result.flag_count;
      }
      source = left;
   }
   array_push(ir_scratch(s->function), &to->predecessors, source);
}

static void
add_node(struct structurizer *s, struct node *node, struct ir_block *block, struct ir_loop *loop)
{
   *node = (struct node){.block = block, .loop = loop, .order = s->nodes.count};
   array_push(ir_scratch(s->function), &s->nodes, node);
}

static void
build_regions(struct structurizer *s)
{
   ir_for_each_block (block, s->function) {
      if (depth_of(block->loop) > SPIRV_MAX_LOOP_DEPTH)
         ir_fail(ir_context_of(s->function), COMPILER_UNSUPPORTED, "loops nest more than %d deep",
                 SPIRV_MAX_LOOP_DEPTH);
      if (is_header(block))
         add_node(s, &s->loops[block->loop->index], block, block->loop);
      add_node(s, &s->blocks[block->index], block, NULL);
   }
   s->end.order = s->nodes.count;

   ir_for_each_block (block, s->function) {
      ir_for_each_successor (successor, block) {
         if (!is_back_edge(block, successor))
            add_edge(s, block, target_node(s, successor));
      }
   }
}

/* A node without successors leads to the end: a latch, a return, or a loop that is never left. */
static void
find_postdominators(struct structurizer *s)
{
   array_for_each_reverse (node, &s->nodes) {
      if (!node->postdominator)
         node->postdominator = &s->end;

      array_for_each (predecessor, &node->predecessors) {
         struct node *a = node, *b = predecessor->postdominator ? predecessor->postdominator : node;
         while (a != b) {
            if (a->order < b->order)
               a = a->postdominator;
            else
               b = b->postdominator;
         }
         predecessor->postdominator = a;
      }
   }
}

static struct node *
common_ancestor(const struct node *node)
{
   struct node *ancestor = array_last(&node->predecessors);
   array_for_each (other, &node->predecessors) {
      while (other != ancestor) {
         if (other->order > ancestor->order)
            other = other->parent;
         else
            ancestor = ancestor->parent;
      }
   }
   return ancestor;
}

static void
place(struct structurizer *s, struct node *node)
{
   struct node *parent = common_ancestor(node);
   bool fits_arm = node->predecessors.count == 1 && !parent->loop;
   if (parent->postdominator != node && parent->depth >= FLATTEN_DEPTH) {
      parent = &s->blocks[region_of(node) ? region_of(node)->header->index : 0];
      fits_arm = false;
   }

   node->parent = parent;
   node->placement = parent->postdominator == node ? PLACED_AFTER : fits_arm ? PLACED_IN_ARM : PLACED_GUARDED;
   node->depth = parent->depth + (node->placement != PLACED_AFTER);
   if (node->placement == PLACED_GUARDED)
      node->guard = ++s->result.flag_count;
   if (node->placement != PLACED_IN_ARM)
      array_push(ir_scratch(s->function), &parent->followers, node);
}

static void
emit(struct structurizer *s, enum step_kind kind, struct ir_block *block, uint32_t number)
{
   array_push(ir_scratch(s->function), &s->result.steps, (struct step){kind, number, block});
}

/* The recursion from here on is as deep as the ifs and loops that it writes. */
static void emit_node(struct structurizer *s, struct node *node);

static void
emit_edge(struct structurizer *s, struct ir_block *from, struct ir_block *to)
{
   if (to->first->opcode == IR_OP_PHI)
      emit(s, STEP_EDGE, to, ir_predecessor_index(to, from));
   if (is_back_edge(from, to))
      return;

   struct node *target = target_node(s, to);
   if (target->placement == PLACED_IN_ARM)
      emit_node(s, target);
   else if (target->guard)
      emit(s, STEP_SET_FLAG, NULL, target->guard);

   if (from->loop != region_of(target)) {
      for (struct ir_loop *loop = from->loop->parent; loop != region_of(target); loop = loop->parent)
         emit(s, STEP_SET_FLAG, NULL, s->loops[loop->index].leaving_flag);
      emit(s, STEP_BREAK, NULL, 0);
   }
}

static void
emit_block(struct structurizer *s, struct ir_block *block)
{
   emit(s, STEP_BLOCK, block, 0);
   if (block->successors[1]) {
      emit(s, STEP_IF, block, 0);
      emit_edge(s, block, block->successors[0]);
      emit(s, STEP_ELSE, NULL, 0);
      emit_edge(s, block, block->successors[1]);
      emit(s, STEP_END_IF, NULL, 0);
   } else if (block->successors[0]) {
      emit_edge(s, block, block->successors[0]);
   }
}

static void
emit_loop(struct structurizer *s, const struct node *node)
{
   if (node->leaving_flag)
      emit(s, STEP_CLEAR_FLAG, NULL, node->leaving_flag);
   emit(s, STEP_LOOP, node->block, 0);
   emit_node(s, &s->blocks[node->block->index]);
   emit(s, STEP_END_LOOP, NULL, 0);

   if (node->exits_parent) {
      emit(s, STEP_IF_FLAG, NULL, s->loops[node->loop->parent->index].leaving_flag);
      emit(s, STEP_BREAK, NULL, 0);
      emit(s, STEP_END_IF, NULL, 0);
   }
}

/* Returns the last follower if it comes unguarded, for the caller to write without recursing. */
static struct node *
emit_followers(struct structurizer *s, const struct node *node)
{
   array_for_each (follower, &node->followers) {
      if (follower->guard) {
         emit(s, STEP_IF_FLAG, NULL, follower->guard);
         emit_node(s, follower);
         emit(s, STEP_END_IF, NULL, 0);
      } else if (follower == array_last(&node->followers)) {
         return follower;
      } else {
         emit_node(s, follower);
      }
   }
   return NULL;
}

static void
emit_node(struct structurizer *s, struct node *node)
{
   for (; node; node = emit_followers(s, node)) {
      array_for_each (follower, &node->followers) {
         if (follower->guard)
            emit(s, STEP_CLEAR_FLAG, NULL, follower->guard);
      }
      if (node->loop)
         emit_loop(s, node);
      else
         emit_block(s, node->block);
   }
}

struct structure
spirv_structurize(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function);
   struct structurizer s = {
      .function = function,
      .blocks = ir_scratch_array(function, struct node, function->blocks.count),
      .loops = ir_scratch_array(function, struct node, loops.count),
   };
   build_regions(&s);
   find_postdominators(&s);

   array_for_each (node, &s.nodes) {
      if (node->predecessors.count)
         place(&s, node);
      else if (is_header(node->block))
         node->depth = s.loops[node->block->loop->index].depth;
   }
   emit_node(&s, &s.blocks[0]);
   return s.result;
}
