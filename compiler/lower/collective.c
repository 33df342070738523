#include "compiler/lower/collective.h"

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
lower_active_lanes(struct ir_builder *builder)
{
   struct ir_value *vote = ir_constant(builder->function, IR_BOOL, true);
   struct ir_value *ballot = ir_emit(builder, IR_OP_SUBGROUP_BALLOT, IR_I32, 1, &vote);
   ballot->lanes = 4;
   return ballot;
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
