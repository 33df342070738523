/* Adds the constant part of a lowered address next to each access that uses it. Drivers fold that addition
 * into the access, whereas one that was hoisted or shared holds a register all the way there. */
#include "compiler/ir/clone.h"
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"

/* Replaces an operand by a copy of it in front of its user, and returns that. */
static struct ir_value *
copy_operand(struct ir_function *function, struct ir_value *user, uint32_t index)
{
   user->operands[index] = ir_clone_value(function, ir_operand(user, index));
   ir_insert(user->block, user, user->operands[index]);
   return user->operands[index];
}

static bool
sink_address(struct ir_function *function, struct ir_value *access)
{
   const struct ir_value *pointer = ir_operand(access, 0);
   if (pointer->opcode != IR_OP_ELEMENT && pointer->opcode != IR_OP_INT_TO_PTR)
      return false;

   uint32_t index = pointer->operand_count - 1;
   const struct ir_value *sum = ir_operand(pointer, index);
   if (!opt_is_immediate(sum, IR_OP_ADD) || sum->block == access->block)
      return false;
   copy_operand(function, copy_operand(function, access, 0), index);
   return true;
}

bool
opt_sink(struct ir_function *function)
{
   bool changed = false;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         changed |= opt_pointer_count(value) && sink_address(function, value);
   }
   return changed;
}
