#include "compiler/lower/lanes.h"

struct lower_lanes
lower_lanes_create(struct ir_function *function)
{
   return (struct lower_lanes){
      .function = function,
      .of_value = ir_scratch_array(function, struct ir_value **, function->value_count),
      .value_count = function->value_count,
   };
}

void
lower_lanes_replace(struct lower_lanes *lanes, struct ir_value *value, struct ir_value **replacements)
{
   ir_remove(value);
   if (value->lanes > 1)
      lanes->of_value[value->id] = replacements;
   else if (value->type != IR_VOID)
      ir_replace(value, replacements[0]);
}

void
lower_lanes_finish(const struct lower_lanes *lanes)
{
   ir_for_each_block (block, lanes->function) {
      ir_for_each_value (value, block) {
         uint32_t source = value->opcode == IR_OP_EXTRACT ? ir_operand(value, 0)->id : UINT32_MAX;
         if (source < lanes->value_count && lanes->of_value[source])
            ir_replace(value, lanes->of_value[source][value->index]);
      }
   }
}
