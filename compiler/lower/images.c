/* OpenCL's image reads and writes, for the modes of the variant.
 *
 * A nearest read computes its texel as the OpenCL specification does and fetches it: going through normalised
 * coordinates could pick the neighbour. Only a linear read uses a sampler.
 */
#include "compiler/ir/evaluate.h"
#include "compiler/lower/lanes.h"
#include "compiler/lower/lower.h"

static const struct {
   unsigned dimensions;
   bool is_array;
} image_types[] = {
   [COMPILER_IMAGE_1D] = {1, false},        [COMPILER_IMAGE_1D_ARRAY] = {1, true},
   [COMPILER_IMAGE_1D_BUFFER] = {1, false}, [COMPILER_IMAGE_2D] = {2, false},
   [COMPILER_IMAGE_2D_ARRAY] = {2, true},   [COMPILER_IMAGE_3D] = {3, false},
};

/* One operation on an image. */
struct image_use {
   struct ir_builder builder;
   struct shader_interface *interface;
   struct ir_value *image;
   const struct compiler_argument *argument;
   struct ir_object *shape;
   uint32_t mode, sampler;
   enum compiler_texel texel;
};

static struct ir_value *
shape_word(struct image_use *use, unsigned index)
{
   struct ir_value *shape = ir_address(use->builder.function, use->shape);
   return ir_load(&use->builder, IR_I32, 1, ir_immediate(&use->builder, IR_OP_PTR_ADD, shape, index * 4), 4,
                  NULL);
}

static struct ir_value *
with_float(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, double b)
{
   return ir_binary(builder, opcode, a, ir_float_constant(builder->function, IR_F32, b));
}

/* Far outside any image, a coordinate only has to stay outside. */
static struct ir_value *
to_integer(struct ir_builder *builder, enum ir_opcode rounding, struct ir_value *coordinate)
{
   coordinate = with_float(builder, IR_OP_FMAX, ir_unary(builder, rounding, coordinate), -1);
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
   return use->sampler ? clamp_to_extent(&use->builder, coordinate, shape_word(use, axis)) : coordinate;
}

/* The index of the nearest texel along an axis; outside the image unless the sampler repeats it. */
static struct ir_value *
nearest_index(struct image_use *use, struct ir_value *coordinate, struct ir_value *extent)
{
   struct ir_builder *builder = &use->builder;
   enum compiler_addressing addressing = use->sampler & COMPILER_ADDRESS_MASK;
   if (coordinate->type != IR_F32)
      return coordinate;

   if (addressing == COMPILER_ADDRESS_REPEAT) {
      coordinate = ir_binary(builder, IR_OP_FSUB, coordinate, ir_unary(builder, IR_OP_FLOOR, coordinate));
   } else if (addressing == COMPILER_ADDRESS_MIRRORED_REPEAT) {
      struct ir_value *half =
         ir_unary(builder, IR_OP_ROUND_EVEN, with_float(builder, IR_OP_FMUL, coordinate, 0.5));
      struct ir_value *even = with_float(builder, IR_OP_FMUL, half, 2);
      coordinate = ir_unary(builder, IR_OP_FABS, ir_binary(builder, IR_OP_FSUB, coordinate, even));
   }
   if (use->sampler & COMPILER_SAMPLER_NORMALIZED)
      coordinate =
         ir_binary(builder, IR_OP_FMUL, coordinate, ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, extent));

   struct ir_value *index = to_integer(builder, IR_OP_FLOOR, coordinate);
   if (addressing != COMPILER_ADDRESS_REPEAT)
      return index;
   struct ir_value *is_inside = ir_binary(builder, IR_OP_SLT, index, extent);
   return ir_select(builder, is_inside, index, ir_constant(builder->function, IR_I32, 0));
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

