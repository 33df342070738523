/* The copies and fills that were too large to split, or whose size is not known, become loops. */
#include "compiler/lower/access.h"
#include "compiler/lower/control.h"

#define WIDEST_STEP 16

static void
move_step(struct ir_builder *builder, const struct ir_value *copy, struct ir_value *offset, unsigned step)
{
   enum ir_type type = ir_integer_type(MIN(step, 4) * 8);
   unsigned lanes = step / ir_type_size(type);
   uint32_t alignment = MIN(copy->alignment, step);
   struct ir_value *values[WIDEST_STEP];

   if (copy->opcode == IR_OP_COPY) {
      struct ir_value *from = ir_binary(builder, IR_OP_PTR_ADD, ir_operand(copy, 1), offset);
      ir_load(builder, type, lanes, from, alignment, values)->flags = copy->flags;
   } else {
      struct ir_value *byte = ir_resize(builder, type, ir_operand(copy, 1), false);
      struct ir_value *pattern = ir_immediate(builder, IR_OP_MUL, byte, 0x01010101);
      for (unsigned i = 0; i < lanes; i++)
         values[i] = pattern;
   }
   struct ir_value *to = ir_binary(builder, IR_OP_PTR_ADD, ir_operand(copy, 0), offset);
   ir_store(builder, to, alignment, lanes, values)->flags = copy->flags;
}

static void
lower_copy(struct ir_function *function, struct ir_value *copy)
{
   struct ir_value *size = ir_operand(copy, 2);
   unsigned step = MIN(lower_known_multiple(size), WIDEST_STEP);

   struct ir_builder builder = lower_open_gap(function, copy);
   struct ir_block *after = lower_begin_if(&builder, ir_immediate(&builder, IR_OP_NE, size, 0));
   struct ir_value *count = ir_immediate(&builder, IR_OP_LSHR, size, trailing_zeros(step));
   struct lower_loop loop = lower_begin_loop(&builder, IR_I64, NULL);
   move_step(&builder, copy, ir_immediate(&builder, IR_OP_MUL, loop.index, step), step);
   lower_repeat_times(&builder, loop, NULL, count);
   lower_end_if(&builder, after);
   ir_jump(&builder, copy->block);
   ir_remove(copy);
}

void
lower_copies(struct lowering *lowering)
{
   array_for_each_reverse (block, &lowering->function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (value->opcode == IR_OP_COPY || value->opcode == IR_OP_FILL)
            lower_copy(lowering->function, value);
      }
   }
}
