/* Binds the images that a kernel uses, and rewrites its operations on them for the modes of the variant. */
#include "compiler/lower/images.h"

#include "compiler/lower/lanes.h"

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
            ir_replace(value, image_shape_word(&use, value->index));
         } else if (value->opcode == IR_OP_IMAGE_READ) {
            struct image_use use = begin_use(lowering, value, shapes);
            bind(&use, COMPILER_ACCESS_READ);
            lower_lanes_replace(&lanes, value, lower_image_read(&use, value));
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
