/* Small questions and edits that several passes share. */
#include "compiler/opt/edit.h"

struct ir_object *
opt_fixed_target(const struct ir_value *pointer, uint64_t *offset)
{
   *offset = 0;
   if (opt_is_immediate(pointer, IR_OP_PTR_ADD)) {
      *offset = opt_immediate(pointer);
      pointer = ir_operand(pointer, 0);
   }
   return pointer->opcode == IR_OP_ADDRESS ? pointer->object : NULL;
}

bool
opt_is_movable(const struct ir_value *value)
{
   if (value->opcode != IR_OP_LOAD)
      return ir_has_property(value, IR_PURE);

   uint64_t offset;
   const struct ir_object *object = opt_fixed_target(ir_operand(value, 0), &offset);
   return object && object->space == IR_ARGUMENTS && !opt_is_volatile(value) && offset < object->size &&
          offset + opt_access_size(value) <= object->size;
}

/* The results wait as the operands of the removed value. */
void
opt_replace_results(struct ir_function *function, struct ir_value *value, uint32_t count,
                    struct ir_value *const *results)
{
   if (value->opcode == IR_OP_LOAD && count == 1) {
      ir_replace(value, results[0]);
      return;
   }
   ir_remove(value);
   value->operand_count = 0;
   for (uint32_t i = 0; i < count; i++)
      ir_add_operand(function, value, results[i]);
}

bool
opt_forward_extract(struct ir_value *value)
{
   if (value->opcode != IR_OP_EXTRACT || ir_operand(value, 0)->block)
      return false;
   ir_replace(value, ir_operand(ir_operand(value, 0), value->index));
   return true;
}

void
opt_forward_extracts(struct ir_function *function)
{
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         opt_forward_extract(value);
   }
}

void
opt_move_to(struct ir_value *value, struct ir_block *block)
{
   ir_remove(value);
   ir_insert(block, block->last, value);
}

void
opt_copy_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to, uint32_t model)
{
   array_push(ir_arena(function), &to->predecessors, from);
   ir_for_each_phi (phi, to)
      ir_add_operand(function, phi, ir_operand(phi, model));
}

void
opt_absorb_successor(struct ir_block *block)
{
   struct ir_block *next = block->successors[0];
   ir_for_each_phi (phi, next)
      ir_replace(phi, ir_operand(phi, 0));
   ir_remove(block->last);
   ir_for_each_value (value, next) {
      ir_remove(value);
      ir_insert(block, NULL, value);
   }

   ir_for_each_successor (successor, next)
      successor->predecessors.items[ir_predecessor_index(successor, next)] = block;
   for (unsigned i = 0; i < 2; i++) {
      block->successors[i] = next->successors[i];
      next->successors[i] = NULL;
   }
   next->predecessors.count = 0;
}
