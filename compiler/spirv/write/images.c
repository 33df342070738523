/* Image variables, and the fetches, samples and writes on them. No image declares its format. */
#include "compiler/spirv/write/writer.h"

static const struct {
   SpvDim dimension;
   bool is_array;
   unsigned coordinates;
   SpvCapability when_sampled, when_storage;
} image_types[] = {
   [COMPILER_IMAGE_1D] = {SpvDim1D, false, 1, SpvCapabilitySampled1D, SpvCapabilityImage1D},
   [COMPILER_IMAGE_1D_ARRAY] = {SpvDim1D, true, 2, SpvCapabilitySampled1D, SpvCapabilityImage1D},
   [COMPILER_IMAGE_1D_BUFFER] = {SpvDimBuffer, false, 1, SpvCapabilitySampledBuffer,
                                 SpvCapabilityImageBuffer},
   [COMPILER_IMAGE_2D] = {SpvDim2D, false, 2, SpvCapabilityShader, SpvCapabilityShader},
   [COMPILER_IMAGE_2D_ARRAY] = {SpvDim2D, true, 3, SpvCapabilityShader, SpvCapabilityShader},
   [COMPILER_IMAGE_3D] = {SpvDim3D, false, 3, SpvCapabilityShader, SpvCapabilityShader},
};

/* The first operands of an image operation, as ids. */
struct image {
   const struct compiler_argument *argument;
   bool is_sampled;
   bool is_signed; /* Its texels have the one signed type in the module, and are cast. */
   uint32_t type, texel_type;
   uint32_t id, coordinates;
};

static uint32_t
lane_type(struct assembly *assembly, enum compiler_texel texel, bool is_signed)
{
   if (is_signed)
      return assembly_declare(assembly, SpvOpTypeInt, 0, OPERANDS(32, true));
   return assembly_type(assembly, texel == COMPILER_TEXEL_FLOAT ? IR_F32 : IR_I32, 1);
}

static uint32_t
load_descriptor(struct writer *writer, uint32_t type, uint32_t binding, bool is_storage_image,
                uint32_t access)
{
   uint32_t *variable = assembly_remember(&writer->assembly, OPERANDS(SpvOpImage, binding));
   if (!*variable) {
      *variable = assembly_descriptor(&writer->assembly, SpvStorageClassUniformConstant, type, binding);
      if (is_storage_image)
         writer_decorate(writer,
                         OPERANDS(*variable, access & COMPILER_ACCESS_READ ? SpvDecorationCoherent
                                                                           : SpvDecorationNonReadable));
   }
   return writer_compute(writer, SpvOpLoad, type, OPERANDS(*variable));
}

static struct image
load_image(struct writer *writer, const struct ir_value *value)
{
   struct assembly *assembly = &writer->assembly;
   const struct ir_object *object = ir_operand(value, 0)->object;
   enum compiler_texel texel =
      shader_interface_argument_fact(writer->interface, object->argument) & COMPILER_TEXEL_MASK;

   struct image image = {.argument = &writer->interface->kernel->arguments[object->argument]};
   image.is_sampled = image.argument->image_access == COMPILER_ACCESS_READ;
   image.is_signed = texel >= COMPILER_TEXEL_SIGNED_8 && texel <= COMPILER_TEXEL_SIGNED_32;

   __typeof__(*image_types) *shape = &image_types[image.argument->image_type];
   uint32_t lane = lane_type(assembly, texel, image.is_signed);
   assembly_require(assembly, image.is_sampled ? shape->when_sampled : shape->when_storage);
   image.type = assembly_declare(assembly, SpvOpTypeImage, 0,
                                 OPERANDS(lane, shape->dimension, false, shape->is_array, false,
                                          image.is_sampled ? 1 : 2, SpvImageFormatUnknown));
   image.texel_type = assembly_declare(assembly, SpvOpTypeVector, 0, OPERANDS(lane, 4));
   image.id = load_descriptor(writer, image.type, object->binding, !image.is_sampled,
                              writer->interface->arguments[object->argument].access);
   image.coordinates = writer_vector(writer, value, 1, shape->coordinates);
   return image;
}

static uint32_t
sample(struct writer *writer, const struct image *image, uint32_t sampler_binding)
{
   struct assembly *assembly = &writer->assembly;
   uint32_t sampler_type = assembly_declare(assembly, SpvOpTypeSampler, 0, NO_OPERANDS);
   uint32_t sampler = load_descriptor(writer, sampler_type, sampler_binding, false, 0);
   uint32_t pair_type = assembly_declare(assembly, SpvOpTypeSampledImage, 0, OPERANDS(image->type));
   uint32_t pair = writer_compute(writer, SpvOpSampledImage, pair_type, OPERANDS(image->id, sampler));
   return writer_compute(
      writer, SpvOpImageSampleExplicitLod, image->texel_type,
      OPERANDS(pair, image->coordinates, SpvImageOperandsLodMask, assembly_constant(assembly, IR_F32, 0)));
}

uint32_t
writer_image_read(struct writer *writer, const struct ir_value *read)
{
   struct image image = load_image(writer, read);
   if (read->opcode == IR_OP_IMAGE_SAMPLE)
      return sample(writer, &image, read->index);

   if (!image.is_sampled)
      assembly_require(&writer->assembly, SpvCapabilityStorageImageReadWithoutFormat);
   uint32_t texel = writer_compute(writer, image.is_sampled ? SpvOpImageFetch : SpvOpImageRead,
                                   image.texel_type, OPERANDS(image.id, image.coordinates));
   return image.is_signed
             ? writer_compute(writer, SpvOpBitcast, writer_type_of(writer, read), OPERANDS(texel))
             : texel;
}

uint32_t
writer_image_write(struct writer *writer, const struct ir_value *write)
{
   struct image image = load_image(writer, write);
   uint32_t texel = writer_vector(writer, write, 4, 4);
   if (image.is_signed)
      texel = writer_compute(writer, SpvOpBitcast, image.texel_type, OPERANDS(texel));

   assembly_require(&writer->assembly, SpvCapabilityStorageImageWriteWithoutFormat);
   writer_do(writer, SpvOpImageWrite, OPERANDS(image.id, image.coordinates, texel));
   return 0;
}
