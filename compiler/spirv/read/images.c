/* Images and samplers. An image is an opaque pointer, a sampler its mode, and a sampled image both. */
#include "compiler/spirv/read/instructions.h"

#include <stddef.h>

#define TEXEL_LANES 4
#define MOST_COORDINATES 3
#define NO_FILTER UINT32_MAX /* What translators write for a sampler that names none: it is nearest. */
#define SHAPE_WORD(field) (offsetof(struct compiler_image_shape, field) / sizeof(uint32_t))

static const struct {
   SpvDim dimensionality;
   bool is_array;
   uint32_t coordinates;
} image_types[] = {
   [COMPILER_IMAGE_1D] = {SpvDim1D, false, 1},
   [COMPILER_IMAGE_1D_ARRAY] = {SpvDim1D, true, 2},
   [COMPILER_IMAGE_1D_BUFFER] = {SpvDimBuffer, false, 1},
   [COMPILER_IMAGE_2D] = {SpvDim2D, false, 2},
   [COMPILER_IMAGE_2D_ARRAY] = {SpvDim2D, true, 3},
   [COMPILER_IMAGE_3D] = {SpvDim3D, false, 3},
};

static enum compiler_image_type
find_image_type(struct reader *reader)
{
   if (reader_word(reader, 2) == 1)
      reader_refuse(reader, "depth images are not supported");
   if (reader_word(reader, 4))
      reader_refuse(reader, "multisampled images are not supported");

   for (size_t i = 0; i < ARRAY_LENGTH(image_types); i++) {
      if (image_types[i].dimensionality == reader_word(reader, 1) &&
          image_types[i].is_array == reader_word(reader, 3))
         return i;
   }
   reader_refuse(reader, "OpenCL has no image of this dimensionality");
}

static uint32_t
find_access(struct reader *reader)
{
   switch (reader->instruction.operand_count > 7 ? reader_word(reader, 7) : SpvAccessQualifierReadOnly) {
   case SpvAccessQualifierReadOnly: return COMPILER_ACCESS_READ;
   case SpvAccessQualifierWriteOnly: return COMPILER_ACCESS_WRITE;
   case SpvAccessQualifierReadWrite:
      if (!ir_target_has(reader->context, COMPILER_FEATURE_READ_WRITE_IMAGES))
         reader_refuse(reader, "the device has no read-write images (capability ImageReadWrite)");
      return COMPILER_ACCESS_READ | COMPILER_ACCESS_WRITE;
   default: reader_fail(reader, "%u is not an access qualifier", reader_word(reader, 7));
   }
}

struct image_form
image_read_form(struct reader *reader)
{
   if (!ir_target_has(reader->context, COMPILER_FEATURE_IMAGES))
      reader_refuse(reader, "the device has no images (capability ImageBasic)");
   enum compiler_image_type type = find_image_type(reader);
   return (struct image_form){type, find_access(reader)};
}

void
read_sampler_constant(struct reader *reader)
{
   type_expect(reader, reader->instruction.type, TYPE_SAMPLER);
   uint32_t addressing = reader_word(reader, 0), normalized = reader_word(reader, 1),
            filter = reader_word(reader, 2);
   if (addressing > COMPILER_ADDRESS_MIRRORED_REPEAT || normalized > 1 ||
       (filter > SpvSamplerFilterModeLinear && filter != NO_FILTER))
      reader_fail(reader, "the sampler's mode is not one of OpenCL's");

   uint32_t mode = addressing | (normalized ? COMPILER_SAMPLER_NORMALIZED : 0) |
                   (filter == SpvSamplerFilterModeLinear ? COMPILER_SAMPLER_LINEAR : 0);
   constant_define(reader, (struct constant){.bits = mode});
}

void
read_sampled_image(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_SAMPLED_IMAGE);
   struct ir_value **results = reader_results(reader);
   results[0] = reader_value_of(reader, 0, type->members[0].type)[0];
   results[1] = reader_scalar(reader, 1, TYPE_SAMPLER);
}

void
read_image_of_sampled(struct reader *reader)
{
   struct value sampled = reader_value(reader, 0);
   type_expect(reader, sampled.type, TYPE_SAMPLED_IMAGE);
   type_expect_same(reader, reader->instruction.type, sampled.type->members[0].type);
   reader_results(reader)[0] = sampled.leaves[0];
}

struct value
image_operand(struct reader *reader, enum type_kind kind, uint32_t access)
{
   struct value image = reader_value(reader, 0);
   type_expect(reader, image.type, kind);
   if (access & ~image.type->image.access)
      reader_fail(reader, "the image is %s", access == COMPILER_ACCESS_READ ? "write-only" : "read-only");
   return image;
}

void
image_coordinates(struct reader *reader, const struct type *image, unsigned kinds,
                  struct ir_value **coordinates)
{
   struct value given = reader_value(reader, 1);
   uint32_t needed = image_types[image->image.type].coordinates;
   type_expect_lanes(reader, given.type, kinds, 0);
   if (given.type->bits != 32 || given.type->leaf_count < needed)
      reader_fail(reader, "the image needs %u coordinates of 32 bits", needed);

