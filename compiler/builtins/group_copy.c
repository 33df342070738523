/* Asynchronous copies: the work-items of the group take the elements in turn. */

#include "compiler/builtins/builtins.h"

enum {
   TO,
   FROM,
   COUNT,
   STRIDE,
   PARAMETER_COUNT
};

static struct ir_value *
system_value(struct ir_builder *builder, enum ir_system_value which, unsigned dimension)
{
   return ir_system(builder, which, ir_constant(builder->function, IR_I32, dimension));
}

/* The stride applies to the side that is not local memory. */
static void
copy_element(struct ir_builder *builder, struct ir_value *index, uint32_t size, uint32_t alignment)
{
   struct ir_value **parameters = builder->function->parameters.items;
   struct ir_value *dense = ir_immediate(builder, IR_OP_MUL, index, size);
   struct ir_value *strided = ir_binary(builder, IR_OP_MUL, dense, parameters[STRIDE]);
   bool gathers = parameters[TO]->type == IR_LOCAL;

   struct ir_value *to = ir_binary(builder, IR_OP_PTR_ADD, parameters[TO], gathers ? dense : strided);
   struct ir_value *from = ir_binary(builder, IR_OP_PTR_ADD, parameters[FROM], gathers ? strided : dense);
   struct ir_value *operands[] = {to, from, ir_constant(builder->function, IR_I64, size)};
   ir_emit(builder, IR_OP_COPY, IR_VOID, ARRAY_LENGTH(operands), operands)->alignment = alignment;
}

static void
build_loop(struct ir_function *function, uint32_t element_size, uint32_t alignment)
{
   struct ir_builder builder = ir_builder_at_end(function, ir_block_create(function));
   struct ir_block *header = ir_block_create(function), *body = ir_block_create(function);
   struct ir_block *exit = ir_block_create(function);

   struct ir_value *first = ir_constant(function, IR_I64, 0), *step = ir_constant(function, IR_I64, 1);
   for (unsigned dimension = 0; dimension < 3; dimension++) {
      struct ir_value *id = system_value(&builder, IR_SYSTEM_LOCAL_ID, dimension);
      first = ir_binary(&builder, IR_OP_ADD, first, ir_binary(&builder, IR_OP_MUL, id, step));
      step = ir_binary(&builder, IR_OP_MUL, step, system_value(&builder, IR_SYSTEM_LOCAL_SIZE, dimension));
   }
   ir_jump(&builder, header);

   builder.block = header;
   struct ir_value *index = ir_phi(function, header, IR_I64);
   ir_add_operand(function, index, first);
   ir_branch(&builder, ir_binary(&builder, IR_OP_ULT, index, function->parameters.items[COUNT]), body, exit);

   builder.block = body;
   copy_element(&builder, index, element_size, alignment);
   ir_add_operand(function, index, ir_binary(&builder, IR_OP_ADD, index, step));
   ir_jump(&builder, header);

   builder.block = exit;
   ir_emit(&builder, IR_OP_RETURN, IR_VOID, 0, NULL);
}

void
builtins_group_copy(const struct builtins_site *site, struct ir_value *to, struct ir_value *from,
                    struct ir_value *count, struct ir_value *stride, uint32_t element_size,
                    uint32_t alignment)
{
   struct ir_builder *builder = site->builder;
   count = ir_resize(builder, IR_I64, count, false);
   stride = ir_resize(builder, IR_I64, stride, false);
   struct ir_value *arguments[] = {[TO] = to, [FROM] = from, [COUNT] = count, [STRIDE] = stride};

   struct ir_function *function = ir_function_create(builder->function->module, "async_work_group_copy");
   for (unsigned i = 0; i < PARAMETER_COUNT; i++)
      ir_add_parameter(function, arguments[i]->type);
   build_loop(function, element_size, alignment);
   ir_call(builder, function, arguments, NULL);
}