static void
read_nearest(struct image_use *use, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_builder *builder = &use->builder;
   enum compiler_addressing addressing = use->sampler & COMPILER_ADDRESS_MASK;
   struct ir_value *zero = ir_constant(builder->function, IR_I32, 0);
   struct ir_value *operands[4] = {use->image, zero, zero, zero};
   struct ir_value *is_inside = ir_constant(builder->function, IR_BOOL, true);

   unsigned axis = 0;
   for (; axis < image_types[use->argument->image_type].dimensions; axis++) {
      struct ir_value *extent = shape_word(use, axis);
      struct ir_value *index = nearest_index(use, coordinates[axis], extent);
      if (addressing == COMPILER_ADDRESS_CLAMP)
         is_inside = ir_binary(builder, IR_OP_AND, is_inside, ir_binary(builder, IR_OP_ULT, index, extent));
      operands[1 + axis] = use->sampler ? clamp_to_extent(builder, index, extent) : index;
   }
   if (image_types[use->argument->image_type].is_array)
      operands[1 + axis] = layer(use, coordinates[axis], axis);

   emit_read(use, IR_OP_IMAGE_FETCH, operands, texel);
   apply_border(use, is_inside, texel);
}

static void
read_linear(struct image_use *use, struct ir_value *const *coordinates, struct ir_value **texel)
{
   struct ir_builder *builder = &use->builder;
   struct ir_value *operands[4] = {use->image, coordinates[0], coordinates[1], coordinates[2]};

   unsigned axis = 0;
   for (; axis < image_types[use->argument->image_type].dimensions; axis++) {
      if (!(use->sampler & COMPILER_SAMPLER_NORMALIZED)) {
         struct ir_value *extent = ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, shape_word(use, axis));
         operands[1 + axis] = ir_binary(builder, IR_OP_FDIV, coordinates[axis], extent);
      }
   }
   if (image_types[use->argument->image_type].is_array)
      operands[1 + axis] = ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, layer(use, coordinates[axis], axis));

   uint32_t sampler = (use->sampler & COMPILER_ADDRESS_MASK) | (use->mode & COMPILER_IMAGE_OPAQUE_BORDER);
   emit_read(use, IR_OP_IMAGE_SAMPLE, operands, texel)->index =
      shader_interface_bind(use->interface, COMPILER_BINDING_SAMPLER, sampler);
}

/* Returns the lanes of the texel. */
static struct ir_value **
lower_read(struct image_use *use, const struct ir_value *read)
{
   if (!ir_is_constant(ir_operand(read, 1)))
      ir_fail(use->interface->context, COMPILER_UNSUPPORTED, "an image read chooses its sampler at run time");
   use->sampler = ir_operand(read, 1)->bits;

   /* OpenCL leaves the result of filtering anything else undefined; Vulkan forbids it. */
   struct ir_value *coordinates[3] = {ir_operand(read, 2), ir_operand(read, 3), ir_operand(read, 4)};
   bool can_filter =
      use->texel == COMPILER_TEXEL_FLOAT && coordinates[0]->type == IR_F32 &&
      use->interface->bindings.items[use->image->object->binding].kind == COMPILER_BINDING_SAMPLED_IMAGE;

   struct ir_value **texel = ir_scratch_array(use->builder.function, struct ir_value *, 4);
   if (can_filter && (use->sampler & COMPILER_SAMPLER_LINEAR))
      read_linear(use, coordinates, texel);
   else
      read_nearest(use, coordinates, texel);

   for (unsigned i = 0; i < 4; i++)
      texel[i] = ir_reinterpret(&use->builder, read->type, texel[i]);
   return texel;
}

