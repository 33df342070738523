/* Repeats the body of a small innermost loop, since going round costs a device about as much as such a body
 * does.
 *
 * The copies form a new loop in front of the original. With a counter, it tests once that enough iterations
 * are left and leaves the rest to the original. Without one, each copy keeps its exits and the original is
 * never reached.
 */
#include "compiler/opt/counter.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/peel.h"
#include "compiler/opt/rotate.h"

#define MAX_FACTOR 4
#define MAX_UNROLLED_SIZE 100
#define GROWTH_BUDGET 10000

struct plan {
   const struct ir_loop *loop;
   unsigned factor;
   bool is_counted;
   struct opt_counter counter;
};

/* Gives the limit for a loop that is too large or holds another, or has a value with a `barred` property. */
static unsigned
measure_loop(const struct ir_function *function, const struct ir_loop *loop, unsigned barred)
{
   unsigned size = 0;
   for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
      const struct ir_block *block = function->blocks.items[i];
      ir_for_each_value (value, block) {
         size += value->opcode != IR_OP_PHI && value->opcode != IR_OP_EXTRACT;
         if (size > MAX_UNROLLED_SIZE || block->loop != loop || ir_has_property(value, barred))
            return MAX_UNROLLED_SIZE;
      }
   }
   return size;
}

static bool
make_plan(const struct ir_function *function, struct plan *plan)
{
   if (plan->loop->header->unroll == IR_UNROLL_NEVER ||
       measure_loop(function, plan->loop, IR_CONVERGENT) > MAX_UNROLLED_SIZE / 2)
      return false;

   /* Copies after an exit may run with no lanes, which only arithmetic does cheaply. */
   plan->is_counted = opt_find_counter(function, plan->loop, &plan->counter);
   unsigned size = measure_loop(function, plan->loop, plan->is_counted ? 0 : IR_READS | IR_WRITES);
   plan->factor = MIN(MAX_FACTOR, 1U << opt_log2(MAX_UNROLLED_SIZE / MAX(size, 1)));
   return plan->factor > 1;
}

/* Moves the edge from `from` to `header` over to `front`, whose phis match the header's. */
static void
move_edge(struct ir_function *function, struct ir_block *from, struct ir_block *header,
          struct ir_block *front)
{
   uint32_t edge = ir_predecessor_index(header, from);
   struct ir_value *twin = front->first;
   ir_for_each_phi (phi, header) {
      ir_add_operand(function, twin, ir_operand(phi, edge));
      twin = twin->next;
   }
   ir_remove_predecessor(header, edge);
   ir_retarget(from, header, front);
   array_push(ir_arena(function), &front->predecessors, from);
}

/* Adds an edge from a new block, which it returns, that gives the header's phis their twins in `front`. */
static struct ir_block *
add_way_in(struct ir_function *function, struct ir_block *header, const struct ir_block *front)
{
   struct ir_builder builder = ir_builder_at_end(function, ir_block_create(function));
   ir_jump(&builder, header);
   struct ir_value *twin = front->first;
   ir_for_each_phi (phi, header) {
      ir_add_operand(function, phi, twin);
      twin = twin->next;
   }
   return builder.block;
}

/* Ends the front block, and returns the block through which it enters the first copy. */
static struct ir_block *
build_front(struct ir_function *function, const struct plan *plan, struct ir_block *front)
{
   struct ir_block *header = plan->loop->header, *preheader = plan->loop->preheader;
   struct ir_builder builder = ir_builder_at_end(function, front);
   struct ir_value *position = NULL;
   ir_for_each_phi (phi, header) {
      struct ir_value *twin = ir_emit(&builder, IR_OP_PHI, phi->type, 0, NULL);
      position = phi == plan->counter.phi ? twin : position;
   }
   move_edge(function, preheader, header, front);
   struct ir_block *entering = add_way_in(function, header, front);
   if (!plan->is_counted) {
      ir_jump(&builder, entering);
      return entering;
   }

   struct ir_builder before = ir_builder_before(function, preheader->last);
   struct ir_value *limit = opt_build_counter_limit(&before, &plan->counter, plan->factor);
   struct ir_value *has_room = ir_binary(&builder, plan->counter.is_signed ? IR_OP_SLT : IR_OP_ULT,
                                         ir_reinterpret(&builder, limit->type, position), limit);
   ir_branch(&builder, has_room, entering, add_way_in(function, header, front));
   return entering;
}

/* Adds the headers of the loops that may have nothing to do to `unsure`. */
static void
unroll_loop(struct opt_peeler *peeler, const struct plan *plan, opt_block_list *unsure)
{
   struct ir_function *function = peeler->cloner.target;
   const struct opt_counter *counter = &plan->counter;
   bool leaves_no_rest = plan->is_counted && opt_counts_in_multiples(counter, plan->factor);
   struct ir_block *header = plan->loop->header, *front = ir_block_create(function);
   struct ir_block *entering = build_front(function, plan, front);

   for (unsigned i = 0; entering && i < plan->factor; i++) {
      entering = opt_peel(peeler, entering, header, plan->loop->latch);
      struct ir_block *test = plan->is_counted ? peeler->cloner.blocks[counter->exiting->index] : NULL;
      if (test && test->successors[1])
         ir_fold_branch(test, test->successors[counter->staying_side]);
   }
   if (entering)
      move_edge(function, entering, header, front);

   if (leaves_no_rest)
      ir_fold_branch(counter->exiting, counter->exiting->successors[!counter->staying_side]);
   if (plan->is_counted) {
      array_push(ir_scratch(function), unsure, front);
      array_push(ir_scratch(function), unsure, header);
   }
}

/* A device that runs lanes under a mask goes through a loop's body after a failed
 * test at the top, but skips it behind a guard. */
static void
guard_loops(struct ir_function *function, const opt_block_list *headers)
{
   ir_analyze_loops(function);
   ir_loop_list loops = {0};
   array_for_each (header, headers) {
      if (ir_is_reachable(header) && header->loop && header->loop->header == header)
         array_push(ir_scratch(function), &loops, header->loop);
   }
   opt_rotate_loops(function, &loops);
}

bool
opt_unroll_partly(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function);
   ARRAY(struct plan) plans = {0};
   array_for_each (loop, &loops) {
      struct plan plan = {loop};
      if (plans.count * MAX_UNROLLED_SIZE < GROWTH_BUDGET && make_plan(function, &plan))
         array_push(ir_scratch(function), &plans, plan);
   }
   if (!plans.count)
      return false;

   struct opt_peeler peeler = opt_peeler_create(function);
   opt_block_list unsure = {0};
   array_for_each (plan, &plans)
      unroll_loop(&peeler, &plan, &unsure);
   opt_peeler_finish(&peeler);
   guard_loops(function, &unsure);
   return true;
}
