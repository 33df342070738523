/* lavapipe 26 runs a load from an address that all lanes share even when none of them is active: in a short
 * `if` that is not taken, or after a loop's last break. So `p ? *p : 0` would crash the process.
 * Such a load gets a harmless address whenever a ballot finds no lane.
 */
#include "compiler/ir/graph.h"
#include "compiler/lower/collective.h"

/* Errs toward false, which only costs a needless guard. */
static bool
differs_by_lane(const struct lowering *lowering, const struct ir_value *value, const bool *differs)
{
   const struct shader_interface *interface = lowering->interface;
   if (value->opcode == IR_OP_INPUT) {
      unsigned dimension = value->index % 3;
      return value->index < IR_INPUT_GROUP_ID && interface->variant->local_size[dimension] > 1;
   }
   if (ir_has_property(value, IR_CONVERGENT))
      return false;

   ir_for_each_operand (operand, value) {
      if (differs[operand->id])
         return true;
   }
   return false;
}

static struct ir_value *
any_lane_active(struct ir_builder *builder)
{
   struct ir_value *ballot = lower_active_lanes(builder);
   return ir_immediate(builder, IR_OP_NE, ir_extract(builder, ballot, 0), 0);
}

void
lower_idle_loads(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   if (!lowering->harmless_address)
      return;

   bool *differs = ir_scratch_array(function, bool, function->value_count);
   ir_analyze_dominance(function);
   ir_for_each_block (block, function) {
      struct ir_value *is_active = NULL;
      ir_for_each_value (value, block) {
         differs[value->id] = differs_by_lane(lowering, value, differs);
         if (block->index == 0 || value->opcode != IR_OP_LOAD || differs[value->id] ||
             ir_operand(value, 0)->opcode == IR_OP_ELEMENT)
            continue;

         struct ir_builder builder = ir_builder_before(function, value);
         is_active = is_active ? is_active : any_lane_active(&builder);
         struct ir_value *address = ir_operand(ir_operand(value, 0), 0);
         address = ir_select(&builder, is_active, address, ir_resolve(lowering->harmless_address));
         value->operands[0] = ir_emit(&builder, IR_OP_INT_TO_PTR, IR_GLOBAL, 1, &address);
      }
   }
}
