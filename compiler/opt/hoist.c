/* Moves what is the same in every iteration of a loop in front of it. */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"

static bool
has_invariant_operands(const struct ir_value *value, const struct ir_loop *loop)
{
   ir_for_each_operand (operand, value) {
      if (!opt_is_invariant(loop, operand))
         return false;
   }
   return true;
}

static bool
cannot_fault(const struct ir_value *load)
{
   uint64_t offset;
   const struct ir_object *object = opt_fixed_target(ir_operand(load, 0), &offset);
   return object && offset < object->size && offset + opt_access_size(load) <= object->size;
}

/* Whether entering the loop is sure to lead to `block`. */
static bool
always_runs(const struct ir_block *block, const struct ir_loop *loop)
{
   while (block != loop->header && block->predecessors.count == 1 &&
          !block->predecessors.items[0]->successors[1])
      block = block->predecessors.items[0];
   return block == loop->header;
}

static bool
may_hoist_load(const struct opt_places *places, const struct ir_value *load, const struct ir_loop *loop)
{
   return (cannot_fault(load) || always_runs(load->block, loop)) &&
          !opt_may_change(places, opt_place_of(places, ir_operand(load, 0)), opt_access_size(load),
                          places->first_write[loop->header->index],
                          places->first_write[loop->latch->index + 1]);
}

/* Loads stay where they are without `places`. */
static bool
hoist_value(const struct opt_places *places, struct ir_value *value)
{
   bool is_movable = opt_is_movable(value), changed = false;
   if (!is_movable && (!places || value->opcode != IR_OP_LOAD || opt_is_volatile(value)))
      return false;

   for (const struct ir_loop *loop = value->block->loop;
        loop && has_invariant_operands(value, loop) && (is_movable || may_hoist_load(places, value, loop));
        loop = loop->parent) {
      opt_move_to(value, loop->preheader);
      changed = true;
   }
   return changed;
}

static bool
hoist(struct ir_function *function, bool with_loads)
{
   if (function->blocks.count == 1 || !ir_analyze_loops(function).count)
      return false;

   struct opt_places places = with_loads ? opt_find_places(function) : (struct opt_places){0};
   bool changed = false;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         changed |= block->loop && hoist_value(with_loads ? &places : NULL, value);
   }
   return changed;
}

bool
opt_hoist(struct ir_function *function)
{
   return hoist(function, true);
}

bool
opt_hoist_pure(struct ir_function *function)
{
   return hoist(function, false);
}
