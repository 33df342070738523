/* OpenCL's image reads, for the modes of the variant.
 *
 * A nearest read computes its texel as the OpenCL specification does, since dividing a coordinate by the size
 * could pick the neighbour. A linear read uses a sampler where that is accurate.
 */
#include "compiler/ir/evaluate.h"
#include "compiler/lower/images.h"

static const struct {
   unsigned dimensions;
   bool is_array;
} image_types[] = {
   [COMPILER_IMAGE_1D] = {1, false},        [COMPILER_IMAGE_1D_ARRAY] = {1, true},
   [COMPILER_IMAGE_1D_BUFFER] = {1, false}, [COMPILER_IMAGE_2D] = {2, false},
   [COMPILER_IMAGE_2D_ARRAY] = {2, true},   [COMPILER_IMAGE_3D] = {3, false},
};

static struct ir_value *
with_float(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, double b)
{
   return ir_binary(builder, opcode, a, ir_float_constant(builder->function, IR_F32, b));
}

/* Far outside any image, a coordinate only has to stay outside. */
static struct ir_value *
to_integer(struct ir_builder *builder, enum ir_opcode rounding, struct ir_value *coordinate)
{
   coordinate = with_float(builder, IR_OP_FMAX, ir_unary(builder, rounding, coordinate), -2);
   return ir_convert(builder, IR_OP_FLOAT_TO_S, IR_I32, with_float(builder, IR_OP_FMIN, coordinate, 0x1p30));
}

static struct ir_value *
clamp_to_extent(struct ir_builder *builder, struct ir_value *index, struct ir_value *extent)
{
   struct ir_value *last = ir_immediate(builder, IR_OP_SUB, extent, 1);
   return ir_binary(builder, IR_OP_SMIN, ir_immediate(builder, IR_OP_SMAX, index, 0), last);
}

static struct ir_value *
layer(struct image_use *use, struct ir_value *coordinate, unsigned axis)
{
   if (coordinate->type == IR_F32)
      coordinate = to_integer(&use->builder, IR_OP_ROUND_EVEN, coordinate);
   return use->sampler ? clamp_to_extent(&use->builder, coordinate, image_shape_word(use, axis)) : coordinate;
}

static enum compiler_addressing
addressing_of(const struct image_use *use)
{
   return use->sampler & COMPILER_ADDRESS_MASK;
}

static unsigned
dimensions_of(const struct image_use *use)
{
   unsigned dimensions = image_types[use->argument->image_type].dimensions;
   assert(dimensions + image_types[use->argument->image_type].is_array <= 3 && dimensions <= 3);
   return dimensions;
}

static struct ir_value *
float_extent(struct image_use *use, unsigned axis)
{
   return ir_convert(&use->builder, IR_OP_S_TO_FLOAT, IR_F32, image_shape_word(use, axis));
}

/* A coordinate in texels; it can be outside the image unless the sampler repeats that. */
static struct ir_value *
unnormalize(struct image_use *use, struct ir_value *coordinate, unsigned axis)
{
   struct ir_builder *builder = &use->builder;
   if (addressing_of(use) == COMPILER_ADDRESS_REPEAT) {
      coordinate = ir_binary(builder, IR_OP_FSUB, coordinate, ir_unary(builder, IR_OP_FLOOR, coordinate));
   } else if (addressing_of(use) == COMPILER_ADDRESS_MIRRORED_REPEAT) {
      struct ir_value *half =
         ir_unary(builder, IR_OP_ROUND_EVEN, with_float(builder, IR_OP_FMUL, coordinate, 0.5));
      struct ir_value *even = with_float(builder, IR_OP_FMUL, half, 2);
      coordinate = ir_unary(builder, IR_OP_FABS, ir_binary(builder, IR_OP_FSUB, coordinate, even));
   }
   if (!(use->sampler & COMPILER_SAMPLER_NORMALIZED))
      return coordinate;
   return ir_binary(builder, IR_OP_FMUL, coordinate, float_extent(use, axis));
}

/* With repetition, an index is at most one texel outside. */
static struct ir_value *
wrap(struct image_use *use, struct ir_value *index, struct ir_value *extent)
{
   struct ir_builder *builder = &use->builder;
   if (addressing_of(use) != COMPILER_ADDRESS_REPEAT)
      return clamp_to_extent(builder, index, extent);
   struct ir_value *opposite = clamp_to_extent(builder, ir_binary(builder, IR_OP_SUB, extent, index), extent);
   return ir_select(builder, ir_binary(builder, IR_OP_ULT, index, extent), index, opposite);
}

