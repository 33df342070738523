/* Takes generic pointers back to the address space that they were cast from, through additions, selects and
 * phis. Each is computed in that space and then cast; the folder removes the cast from accesses. */
#include "compiler/ir/clone.h"
#include "compiler/ir/graph.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

/* Each sweep carries knowledge along one more back edge. */
#define MAX_SWEEPS 16

/* IR_VOID stands for any space, as that of null, and IR_GENERIC for several. */
static enum ir_type
space_of(const uint8_t *spaces, const struct ir_value *pointer)
{
   switch (pointer->opcode) {
   case IR_OP_PTR_CAST: return ir_operand(pointer, 0)->type;
   case IR_OP_PTR_ADD:
   case IR_OP_SELECT:
   case IR_OP_PHI: return spaces[pointer->id];
   case IR_OP_UNDEFINED: return IR_VOID;
   default: return ir_equals(pointer, 0) ? IR_VOID : IR_GENERIC;
   }
}

/* Returns whether it settled. A value for which nothing is known gets `fallback`. */
static bool
infer_spaces(const opt_value_list *derived, uint8_t *spaces, enum ir_type fallback)
{
   for (unsigned sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      bool changed = false;
      array_for_each (value, derived) {
         enum ir_type space = spaces[value->id];
         ir_for_each_operand (operand, value) {
            enum ir_type other = operand->type == IR_GENERIC ? space_of(spaces, operand) : IR_VOID;
            if (other && other != space)
               space = space ? IR_GENERIC : other;
         }
         space = space ? space : fallback;
         changed |= space != spaces[value->id];
         spaces[value->id] = space;
      }
      if (!changed)
         return true;
   }
   return false;
}

/* Replaces a value by the cast of a copy in `space`, and returns the copy. Its operands are still generic. */
static struct ir_value *
move_to_space(struct ir_function *function, struct ir_value *value, enum ir_type space)
{
   struct ir_value *named = ir_clone_value(function, value), *after = value;
   named->type = space;
   ir_insert(value->block, value, named);
   while (after->opcode == IR_OP_PHI)
      after = after->next;
   struct ir_builder builder = ir_builder_before(function, after);
   ir_replace(value, ir_convert(&builder, IR_OP_PTR_CAST, IR_GENERIC, named));
   return named;
}

static void
strip_casts(struct ir_function *function, struct ir_value *named)
{
   for (uint32_t i = 0; i < named->operand_count; i++) {
      const struct ir_value *operand = ir_operand(named, i);
      if (operand->type != IR_GENERIC)
         continue;
      named->operands[i] = operand->opcode == IR_OP_PTR_CAST ? ir_operand(operand, 0)
                           : ir_is_constant(operand)         ? ir_constant(function, named->type, 0)
                                                             : ir_undefined(function, named->type);
   }
}

bool
opt_spaces(struct ir_function *function)
{
   ir_analyze_dominance(function);
   opt_value_list derived = {0}, moved = {0};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->type == IR_GENERIC &&
             (value->opcode == IR_OP_PTR_ADD || value->opcode == IR_OP_SELECT || value->opcode == IR_OP_PHI))
            array_push(ir_scratch(function), &derived, value);
      }
   }
   uint8_t *spaces = ir_scratch_array(function, uint8_t, function->value_count);
   if (!infer_spaces(&derived, spaces, IR_VOID) || !infer_spaces(&derived, spaces, IR_GENERIC))
      return false;

   array_for_each (value, &derived) {
      if (spaces[value->id] != IR_GENERIC)
         array_push(ir_scratch(function), &moved, move_to_space(function, value, spaces[value->id]));
   }
   array_for_each (named, &moved)
      strip_casts(function, named);
   return moved.count;
}
