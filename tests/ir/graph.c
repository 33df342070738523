/* Dominators, reducibility and loops on random graphs, against their definitions. */
#include "compiler/ir/graph.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/validate.h"
#include "tests/ir/fixture.h"
#include "tests/support/random.h"

#define GRAPH_COUNT 2000

/* Leaves room in a set for the preheaders and latches that are added. */
#define MAX_BLOCKS 20

typedef uint64_t block_set;

static block_set
only(const struct ir_block *block)
{
   return UINT64_C(1) << block->index;
}

static struct ir_function *
random_graph(struct ir_context *context, uint64_t seed)
{
   struct random random = {seed};
   struct ir_function *function = ir_function_create(ir_module_create(context), "graph");
   struct ir_value *condition = ir_add_parameter(function, IR_BOOL);
   uint32_t count = 2 + random_below(&random, MAX_BLOCKS - 1);
   for (uint32_t i = 0; i < count; i++)
      ir_block_create(function);

   struct ir_block **blocks = function->blocks.items;
   for (uint32_t i = 0; i < count; i++) {
      struct ir_builder builder = ir_builder_at_end(function, blocks[i]);
      struct ir_block *any = blocks[1 + random_below(&random, count - 1)];
      if (i + 1 == count)
         ir_emit(&builder, IR_OP_RETURN, IR_VOID, 0, NULL);
      else if (random_below(&random, 8) == 0)
         ir_jump(&builder, any);
      else
         ir_branch(&builder, condition, blocks[i + 1], random_below(&random, 2) ? any : blocks[i + 1]);
   }
   return function;
}

/* The blocks that `start` leads to without entering any of `avoided`. */
static block_set
reach(const struct ir_block *start, block_set avoided)
{
   if (avoided & only(start))
      return 0;
   block_set reached = only(start);
   ir_for_each_successor (successor, start)
      reached |= reach(successor, avoided | reached);
   return reached;
}

static block_set
dominated_by(const struct ir_function *function, const struct ir_block *block)
{
   return reach(function->blocks.items[0], 0) & ~reach(function->blocks.items[0], only(block));
}

static void
check_dominators(const struct ir_function *function)
{
   block_set reachable = reach(function->blocks.items[0], 0);
   ir_for_each_block (a, function) {
      assert_int_equal(ir_is_reachable(a), (reachable & only(a)) != 0);
      assert_int_equal(a->dominator != NULL, ir_is_reachable(a) && a->index != 0);
      block_set dominated = dominated_by(function, a);

      ir_for_each_block (b, function) {
         if (ir_is_reachable(a) && ir_is_reachable(b))
            assert_int_equal(ir_dominates(a, b), (dominated & only(b)) != 0);
         if (b->dominator && a != b)
            assert_int_equal((dominated & only(b)) != 0, (dominated & only(b->dominator)) != 0);
         assert_ptr_not_equal(b->dominator, b);
      }
   }
}

/* A graph is reducible if taking away the edges to dominators leaves no cycle. */
static bool
is_reducible(const struct ir_function *function)
{
   block_set removed = 0;
   for (uint32_t round = 0; round < function->blocks.count; round++) {
      ir_for_each_block (block, function) {
         block_set sources = 0;
         array_for_each (predecessor, &block->predecessors)
            sources |= ir_dominates(block, predecessor) ? 0 : only(predecessor);
         removed |= sources & ~removed ? 0 : only(block);
      }
   }
   return removed == low_bits(function->blocks.count);
}

static void
dominance_follows_its_definition(struct ir_context *context, void *data)
{
   for (uint64_t seed = 0; seed < GRAPH_COUNT; seed++) {
      struct ir_function *function = random_graph(context, seed);
      ir_find_dominators(function);
      check_dominators(function);

      ir_analyze_dominance(function);
      ir_validate(function);
      check_dominators(function);
      assert_int_equal(ir_is_reducible(function), is_reducible(function));
   }
}

static void
check_loop(const struct ir_function *function, const struct ir_loop *loop)
{
   assert_int_equal(loop->header->predecessors.count, 2);
   assert_ptr_equal(loop->header->predecessors.items[0], loop->preheader);
   assert_ptr_equal(loop->header->predecessors.items[1], loop->latch);
   assert_int_equal(loop->preheader->last->opcode, IR_OP_JUMP);
   assert_int_equal(loop->depth, loop->parent ? loop->parent->depth + 1 : 1);

   ir_for_each_block (block, function) {
      bool is_inside = block == loop->header || (reach(block, only(loop->header)) & only(loop->latch));
      assert_int_equal(ir_loop_contains(loop, block), is_inside);

      const struct ir_loop *around = block->loop;
      while (around && around != loop)
         around = around->parent;
      assert_int_equal(around != NULL, is_inside);
   }
}

static void
loops_follow_their_definition(struct ir_context *context, void *data)
{
   unsigned nested = 0;
   for (uint64_t seed = 0; seed < GRAPH_COUNT; seed++) {
      struct ir_function *function = random_graph(context, seed);
      ir_analyze_dominance(function);
      if (!ir_is_reducible(function))
         continue;

      ir_loop_list loops = ir_analyze_loops(function);
      ir_validate(function);
      array_for_each (loop, &loops) {
         check_loop(function, loop);
         nested += loop->depth > 1;
      }

      unsigned back_edges = 0;
      ir_for_each_block (block, function) {
         ir_for_each_successor (successor, block)
            back_edges += ir_dominates(successor, block);
      }
      assert_int_equal(loops.count, back_edges);
   }
   assert_true(nested > 100);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      fixture_test(dominance_follows_its_definition),
      fixture_test(loops_follow_their_definition),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
