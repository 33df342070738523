#include "compiler/lower/control.h"

#include "compiler/ir/graph.h"

struct ir_builder
lower_open_gap(struct ir_function *function, struct ir_value *value)
{
   struct ir_builder builder = ir_builder_at_end(function, value->block);
   ir_split_block(function, value);
   return builder;
}

struct ir_block *
lower_begin_if(struct ir_builder *builder, struct ir_value *condition)
{
   struct ir_block *then = ir_block_create(builder->function), *after = ir_block_create(builder->function);
   ir_branch(builder, condition, then, after);
   builder->block = then;
   return after;
}

void
lower_end_if(struct ir_builder *builder, struct ir_block *after)
{
   ir_jump(builder, after);
   builder->block = after;
}

static struct ir_value *
begin_phi(struct ir_builder *builder, struct ir_value *first)
{
   struct ir_value *phi = ir_phi(builder->function, builder->block, first->type);
   ir_add_operand(builder->function, phi, first);
   return phi;
}

struct lower_loop
lower_begin_loop(struct ir_builder *builder, enum ir_type index_type, struct ir_value *first)
{
   struct ir_block *header = ir_block_create(builder->function);
   ir_jump(builder, header);
   builder->block = header;

   struct lower_loop loop = {.index = begin_phi(builder, ir_constant(builder->function, index_type, 0))};
   loop.carried = first ? begin_phi(builder, first) : NULL;
   return loop;
}

void
lower_repeat_while(struct ir_builder *builder, struct lower_loop loop, struct ir_value *next,
                   struct ir_value *condition)
{
   ir_add_operand(builder->function, loop.index, ir_immediate(builder, IR_OP_ADD, loop.index, 1));
   if (loop.carried)
      ir_add_operand(builder->function, loop.carried, next);

   struct ir_block *after = ir_block_create(builder->function);
   ir_branch(builder, condition, loop.index->block, after);
   builder->block = after;
}

void
lower_repeat_times(struct ir_builder *builder, struct lower_loop loop, struct ir_value *next,
                   struct ir_value *count)
{
   struct ir_value *done = ir_immediate(builder, IR_OP_ADD, loop.index, 1);
   lower_repeat_while(builder, loop, next, ir_binary(builder, IR_OP_ULT, done, count));
}
