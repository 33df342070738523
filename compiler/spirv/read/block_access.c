/* Intel's sub-group block reads and writes. Neighbouring lanes have neighbouring elements; a lane's next
 * element lies a sub-group further on in a buffer, and a row further down in an image. */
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

/* Returns the image, and where this lane's first element is: a byte and a row. */
static struct ir_value *
image_block_operands(struct reader *reader, const struct type *type, uint32_t access,
                     struct ir_value *place[3])
{
   group_expect_subgroups(reader);
   type_expect_lanes(reader, type, TYPE_INTEGER, 0);
   type_expect_not_odd(reader, type);
   struct value image = image_operand(reader, TYPE_IMAGE, access);
   if (image.type->image.type != COMPILER_IMAGE_2D || type->bits > 32)
      reader_refuse(reader, "only supported for 2D images and integers of up to 32 bits");

   image_coordinates(reader, image.type, TYPE_INTEGER, place);
   struct ir_value *lane = group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);
   struct ir_value *offset = ir_immediate(&reader->builder, IR_OP_MUL, lane, type->lane->size);
   place[0] = ir_binary(&reader->builder, IR_OP_ADD, place[0], offset);
   return image.leaves[0];
}

void
read_image_block_load(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct ir_value *place[3], *image = image_block_operands(reader, type, COMPILER_ACCESS_READ, place);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      struct ir_value *row = ir_immediate(&reader->builder, IR_OP_ADD, place[1], i);
      results[i] = builtins_image_block_load(&reader->site, image, place[0], row, type->ir);
   }
}

void
read_image_block_store(struct reader *reader)
{
   struct value data = reader_value(reader, 2);
   struct ir_value *place[3], *image = image_block_operands(reader, data.type, COMPILER_ACCESS_WRITE, place);
   for (uint64_t i = 0; i < data.type->leaf_count; i++) {
      struct ir_value *row = ir_immediate(&reader->builder, IR_OP_ADD, place[1], i);
      builtins_image_block_store(&reader->site, image, place[0], row, data.leaves[i]);
   }
}
