#include "compiler/lower/roots.h"

#include "compiler/ir/graph.h"

struct ir_object lower_many_roots;

struct ir_object *
lower_root_of(const struct roots *roots, const struct ir_value *pointer)
{
   switch (pointer->opcode) {
   case IR_OP_ADDRESS: return pointer->object;
   case IR_OP_UNDEFINED: return NULL;
   case IR_OP_CONSTANT: return pointer->bits ? &lower_many_roots : NULL;
   default: return roots->of_value[pointer->id];
   }
}

static struct ir_object *
infer_root(const struct roots *roots, const struct ir_value *pointer)
{
   bool derives = pointer->opcode == IR_OP_PTR_ADD || pointer->opcode == IR_OP_PTR_CAST ||
                  pointer->opcode == IR_OP_SELECT || pointer->opcode == IR_OP_PHI;

   /* An offset from null is how some compilers turn an integer into a pointer. */
   if (!derives || (pointer->opcode == IR_OP_PTR_ADD && ir_is_constant(ir_operand(pointer, 0))))
      return &lower_many_roots;

   struct ir_object *root = NULL;
   ir_for_each_operand (operand, pointer) {
      struct ir_object *other = ir_type_is_pointer(operand->type) ? lower_root_of(roots, operand) : NULL;
      if (other && other != root)
         root = root ? &lower_many_roots : other;
   }
   return root;
}

struct roots
lower_find_roots(struct ir_function *function)
{
   struct roots roots = {
      .of_value = ir_scratch_array(function, struct ir_object *, function->value_count),
      .is_used = ir_scratch_array(function, bool, function->module->objects.count),
   };
   ARRAY(struct ir_value *) pointers = {0};

   ir_analyze_dominance(function);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (ir_type_is_pointer(value->type))
            array_push(ir_scratch(function), &pointers, value);
         ir_for_each_operand (operand, value) {
            if (operand->opcode == IR_OP_ADDRESS)
               roots.is_used[operand->object->index] = true;
         }
      }
   }

   for (bool changed = true; changed;) {
      changed = false;
      array_for_each (pointer, &pointers) {
         struct ir_object *root = infer_root(&roots, pointer);
         changed |= root != roots.of_value[pointer->id];
         roots.of_value[pointer->id] = root;
      }
   }
   return roots;
}

struct ir_object *
lower_accessed_object(const struct lowering *lowering, const struct roots *roots,
                      const struct ir_value *access)
{
   const struct ir_value *pointer = ir_operand(access, 0);
   struct ir_object *root = lower_root_of(roots, pointer);
   if (root == &lower_many_roots && pointer->type == IR_LOCAL)
      return lowering->local_pool;
   if (root == &lower_many_roots && pointer->type == IR_PRIVATE)
      return lowering->private_pool;
   return root;
}

void
lower_move_object(struct lowering *lowering, struct ir_object *object, struct ir_object *container,
                  uint32_t offset)
{
   struct ir_builder builder = lower_builder_at_start(lowering);
   struct ir_value *place =
      ir_immediate(&builder, IR_OP_PTR_ADD, ir_address(builder.function, container), offset);
   if (place->type != object->space) {
      place = ir_convert(&builder, IR_OP_PTR_CAST, IR_GENERIC, place);
      place = ir_convert(&builder, IR_OP_PTR_CAST, object->space, place);
   }
   ir_replace(ir_address(builder.function, object), place);
}
