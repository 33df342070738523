/* What a kernel knows about its images and samplers.
 *
 * Their modes are facts of the variant, so that a read is straight-line code for the one mode that it uses.
 * The size and the exact format travel as data.
 */
#pragma once

#include <stdint.h>

enum compiler_image_type {
   COMPILER_IMAGE_1D,
   COMPILER_IMAGE_1D_ARRAY,
   COMPILER_IMAGE_1D_BUFFER,
   COMPILER_IMAGE_2D,
   COMPILER_IMAGE_2D_ARRAY,
   COMPILER_IMAGE_3D,
};

/* An image's mode is one of these, plus the two flags. */
enum compiler_texel {
   COMPILER_TEXEL_FLOAT,
   COMPILER_TEXEL_SIGNED_8,
   COMPILER_TEXEL_SIGNED_16,
   COMPILER_TEXEL_SIGNED_32,
   COMPILER_TEXEL_UNSIGNED_8,
   COMPILER_TEXEL_UNSIGNED_16,
   COMPILER_TEXEL_UNSIGNED_32,
};

#define COMPILER_TEXEL_MASK 7
#define COMPILER_IMAGE_OPAQUE_BORDER 8 /* Its channel order has no alpha. */
#define COMPILER_IMAGE_NORMALIZED 16   /* Its floats are stored as integers. */

/* A sampler's mode is one of these, numbered as in SPIR-V, plus the two flags. 0 is a read without a sampler.
 */
enum compiler_addressing {
   COMPILER_ADDRESS_NONE,
   COMPILER_ADDRESS_CLAMP_TO_EDGE,
   COMPILER_ADDRESS_CLAMP,
   COMPILER_ADDRESS_REPEAT,
   COMPILER_ADDRESS_MIRRORED_REPEAT,
};

#define COMPILER_ADDRESS_MASK 7
#define COMPILER_SAMPLER_NORMALIZED 8
#define COMPILER_SAMPLER_LINEAR 16

struct compiler_image_shape {
   uint32_t extent[3];     /* For each coordinate: the layers of an array follow its last dimension. */
   uint32_t channel_order; /* Numbered as in SPIR-V: from 0, in the order of CL_R and CL_SNORM_INT8. */
   uint32_t channel_type;
};