static struct ir_value *
emit_read(struct image_use *use, enum ir_opcode opcode, struct ir_value *const *operands,
          struct ir_value **texel)
{
   struct ir_value *read =
      ir_emit(&use->builder, opcode, use->texel == COMPILER_TEXEL_FLOAT ? IR_F32 : IR_I32, 4, operands);
   read->lanes = 4;
   for (unsigned i = 0; i < 4; i++)
      texel[i] = ir_extract(&use->builder, read, i);
   return read;
}

static void
apply_border(struct image_use *use, struct ir_value *is_inside, struct ir_value **texel)
{
   struct ir_function *function = use->builder.function;
   for (unsigned i = 0; i < 4; i++) {
      bool is_one = i == 3 && (use->mode & COMPILER_IMAGE_OPAQUE_BORDER);
      struct ir_value *border = texel[i]->type == IR_F32 ? ir_float_constant(function, IR_F32, is_one)
                                                         : ir_constant(function, IR_I32, is_one);
      texel[i] = ir_select(&use->builder, is_inside, texel[i], border);
   }
}

/* The texel at i32 indices, which the sampler's addressing is applied to. An array's layer is as it was
 * given. */
static void
fetch(struct image_use *use, struct ir_value *const *indices, struct ir_value **texel)
{
   struct ir_builder *builder = &use->builder;
   struct ir_value *zero = ir_constant(builder->function, IR_I32, 0);
   struct ir_value *operands[4] = {use->image, zero, zero, zero};
   struct ir_value *is_inside = ir_constant(builder->function, IR_BOOL, true);

   unsigned axis = 0;
   for (; axis < dimensions_of(use); axis++) {
      struct ir_value *extent = image_shape_word(use, axis);
      if (addressing_of(use) == COMPILER_ADDRESS_CLAMP)
         is_inside =
            ir_binary(builder, IR_OP_AND, is_inside, ir_binary(builder, IR_OP_ULT, indices[axis], extent));
      operands[1 + axis] = use->sampler ? wrap(use, indices[axis], extent) : indices[axis];
   }
   if (image_types[use->argument->image_type].is_array)
      operands[1 + axis] = layer(use, indices[axis], axis);

   emit_read(use, IR_OP_IMAGE_FETCH, operands, texel);
   apply_border(use, is_inside, texel);
}

/* At normalised coordinates. An array's layer is as it was given. */
static void
sample(struct image_use *use, uint32_t sampler, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_value *zero = ir_constant(use->builder.function, IR_F32, 0);
   struct ir_value *operands[4] = {use->image, zero, zero, zero};
   unsigned axis = 0;
   for (; axis < dimensions_of(use); axis++)
      operands[1 + axis] = coordinates[axis];
   if (image_types[use->argument->image_type].is_array)
      operands[1 + axis] =
         ir_convert(&use->builder, IR_OP_S_TO_FLOAT, IR_F32, layer(use, coordinates[axis], axis));

   emit_read(use, IR_OP_IMAGE_SAMPLE, operands, texel)->index = shader_interface_bind(
      use->interface, COMPILER_BINDING_SAMPLER, sampler | (use->mode & COMPILER_IMAGE_OPAQUE_BORDER));
}

static bool
is_sampled(const struct image_use *use)
{
   return use->interface->bindings.items[use->image->object->binding].kind == COMPILER_BINDING_SAMPLED_IMAGE;
}

static struct ir_value *
texel_centre(struct image_use *use, struct ir_value *index, unsigned axis)
{
   struct ir_builder *builder = &use->builder;
   struct ir_value *step = ir_binary(builder, IR_OP_FDIV, ir_float_constant(builder->function, IR_F32, 1),
                                     float_extent(use, axis));
   struct ir_value *centre =
      with_float(builder, IR_OP_FADD, ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, index), 0.5);
   return ir_binary(builder, IR_OP_FMUL, centre, step);
}

static void
read_nearest(struct image_use *use, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_value *indices[3] = {coordinates[0], coordinates[1], coordinates[2]};
   for (unsigned axis = 0; coordinates[0]->type == IR_F32 && axis < dimensions_of(use); axis++)
      indices[axis] = to_integer(&use->builder, IR_OP_FLOOR, unnormalize(use, coordinates[axis], axis));

   /* The commonest read is quicker through a sampler, which does the clamping. */
   if (!is_sampled(use) || !(use->mode & COMPILER_IMAGE_NORMALIZED) ||
       addressing_of(use) != COMPILER_ADDRESS_CLAMP_TO_EDGE) {
      fetch(use, indices, texel);
      return;
   }
   for (unsigned axis = 0; axis < dimensions_of(use); axis++)
      indices[axis] = texel_centre(use, indices[axis], axis);
   sample(use, COMPILER_ADDRESS_CLAMP_TO_EDGE, indices, texel);
}

