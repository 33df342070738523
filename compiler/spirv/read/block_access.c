/* Intel's sub-group block reads and writes of buffers: element i of each lane lies i sub-groups further on.
 */
#include "compiler/spirv/read/instructions.h"

static struct ir_value *
element_address(struct reader *reader, struct ir_value *block, const struct type *type, uint64_t element)
{
   struct ir_builder *builder = &reader->builder;
   struct ir_value *size = group_system_value(reader, IR_SYSTEM_MAX_SUBGROUP_SIZE);
   struct ir_value *lane = group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);
   struct ir_value *index =
      ir_binary(builder, IR_OP_ADD, lane, ir_immediate(builder, IR_OP_MUL, size, element));
   struct ir_value *offset = ir_immediate(builder, IR_OP_MUL, index, type->lane->size);
   return ir_binary(builder, IR_OP_PTR_ADD, block, ir_resize(builder, IR_I64, offset, false));
}

static struct ir_value *
block_operand(struct reader *reader, const struct type *type)
{
   group_expect_subgroups(reader);
   type_expect_lanes(reader, type, TYPE_NUMBER, 0);
   type_expect_not_odd(reader, type);
   return reader_scalar(reader, 0, TYPE_POINTER);
}

void
read_block_load(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct ir_value *block = block_operand(reader, type), **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = ir_load(&reader->builder, type->ir, 1, element_address(reader, block, type, i),
                           type->lane->size, NULL);
}

void
read_block_store(struct reader *reader)
{
   struct value data = reader_value(reader, 1);
   struct ir_value *block = block_operand(reader, data.type);
   memory_expect_writable(reader, block);
   for (uint64_t i = 0; i < data.type->leaf_count; i++)
      ir_store(&reader->builder, element_address(reader, block, data.type, i), data.type->lane->size, 1,
               &data.leaves[i]);
}
