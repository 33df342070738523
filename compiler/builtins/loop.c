#include "compiler/builtins/loop.h"

struct ir_builder
builtins_call_new(struct ir_builder *caller, const char *name, enum ir_type type, unsigned argument_count,
                  struct ir_value *const *arguments, struct ir_value **result)
{
   struct ir_function *function = ir_function_create(caller->function->module, name);
   for (unsigned i = 0; i < argument_count; i++)
      ir_add_parameter(function, arguments[i]->type);
   if (type != IR_VOID)
      array_push(ir_arena(function), &function->results, type);
   ir_call(caller, function, arguments, result);
   return ir_builder_at_end(function, ir_block_create(function));
}

struct builtins_place
builtins_place_in_group(struct ir_builder *builder)
{
   struct ir_function *function = builder->function;
   struct builtins_place place = {ir_constant(function, IR_I64, 0), ir_constant(function, IR_I64, 1)};
   for (unsigned i = 0; i < 3; i++) {
      struct ir_value *dimension = ir_constant(function, IR_I32, i);
      struct ir_value *id = ir_system(builder, IR_SYSTEM_LOCAL_ID, dimension);
      place.id = ir_binary(builder, IR_OP_ADD, place.id, ir_binary(builder, IR_OP_MUL, id, place.count));
      place.count =
         ir_binary(builder, IR_OP_MUL, place.count, ir_system(builder, IR_SYSTEM_LOCAL_SIZE, dimension));
   }
   return place;
}

struct builtins_loop
builtins_begin_loop(struct ir_builder *builder, struct ir_value *first, struct ir_value *end)
{
   struct ir_function *function = builder->function;
   struct ir_block *header = ir_block_create(function), *body = ir_block_create(function);
   struct builtins_loop loop = {ir_phi(function, header, first->type), ir_block_create(function)};
   ir_jump(builder, header);
   ir_add_operand(function, loop.index, first);

   builder->block = header;
   ir_branch(builder, ir_binary(builder, IR_OP_ULT, loop.index, end), body, loop.exit);
   builder->block = body;
   return loop;
}

void
builtins_end_loop(struct ir_builder *builder, struct builtins_loop loop, struct ir_value *step)
{
   ir_add_operand(builder->function, loop.index, ir_binary(builder, IR_OP_ADD, loop.index, step));
   ir_jump(builder, loop.index->block);
   builder->block = loop.exit;
}