/* Weighs the texels at the corners around the coordinates. */
static void
filter_in_shader(struct image_use *use, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_builder *builder = &use->builder;
   struct ir_value *one = ir_float_constant(builder->function, IR_F32, 1);
   struct ir_value *first[3] = {0}, *weights[3][2] = {0};
   for (unsigned axis = 0; axis < dimensions_of(use); axis++) {
      struct ir_value *position =
         with_float(builder, IR_OP_FSUB, unnormalize(use, coordinates[axis], axis), 0.5);
      first[axis] = to_integer(builder, IR_OP_FLOOR, position);
      weights[axis][1] = ir_binary(builder, IR_OP_FSUB, position, ir_unary(builder, IR_OP_FLOOR, position));
      weights[axis][0] = ir_binary(builder, IR_OP_FSUB, one, weights[axis][1]);
   }

   for (unsigned corner = 0; corner < 1U << dimensions_of(use); corner++) {
      struct ir_value *indices[3] = {coordinates[0], coordinates[1], coordinates[2]}, *weight = one,
                      *lanes[4];
      for (unsigned axis = 0; axis < dimensions_of(use); axis++) {
         indices[axis] = ir_immediate(builder, IR_OP_ADD, first[axis], corner >> axis & 1);
         weight = ir_binary(builder, IR_OP_FMUL, weight, weights[axis][corner >> axis & 1]);
      }
      fetch(use, indices, lanes);
      for (unsigned i = 0; i < 4; i++)
         texel[i] = corner ? ir_ternary(builder, IR_OP_MAD, weight, lanes[i], texel[i])
                           : ir_binary(builder, IR_OP_FMUL, weight, lanes[i]);
   }
}

/* lavapipe filters 8-bit texels in 8 bits if the sampler clamps to the edge or repeats. Mirroring a
 * coordinate that is kept inside the image gives the edge too, at full precision. */
static void
filter_in_sampler(struct image_use *use, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_builder *builder = &use->builder;
   struct ir_value *places[3] = {coordinates[0], coordinates[1], coordinates[2]};
   bool keeps_edge = addressing_of(use) <= COMPILER_ADDRESS_CLAMP_TO_EDGE;

   for (unsigned axis = 0; axis < dimensions_of(use); axis++) {
      if (!(use->sampler & COMPILER_SAMPLER_NORMALIZED))
         places[axis] = ir_binary(builder, IR_OP_FDIV, places[axis], float_extent(use, axis));
      if (keeps_edge)
         places[axis] = with_float(builder, IR_OP_FMIN, with_float(builder, IR_OP_FMAX, places[axis], 0), 1);
   }
   sample(use, COMPILER_SAMPLER_LINEAR | (keeps_edge ? COMPILER_ADDRESS_MIRRORED_REPEAT : addressing_of(use)),
          places, texel);
}

/* Among floats of any size, the rounding of a division by the extent can outweigh the texel that was meant.
 */
static bool
sampler_is_accurate(const struct image_use *use)
{
   if (use->mode & COMPILER_IMAGE_NORMALIZED)
      return addressing_of(use) != COMPILER_ADDRESS_REPEAT;
   return use->sampler & COMPILER_SAMPLER_NORMALIZED;
}

struct ir_value **
lower_image_read(struct image_use *use, const struct ir_value *read)
{
   if (!ir_is_constant(ir_operand(read, 1)))
      ir_fail(use->interface->context, COMPILER_UNSUPPORTED, "an image read chooses its sampler at run time");
   use->sampler = ir_operand(read, 1)->bits;

   /* OpenCL leaves the result of filtering anything else undefined; Vulkan forbids it. */
   struct ir_value *coordinates[3] = {ir_operand(read, 2), ir_operand(read, 3), ir_operand(read, 4)};
   bool can_filter = use->texel == COMPILER_TEXEL_FLOAT && coordinates[0]->type == IR_F32 && is_sampled(use);

   struct ir_value **texel = ir_scratch_array(use->builder.function, struct ir_value *, 4);
   if (!can_filter || !(use->sampler & COMPILER_SAMPLER_LINEAR))
      read_nearest(use, coordinates, texel);
   else if (sampler_is_accurate(use))
      filter_in_sampler(use, coordinates, texel);
   else
      filter_in_shader(use, coordinates, texel);

   for (unsigned i = 0; i < 4; i++)
      texel[i] = ir_reinterpret(&use->builder, read->type, texel[i]);
   return texel;
}
