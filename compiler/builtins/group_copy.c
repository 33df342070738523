/* Asynchronous copies: the work-items of the group take the elements in turn. */

#include "compiler/builtins/builtins.h"
#include "compiler/builtins/loop.h"

enum {
   TO,
   FROM,
   COUNT,
   STRIDE,
   PARAMETER_COUNT
};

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

void
builtins_group_copy(const struct builtins_site *site, struct ir_value *to, struct ir_value *from,
                    struct ir_value *count, struct ir_value *stride, uint32_t element_size,
                    uint32_t alignment)
{
   struct ir_builder *builder = site->builder;
   count = ir_resize(builder, IR_I64, count, false);
   stride = ir_resize(builder, IR_I64, stride, false);
   struct ir_value *arguments[] = {[TO] = to, [FROM] = from, [COUNT] = count, [STRIDE] = stride};

   struct ir_builder callee =
      builtins_call_new(builder, "async_work_group_copy", IR_VOID, PARAMETER_COUNT, arguments, NULL);
   struct builtins_place place = builtins_place_in_group(&callee);
   struct builtins_loop loop =
      builtins_begin_loop(&callee, place.id, callee.function->parameters.items[COUNT]);
   copy_element(&callee, loop.index, element_size, alignment);
   builtins_end_loop(&callee, loop, place.count);
   ir_emit(&callee, IR_OP_RETURN, IR_VOID, 0, NULL);
}