   for (uint32_t i = 0; i < MOST_COORDINATES; i++)
      coordinates[i] =
         i < needed ? given.leaves[i] : ir_constant(reader->builder.function, given.type->ir, 0);
}

static void
expect_first_level(struct reader *reader, uint32_t index)
{
   const struct ir_value *level = reader_scalar(reader, index, TYPE_NUMBER);
   if (!ir_equals(level, 0))
      reader_refuse(reader, "the level of detail must be a constant zero (capability ImageMipmap)");
}

/* How texels extend follows from the image's format, so the masks that say it are not needed. */
static void
check_image_operands(struct reader *reader, uint32_t index)
{
   const uint32_t known = SpvImageOperandsLodMask | SpvImageOperandsSignExtendMask |
                          SpvImageOperandsZeroExtendMask | SpvImageOperandsNontemporalMask;
   if (index == reader->instruction.operand_count)
      return;

   uint32_t mask = reader_word(reader, index++);
   if (mask & ~known)
      reader_refuse(reader, "image operands %#x are not supported", mask & ~known);
   if (mask & SpvImageOperandsLodMask)
      expect_first_level(reader, index++);
   reader_expect_operands(reader, index);
}

/* The IR type that the lanes of a texel travel in. */
static enum ir_type
texel_type(struct reader *reader, const struct type *type)
{
   type_expect_lanes(reader, type, TYPE_NUMBER, TEXEL_LANES);
   if (type->bits != 32 && type->ir != IR_F16)
      reader_fail(reader, "a texel must be four 32-bit integers, floats or halves");
   return type->ir == IR_F16 ? IR_F32 : type->ir;
}

static struct ir_value *
convert_lane(struct reader *reader, struct ir_value *lane, enum ir_type type)
{
   return lane->type == type ? lane
                             : builtins_convert(&reader->site, lane, &(struct builtins_conversion){type});
}

void
read_texel_read(struct reader *reader)
{
   bool is_sampled = reader->instruction.rule->operation == TYPE_SAMPLED_IMAGE;
   struct value image = image_operand(reader, reader->instruction.rule->operation, COMPILER_ACCESS_READ);
   if (is_sampled && image.type->image.access != COMPILER_ACCESS_READ)
      reader_fail(reader, "only a read-only image can be sampled");

   struct ir_value *operands[2 + MOST_COORDINATES] = {
      image.leaves[0], is_sampled ? image.leaves[1] : ir_constant(reader->builder.function, IR_I64, 0)};
   image_coordinates(reader, image.type, is_sampled ? TYPE_NUMBER : TYPE_INTEGER, operands + 2);
   check_image_operands(reader, 2);

   const struct type *type = reader->instruction.type;
   struct ir_value *texel =
      ir_emit(&reader->builder, IR_OP_IMAGE_READ, texel_type(reader, type), ARRAY_LENGTH(operands), operands);
   texel->lanes = TEXEL_LANES;

   struct ir_value **results = reader_results(reader);
   for (uint32_t i = 0; i < TEXEL_LANES; i++)
      results[i] = convert_lane(reader, ir_extract(&reader->builder, texel, i), type->ir);
}

void
read_texel_write(struct reader *reader)
{
   struct value image = image_operand(reader, TYPE_IMAGE, COMPILER_ACCESS_WRITE);
   struct ir_value *operands[1 + MOST_COORDINATES + TEXEL_LANES] = {image.leaves[0]};
   image_coordinates(reader, image.type, TYPE_INTEGER, operands + 1);
   check_image_operands(reader, 3);

   struct value texel = reader_value(reader, 2);
   enum ir_type type = texel_type(reader, texel.type);
   for (uint32_t i = 0; i < TEXEL_LANES; i++)
      operands[1 + MOST_COORDINATES + i] = convert_lane(reader, texel.leaves[i], type);
   ir_emit(&reader->builder, IR_OP_IMAGE_WRITE, IR_VOID, ARRAY_LENGTH(operands), operands);
}

/* The result is this many consecutive words of the image's shape. */
static void
query(struct reader *reader, struct value image, uint32_t first_word, uint32_t count)
{
   const struct type *type = reader->instruction.type;
   type_expect_lanes(reader, type, TYPE_INTEGER, count);

   struct ir_value **results = reader_results(reader);
   for (uint32_t i = 0; i < count; i++) {
      struct ir_value *word = ir_emit(&reader->builder, IR_OP_IMAGE_QUERY, IR_I32, 1, image.leaves);
      word->index = first_word + i;
      results[i] = integer_wrap(reader, type, ir_resize(&reader->builder, type->ir, word, false));
   }
}

void
read_image_size(struct reader *reader)
{
   struct value image = image_operand(reader, TYPE_IMAGE, 0);
   if (reader->instruction.opcode == SpvOpImageQuerySizeLod)
      expect_first_level(reader, 1);
   query(reader, image, SHAPE_WORD(extent), image_types[image.type->image.type].coordinates);
}

void
read_image_format(struct reader *reader)
{
   bool of_order = reader->instruction.opcode == SpvOpImageQueryOrder;
   query(reader, image_operand(reader, TYPE_IMAGE, 0),
         of_order ? SHAPE_WORD(channel_order) : SHAPE_WORD(channel_type), 1);
}
