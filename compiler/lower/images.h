/* What the lowering of image reads shares with that of the other image operations. */
#pragma once

#include "compiler/lower/lower.h"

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

/* A word of the image's struct compiler_image_shape. */
static inline struct ir_value *
image_shape_word(struct image_use *use, unsigned index)
{
   struct ir_value *shape = ir_address(use->builder.function, use->shape);
   return ir_load(&use->builder, IR_I32, 1, ir_immediate(&use->builder, IR_OP_PTR_ADD, shape, index * 4), 4,
                  NULL);
}

/* Returns the lanes of the texel. */
struct ir_value **lower_image_read(struct image_use *use, const struct ir_value *read);
