/* Finds a loop's counter, and reasons about its test. */
#include "compiler/opt/counter.h"

static bool
find_exit(const struct ir_function *function, const struct ir_loop *loop, struct opt_counter *counter)
{
   for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
      struct ir_block *block = function->blocks.items[i];
      if (!opt_leaves(loop, block))
         continue;
      if (counter->exiting)
         return false;
      counter->exiting = block;
      counter->staying_side = !ir_loop_contains(loop, block->successors[0]);
   }
   return counter->exiting && (counter->exiting == loop->header || counter->exiting == loop->latch);
}

static bool
find_phi(const struct ir_loop *loop, struct opt_counter *counter, const struct ir_value *tested)
{
   enum ir_opcode addition = IR_OP_ADD;
   if (tested->opcode == IR_OP_PTR_TO_INT) {
      tested = ir_operand(tested, 0);
      addition = IR_OP_PTR_ADD;
   }
   ir_for_each_phi (phi, loop->header) {
      const struct ir_value *next = ir_operand(phi, 1);
      if ((tested == phi || tested == next) && next->opcode == addition && ir_operand(next, 0) == phi) {
         counter->phi = phi;
         counter->step = ir_operand(next, 1);
         counter->tests_next = tested == next;
         return opt_is_invariant(loop, counter->step) &&
                !(ir_is_constant(counter->step) &&
                  sign_extend(counter->step->bits, ir_type_bits(phi->type)) <= 0);
      }
   }
   return false;
}

bool
opt_find_counter(const struct ir_function *function, const struct ir_loop *loop, struct opt_counter *counter)
{
   *counter = (struct opt_counter){0};
   if (!find_exit(function, loop, counter))
      return false;

   const struct ir_value *test = ir_operand(counter->exiting->last, 0);
   if (ir_opcodes[test->opcode].typing != IR_TYPING_COMPARE)
      return false;

   /* The loop goes on if the test fails, which for an order is the other order with the operands swapped. */
   bool is_inverted = counter->staying_side;
   unsigned side = is_inverted;
   if (test->opcode == IR_OP_EQ || test->opcode == IR_OP_NE) {
      if ((test->opcode == IR_OP_EQ) != is_inverted)
         return false;
      side = opt_is_invariant(loop, ir_operand(test, 0));
      counter->is_strict = true;
   } else {
      counter->is_signed = test->opcode == IR_OP_SLT || test->opcode == IR_OP_SLE;
      counter->is_strict = (test->opcode == IR_OP_SLT || test->opcode == IR_OP_ULT) != is_inverted;
   }
   counter->bound = ir_operand(test, !side);
   return opt_is_invariant(loop, counter->bound) && find_phi(loop, counter, ir_operand(test, side));
}

/* Where the sums could wrap, the limit is the least number. */
struct ir_value *
opt_build_counter_limit(struct ir_builder *builder, const struct opt_counter *counter, unsigned count)
{
   uint64_t most = low_bits(ir_type_bits(counter->step->type) - 1), least = counter->is_signed ? most + 1 : 0;
   struct ir_value *reach = ir_immediate(builder, IR_OP_MUL, counter->step, count - !counter->tests_next);
   struct ir_value *floor = ir_immediate(builder, IR_OP_ADD, reach, least);
   struct ir_value *bound =
      ir_binary(builder, counter->is_signed ? IR_OP_SMAX : IR_OP_UMAX, counter->bound, floor);
   struct ir_value *is_safe = ir_immediate(builder, IR_OP_ULE, counter->step, most / count);
   return ir_select(builder, is_safe, ir_binary(builder, IR_OP_SUB, bound, reach),
                    ir_constant(builder->function, bound->type, least));
}

bool
opt_counts_in_multiples(const struct opt_counter *counter, unsigned count)
{
   const struct ir_value *start = ir_operand(counter->phi, 0);
   if (!ir_is_constant(start) || !ir_is_constant(counter->step) || !ir_is_constant(counter->bound) ||
       !counter->is_strict || counter->tests_next ||
       counter->exiting == counter->phi->block->predecessors.items[1])
      return false;
   uint64_t bound = counter->bound->bits, distance = bound - start->bits, step = counter->step->bits;
   return start->bits < bound && bound <= low_bits(ir_type_bits(counter->bound->type) - 1) &&
          distance % step == 0 && distance / step % count == 0;
}
