/* Gives each value an id. Structuring adds paths that no lane takes, so a definition may no longer dominate
 * its uses: such values, and all phis, go through variables, which the driver promotes again.
 */
#include "compiler/spirv/write/writer.h"

static bool
is_visible(const struct writer *writer, const struct ir_value *value)
{
   return !value->block || writer->step < writer->scope_ends[value->block->index];
}

static void
note_use(struct writer *writer, const struct ir_value *value)
{
   writer->values[value->id].outlives_scope |= !is_visible(writer, value);
}

static void
measure_scopes(struct writer *writer, const struct structure *structure)
{
   ARRAY(struct ir_block *) open = {0}; /* With a null for the start of each scope. */
   array_for_each (step, &structure->steps) {
      if (step.kind == STEP_ELSE || step.kind == STEP_END_IF || step.kind == STEP_END_LOOP) {
         for (struct ir_block *block; open.count && (block = array_pop(&open));)
            writer->scope_ends[block->index] = step_index;
      }
      if (step.kind == STEP_IF || step.kind == STEP_IF_FLAG || step.kind == STEP_ELSE ||
          step.kind == STEP_LOOP)
         array_push(ir_scratch(writer->function), &open, NULL);
      if (step.kind == STEP_BLOCK) {
         writer->scope_ends[step.block->index] = UINT32_MAX;
         array_push(ir_scratch(writer->function), &open, step.block);
      }
   }
}

void
writer_find_scopes(struct writer *writer, const struct structure *structure)
{
   measure_scopes(writer, structure);
   array_for_each (step, &structure->steps) {
      writer->step = step_index;
      if (step.kind == STEP_EDGE) {
         ir_for_each_phi (phi, step.block)
            note_use(writer, ir_operand(phi, step.number));
      } else if (step.kind == STEP_BLOCK) {
         ir_for_each_value (value, step.block) {
            for (uint32_t i = 0; value->opcode != IR_OP_PHI && i < value->operand_count; i++)
               note_use(writer, ir_operand(value, i));
         }
      }
   }
}

static uint32_t
variable_for(struct writer *writer, const struct ir_value *value, uint32_t *variable)
{
   if (!*variable)
      *variable =
         assembly_variable(&writer->assembly, SpvStorageClassFunction, writer_type_of(writer, value));
   return *variable;
}

uint32_t
writer_operand(struct writer *writer, const struct ir_value *value, uint32_t index)
{
   const struct ir_value *operand = ir_operand(value, index);
   struct written_value *written = &writer->values[operand->id];

   if (!is_visible(writer, operand))
      return writer_compute(writer, SpvOpLoad, writer_type_of(writer, operand), OPERANDS(written->variable));
   if (!written->id &&
       !operand->block) /* Zero serves for an undefined value, and is the same at every use. */
      written->id = assembly_constant(&writer->assembly, writer_scalar_type(operand), operand->bits);
   assert(written->id);
   return written->id;
}

uint32_t
writer_vector(struct writer *writer, const struct ir_value *value, uint32_t first, uint32_t count)
{
   uint32_t lanes[4] = {0};
   for (uint32_t i = 0; i < count; i++)
      lanes[i] = writer_operand(writer, value, first + i);
   if (count == 1)
      return lanes[0];

   uint32_t type = assembly_type(&writer->assembly, ir_operand(value, first)->type, count);
   return writer_compute(writer, SpvOpCompositeConstruct, type, (struct operands){lanes, count});
}

static uint32_t
write_value(struct writer *writer, const struct ir_value *value)
{
   switch (value->opcode) {
   case IR_OP_PHI: {
      uint32_t variable = variable_for(writer, value, &writer->values[value->id].phi_variable);
      return writer_compute(writer, SpvOpLoad, writer_type_of(writer, value), OPERANDS(variable));
   }
   case IR_OP_EXTRACT:
      return writer_compute(writer, SpvOpCompositeExtract, writer_type_of(writer, value),
                            OPERANDS(writer_operand(writer, value, 0), value->index));
   case IR_OP_ELEMENT: return writer_operand(writer, value, 1);
   case IR_OP_INT_TO_PTR: return writer_operand(writer, value, 0);
   case IR_OP_INPUT: return writer_input(writer, value);
   case IR_OP_LOAD: return writer_load(writer, value);
   case IR_OP_STORE: return writer_store(writer, value);
   case IR_OP_ATOMIC: return writer_atomic(writer, value);
   case IR_OP_SUBGROUP_SCAN:
   case IR_OP_SUBGROUP_SHUFFLE:
   case IR_OP_SUBGROUP_BALLOT: return writer_subgroup(writer, value);
   case IR_OP_SUBGROUP_BARRIER:
   case IR_OP_BARRIER:
   case IR_OP_FENCE: return writer_barrier(writer, value);
   case IR_OP_BINDING_SIZE: return writer_binding_size(writer, value);
   case IR_OP_IMAGE_FETCH:
   case IR_OP_IMAGE_SAMPLE: return writer_image_read(writer, value);
   case IR_OP_IMAGE_WRITE: return writer_image_write(writer, value);
   default: return writer_arithmetic(writer, value);
   }
}

void
writer_block(struct writer *writer, const struct ir_block *block)
{
   for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
      struct written_value *written = &writer->values[value->id];
      written->id = write_value(writer, value);
      if (written->outlives_scope)
         writer_do(writer, SpvOpStore,
                   OPERANDS(variable_for(writer, value, &written->variable), written->id));
   }
}

void
writer_edge(struct writer *writer, const struct ir_block *target, uint32_t predecessor)
{
   ir_for_each_phi (phi, target) {
      uint32_t variable = variable_for(writer, phi, &writer->values[phi->id].phi_variable);
      writer_do(writer, SpvOpStore, OPERANDS(variable, writer_operand(writer, phi, predecessor)));
   }
}
