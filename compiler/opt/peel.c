/* Peels the start of loops. A value with copies becomes a variable, for SSA construction to sort out. */
#include "compiler/opt/peel.h"

#include "compiler/opt/ssa.h"

/* A wide value cannot pass through a phi, so its lanes have to leave a region in its place. */
static void
gather_extracts(struct ir_function *function)
{
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         const struct ir_value *source = value->opcode == IR_OP_EXTRACT ? ir_operand(value, 0) : value;
         if (source->block != block) {
            ir_remove(value);
            ir_insert(source->block, source->next, value);
         }
      }
   }
}

struct opt_peeler
opt_peeler_create(struct ir_function *function)
{
   gather_extracts(function);
   return (struct opt_peeler){
      .cloner = opt_cloner_create(function, function),
      .block_count = function->blocks.count,
      .regions = ir_scratch_array(function, const struct ir_block *, function->blocks.count),
   };
}

static void
note_definitions(struct opt_peeler *peeler)
{
   const struct opt_cloner *cloner = &peeler->cloner;
   array_for_each (block, &cloner->copied) {
      for (struct ir_value *value = block->first; value != block->last; value = value->next) {
         array_push(ir_scratch(cloner->target), &peeler->definitions,
                    (struct opt_definition){value, cloner->values[value->id], cloner->blocks[block->index]});
      }
   }
}

struct ir_block *
opt_peel(struct opt_peeler *peeler, struct ir_block *entering, struct ir_block *header, struct ir_block *last)
{
   struct opt_cloner *cloner = &peeler->cloner;
   for (uint32_t i = header->index; i <= last->index; i++)
      peeler->regions[i] = header;

   uint32_t edge = ir_predecessor_index(header, entering);
   ir_for_each_phi (phi, header)
      cloner->values[phi->id] = ir_operand(phi, edge);
   ir_remove_predecessor(header, edge);

   uint32_t edge_count = header->predecessors.count;
   struct ir_block *copy = opt_clone_region(cloner, header, last);
   ir_retarget(entering, header, copy);
   array_push(ir_arena(cloner->target), &copy->predecessors, entering);
   note_definitions(peeler);
   return header->predecessors.count > edge_count ? array_last(&header->predecessors) : NULL;
}

struct repair {
   const struct opt_peeler *peeler;
   struct opt_ssa ssa;
   struct opt_variable **variables; /* By the id of the original. */
   opt_value_list originals;
};

static const struct ir_block *
region_of(const struct opt_peeler *peeler, const struct ir_block *block)
{
   return block && block->index < peeler->block_count ? peeler->regions[block->index] : NULL;
}

/* What a use of the value in `block` has to be now. */
static struct ir_value *
repair_use(struct repair *repair, struct ir_value *value, struct ir_block *block)
{
   const struct ir_block *region = region_of(repair->peeler, value->block);
   if (!region || region == region_of(repair->peeler, block))
      return value;

   struct opt_variable **variable = &repair->variables[value->id];
   if (!*variable) {
      *variable = opt_ssa_variable(&repair->ssa, value->type);
      array_push(ir_scratch(repair->ssa.function), &repair->originals, value);
   }
   return opt_ssa_read(&repair->ssa, *variable, block);
}

void
opt_peeler_finish(struct opt_peeler *peeler)
{
   struct ir_function *function = peeler->cloner.target;
   struct repair repair = {
      .peeler = peeler,
      .ssa = {.function = function},
      .variables = ir_scratch_array(function, struct opt_variable *, function->value_count),
   };
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         for (uint32_t i = 0; i < value->operand_count; i++) {
            struct ir_block *place = value->opcode == IR_OP_PHI ? block->predecessors.items[i] : block;
            value->operands[i] = repair_use(&repair, ir_operand(value, i), place);
         }
      }
   }

   /* The copy of a phi may be a value from the region of an earlier loop. */
   array_for_each (definition, &peeler->definitions)
      peeler->definitions.items[definition_index].copy =
         repair_use(&repair, definition.copy, definition.block);

   array_for_each (definition, &peeler->definitions) {
      if (repair.variables[definition.original->id])
         opt_ssa_write(&repair.ssa, repair.variables[definition.original->id], definition.block,
                       definition.copy);
   }
   array_for_each (original, &repair.originals)
      opt_ssa_write(&repair.ssa, repair.variables[original->id], original->block, original);

   ir_analyze_dominance(function);
   opt_ssa_finish(&repair.ssa);
}
