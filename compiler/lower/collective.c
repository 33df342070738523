#include "compiler/lower/collective.h"

#include "compiler/ir/evaluate.h"

#include <math.h>

struct ir_value *
lower_identity(struct ir_function *function, enum ir_opcode combine, enum ir_type type)
{
   uint64_t largest_signed = low_bits(ir_type_bits(type)) >> 1;
   switch (combine) {
   case IR_OP_MUL: return ir_constant(function, type, 1);
   case IR_OP_AND:
   case IR_OP_UMIN: return ir_constant(function, type, UINT64_MAX);
   case IR_OP_SMIN: return ir_constant(function, type, largest_signed);
   case IR_OP_SMAX: return ir_constant(function, type, ~largest_signed);
   case IR_OP_FMUL: return ir_float_constant(function, type, 1);
   case IR_OP_FMIN: return ir_float_constant(function, type, INFINITY);
   case IR_OP_FMAX: return ir_float_constant(function, type, -INFINITY);
   default: return ir_constant(function, type, 0);
   }
}

struct ir_value *
lower_contribution(struct ir_builder *builder, const struct ir_value *operation)
{
   struct ir_value *value = ir_operand(operation, 0);
   if (value->type != IR_BOOL)
      return value;
   return ir_select(builder, value, ir_constant(builder->function, IR_I32, 1),
                    ir_constant(builder->function, IR_I32, 0));
}

void
lower_deliver(struct ir_builder *builder, struct ir_value *operation, struct ir_value *result)
{
   if (operation->type == IR_BOOL)
      result = ir_immediate(builder, IR_OP_NE, result, 0);
   ir_jump(builder, operation->block);
   ir_replace(operation, result);
}

struct ir_value *
lower_subgroup_scan(struct ir_builder *builder, enum ir_opcode combine, enum ir_scan scan,
                    struct ir_value *value)
{
   struct ir_value *result = ir_emit(builder, IR_OP_SUBGROUP_SCAN, value->type, 1, &value);
   result->combine = combine;
   result->scan = scan;
   return result;
}
