/* Copies a region of a graph. A block is copied after a path to it has been, and so after its dominators. */
#include "compiler/opt/cloner.h"

#include "compiler/ir/clone.h"
#include "compiler/ir/evaluate.h"

struct opt_cloner
opt_cloner_create(struct ir_function *source, struct ir_function *target)
{
   return (struct opt_cloner){
      .source = source,
      .target = target,
      .values = ir_scratch_array(target, struct ir_value *, source->value_count),
      .blocks = ir_scratch_array(target, struct ir_block *, source->blocks.count),
   };
}

static bool
is_inside(const struct opt_cloner *cloner, const struct ir_block *block)
{
   return cloner->start->index <= block->index && block->index <= cloner->last->index;
}

/* Copies a constant, undefined value or address into another function. */
static struct ir_value *
import(struct opt_cloner *cloner, struct ir_value *value)
{
   if (value->opcode == IR_OP_CONSTANT)
      return ir_constant(cloner->target, value->type, value->bits);
   if (value->opcode == IR_OP_UNDEFINED)
      return ir_undefined(cloner->target, value->type);

   struct ir_object *object = value->object;
   if (object->space == IR_PRIVATE) {
      object =
         ir_object_create(cloner->target->module, object->name, IR_PRIVATE, object->size, object->alignment);
      array_push(ir_scratch(cloner->target), &cloner->private_addresses, value);
   }
   return ir_address(cloner->target, object);
}

static struct ir_value *
copy_of(struct opt_cloner *cloner, struct ir_value *value)
{
   if (cloner->source == cloner->target && !(value->block && is_inside(cloner, value->block)))
      return value;
   if (!cloner->values[value->id])
      cloner->values[value->id] = import(cloner, value);
   return cloner->values[value->id];
}

/* The value that stands for a copy with constant operands, or null. */
static struct ir_value *
fold(struct opt_cloner *cloner, const struct ir_value *value)
{
   if (value->opcode == IR_OP_SELECT) {
      const struct ir_value *condition = copy_of(cloner, ir_operand(value, 0));
      return ir_is_constant(condition) ? copy_of(cloner, ir_operand(value, condition->bits ? 1 : 2)) : NULL;
   }
   if (!ir_can_evaluate(value->opcode))
      return NULL;

   struct ir_value *operands[3];
   for (uint32_t i = 0; i < value->operand_count; i++)
      operands[i] = copy_of(cloner, ir_operand(value, i));
   return ir_fold(cloner->target, value->opcode, value->type, value->operand_count, operands);
}

static struct ir_value *
copy_value(struct opt_cloner *cloner, const struct ir_value *value, struct ir_block *block)
{
   struct ir_value *copy = fold(cloner, value);
   if (copy)
      return copy;

   if (value->opcode == IR_OP_PHI) {
      copy = ir_value_create(cloner->target, IR_OP_PHI, value->type, 0);
   } else {
      copy = ir_clone_value(cloner->target, value);
      for (uint32_t i = 0; i < value->operand_count; i++)
         copy->operands[i] = copy_of(cloner, ir_operand(value, i));
   }
   ir_insert(block, NULL, copy);
   return copy;
}

static struct ir_block *
reach(struct opt_cloner *cloner, struct ir_block *block)
{
   struct ir_block **copy = &cloner->blocks[block->index];
   if (!*copy) {
      *copy = ir_block_create(cloner->target);
      array_push(ir_scratch(cloner->target), &cloner->copied, block);
   }
   return *copy;
}

/* Gives `to`, which is `model` or its copy, the copy of the model's incoming edge `index`. */
static void
copy_edge(struct opt_cloner *cloner, const struct ir_block *model, uint32_t index, struct ir_block *to)
{
   struct ir_block *from = cloner->blocks[model->predecessors.items[index]->index];
   array_push(ir_arena(cloner->target), &to->predecessors, from);
   ir_for_each_phi (phi, model) {
      struct ir_value *extended = to == model ? phi : cloner->values[phi->id];
      ir_add_operand(cloner->target, extended, copy_of(cloner, ir_operand(phi, index)));
   }
}

static struct ir_block *
copy_successor(struct opt_cloner *cloner, const struct ir_block *block, struct ir_block *successor)
{
   if (successor != cloner->start && is_inside(cloner, successor))
      return reach(cloner, successor);
   copy_edge(cloner, successor, ir_predecessor_index(successor, block), successor);
   return successor;
}

static void
copy_block(struct opt_cloner *cloner, const struct ir_block *block)
{
   struct ir_block *copy = cloner->blocks[block->index];
   if (block != cloner->start)
      copy->unroll = block->unroll;
   for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
      if (value->opcode != IR_OP_PHI || block != cloner->start)
         cloner->values[value->id] = copy_value(cloner, value, copy);
   }

   const struct ir_value *condition =
      block->last->opcode == IR_OP_BRANCH ? copy_of(cloner, ir_operand(block->last, 0)) : NULL;
   if (condition && ir_is_constant(condition)) {
      ir_insert(copy, NULL, ir_value_create(cloner->target, IR_OP_JUMP, IR_VOID, 0));
      copy->successors[0] = copy_successor(cloner, block, block->successors[!condition->bits]);
      return;
   }
   copy_value(cloner, block->last, copy);
   for (unsigned i = 0; i < 2 && block->successors[i]; i++)
      copy->successors[i] = copy_successor(cloner, block, block->successors[i]);
}

/* Phis wait until the values that reach them along back edges have been copied. */
static void
connect_block(struct opt_cloner *cloner, const struct ir_block *block)
{
   struct ir_block *copy = cloner->blocks[block->index];
   array_for_each (predecessor, &block->predecessors) {
      const struct ir_block *from =
         is_inside(cloner, predecessor) ? cloner->blocks[predecessor->index] : NULL;
      if (from && opt_leads_to(from, copy))
         copy_edge(cloner, block, predecessor_index, copy);
   }
}

struct ir_block *
opt_clone_region(struct opt_cloner *cloner, struct ir_block *start, struct ir_block *last)
{
   while (cloner->copied.count)
      cloner->blocks[array_pop(&cloner->copied)->index] = NULL;
   while (cloner->private_addresses.count)
      cloner->values[array_pop(&cloner->private_addresses)->id] = NULL;
   cloner->start = start;
   cloner->last = last;

   struct ir_block *entry = reach(cloner, start);
   array_for_each (block, &cloner->copied)
      copy_block(cloner, block);
   for (uint32_t i = 1; i < cloner->copied.count; i++)
      connect_block(cloner, cloner->copied.items[i]);
   return entry;
}
