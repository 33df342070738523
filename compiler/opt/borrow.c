/* Reads by-value arguments and constant tables in place, where the code makes a private copy that it never
 * changes. Clang does that for every struct argument and for arrays with initializers. */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"

/* The address of the private object for which the source of this copy can stand in, or null. */
static struct ir_value *
find_borrower(const struct opt_places *places, const struct ir_value *copy)
{
   struct ir_value *to = ir_operand(copy, 0), *size = ir_operand(copy, 2);
   if (to->opcode != IR_OP_ADDRESS || to->type != IR_PRIVATE || !ir_equals(size, to->object->size))
      return NULL;
   const struct opt_usage *usage = &places->usages[to->id];
   if (usage->escapes || usage->is_merged || usage->is_pinned || usage->write_count != 1)
      return NULL;

   uint64_t offset;
   const struct ir_object *source = opt_fixed_target(ir_operand(copy, 1), &offset);
   if (!source || opt_alignment_at(source->alignment, offset) < MIN(to->object->alignment, copy->alignment))
      return NULL;
   return source->space == IR_ARGUMENTS || (source->space == IR_CONSTANT && source->argument < 0) ? to : NULL;
}

/* Makes an operand that points into the destination of `copy` point into its source. */
static void
redirect(struct ir_function *function, struct ir_value *user, uint32_t index, const struct ir_value *copy)
{
   uint64_t offset;
   struct ir_object *source = opt_fixed_target(ir_operand(copy, 1), &offset);
   if (ir_operand(user, index)->opcode == IR_OP_ADDRESS) {
      struct ir_builder builder = ir_builder_before(function, user);
      user->operands[index] = ir_immediate(&builder, IR_OP_PTR_ADD, ir_address(function, source), offset);
   }
   if (user->opcode == IR_OP_PTR_ADD)
      user->type = source->space;
   else
      user->alignment = MIN(user->alignment, opt_alignment_at(source->alignment, offset));
}

bool
opt_borrow(struct ir_function *function)
{
   ir_analyze_dominance(function);
   struct opt_places places = opt_find_places(function);
   struct ir_value **copies = ir_scratch_array(function, struct ir_value *, function->value_count);
   bool changed = false;
   array_for_each (write, &places.writes) {
      const struct ir_value *borrower = write->opcode == IR_OP_COPY ? find_borrower(&places, write) : NULL;
      if (borrower) {
         copies[borrower->id] = write;
         ir_remove(write);
         changed = true;
      }
   }
   if (!changed)
      return false;

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         for (uint32_t i = 0; i < value->operand_count; i++) {
            const struct ir_value *root = opt_place_of(&places, ir_operand(value, i)).root;
            if (root && copies[root->id])
               redirect(function, value, i, copies[root->id]);
         }
      }
   }
   return true;
}