/* OpenCL saturates an integer that does not fit its channel, and normalises NaN to 0; Vulkan does not say. */
static struct ir_value *
fit_channel(struct image_use *use, struct ir_value *lane)
{
   struct ir_builder *builder = &use->builder;
   lane = ir_reinterpret(builder, use->texel == COMPILER_TEXEL_FLOAT ? IR_F32 : IR_I32, lane);
   if (lane->type == IR_F32 && (use->mode & COMPILER_IMAGE_NORMALIZED))
      return ir_select(builder, ir_binary(builder, IR_OP_FEQ, lane, lane), lane,
                       ir_constant(builder->function, IR_F32, 0));

   switch (use->texel) {
   case COMPILER_TEXEL_SIGNED_8:
      return ir_immediate(builder, IR_OP_SMAX, ir_immediate(builder, IR_OP_SMIN, lane, INT8_MAX), INT8_MIN);
   case COMPILER_TEXEL_SIGNED_16:
      return ir_immediate(builder, IR_OP_SMAX, ir_immediate(builder, IR_OP_SMIN, lane, INT16_MAX), INT16_MIN);
   case COMPILER_TEXEL_UNSIGNED_8: return ir_immediate(builder, IR_OP_UMIN, lane, UINT8_MAX);
   case COMPILER_TEXEL_UNSIGNED_16: return ir_immediate(builder, IR_OP_UMIN, lane, UINT16_MAX);
   default: return lane;
   }
}

static void
bind(struct image_use *use, enum compiler_access access)
{
   struct ir_object *object = use->image->object;
   if (!(use->argument->image_access & access))
      ir_fail(use->interface->context, COMPILER_INVALID,
              "image argument %d is %s against its access qualifier", object->argument,
              access == COMPILER_ACCESS_READ ? "read" : "written");

   bool is_sampled = use->argument->image_access == COMPILER_ACCESS_READ;
   enum compiler_binding_kind kind =
      is_sampled ? COMPILER_BINDING_SAMPLED_IMAGE : COMPILER_BINDING_STORAGE_IMAGE;
   if (use->argument->image_type == COMPILER_IMAGE_1D_BUFFER)
      kind = is_sampled ? COMPILER_BINDING_UNIFORM_TEXEL_BUFFER : COMPILER_BINDING_STORAGE_TEXEL_BUFFER;

   object->binding = shader_interface_bind(use->interface, kind, object->argument);
   use->interface->arguments[object->argument].access |= access;
}

/* `shapes` has a place for each argument. */
static struct image_use
begin_use(struct lowering *lowering, struct ir_value *value, struct ir_object **shapes)
{
   struct shader_interface *interface = lowering->interface;
   struct ir_value *image = ir_operand(value, 0);
   if (image->opcode != IR_OP_ADDRESS)
      ir_fail(interface->context, COMPILER_UNSUPPORTED, "an image is chosen at run time");

   int32_t argument = image->object->argument;
   if (!shapes[argument]) {
      shapes[argument] = ir_object_create(lowering->function->module, "shape", IR_ARGUMENTS,
                                          sizeof(struct compiler_image_shape), 4);
      shapes[argument]->argument = argument;
   }

   uint32_t mode = shader_interface_argument_fact(interface, argument);
   return (struct image_use){
      .builder = ir_builder_before(lowering->function, value),
      .interface = interface,
      .image = image,
      .argument = &interface->kernel->arguments[argument],
      .shape = shapes[argument],
      .mode = mode,
      .texel = mode & COMPILER_TEXEL_MASK,
   };
}

void
lower_images(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   struct ir_object **shapes =
      ir_scratch_array(function, struct ir_object *, lowering->interface->kernel->argument_count);
   struct lower_lanes lanes = lower_lanes_create(function);

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_IMAGE_QUERY) {
            struct image_use use = begin_use(lowering, value, shapes);
            ir_replace(value, shape_word(&use, value->index));
         } else if (value->opcode == IR_OP_IMAGE_READ) {
            struct image_use use = begin_use(lowering, value, shapes);
            bind(&use, COMPILER_ACCESS_READ);
            lower_lanes_replace(&lanes, value, lower_read(&use, value));
         } else if (value->opcode == IR_OP_IMAGE_WRITE) {
            struct image_use use = begin_use(lowering, value, shapes);
            bind(&use, COMPILER_ACCESS_WRITE);
            for (unsigned i = 4; i < 8; i++)
               value->operands[i] = fit_channel(&use, ir_operand(value, i));
         }
      }
   }
   lower_lanes_finish(&lanes);
}
