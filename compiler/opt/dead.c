/* Removes the values that nothing with an effect depends on. Marking from the effects also catches cycles of
 * phis that only feed each other. */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

bool
opt_dead(struct ir_function *function)
{
   bool *is_live = ir_scratch_array(function, bool, function->value_count);
   opt_value_list pending = {0};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (ir_has_property(value, IR_WRITES | IR_TERMINATOR) || opt_is_volatile(value)) {
            is_live[value->id] = true;
            array_push(ir_scratch(function), &pending, value);
         }
      }
   }

   while (pending.count) {
      const struct ir_value *value = array_pop(&pending);
      for (uint32_t i = 0; i < value->operand_count; i++) {
         /* Storing the operand keeps chains of replacements short. */
         struct ir_value *operand = value->operands[i] = ir_operand(value, i);
         if (!is_live[operand->id])
            array_push(ir_scratch(function), &pending, operand);
         is_live[operand->id] = true;
      }
   }

   bool changed = false;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (!is_live[value->id]) {
            ir_remove(value);
            changed = true;
         }
      }
   }
   return changed;
}
