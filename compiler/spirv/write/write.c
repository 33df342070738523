/* The module around the code: one function, its entry point and its execution modes. */
#include "compiler/spirv/write/writer.h"

static uint32_t
write_function(struct writer *writer)
{
   struct assembly *assembly = &writer->assembly;
   struct structure structure = spirv_structurize(writer->function);
   writer->values = ir_scratch_array(writer->function, struct written_value, writer->function->value_count);
   writer->scope_ends = ir_scratch_array(writer->function, uint32_t, writer->function->blocks.count);
   writer_find_scopes(writer, &structure);

   uint32_t nothing = assembly_type(assembly, IR_VOID, 1);
   uint32_t type = assembly_declare(assembly, SpvOpTypeFunction, 0, OPERANDS(nothing));
   uint32_t id = assembly_result(assembly, SECTION_VARIABLES, SpvOpFunction, nothing,
                                 OPERANDS(SpvFunctionControlMaskNone, type));
   assembly_result(assembly, SECTION_VARIABLES, SpvOpLabel, 0, NO_OPERANDS);
   writer_steps(writer, &structure);
   writer_do(writer, SpvOpReturn, NO_OPERANDS);
   writer_do(writer, SpvOpFunctionEnd, NO_OPERANDS);
   return id;
}

/* Every width gets the same modes, which all devices allow. */
static void
write_float_modes(struct assembly *assembly, uint32_t entry)
{
   static const struct {
      enum compiler_feature feature;
      SpvCapability capability;
      SpvExecutionMode mode;
   } modes[] = {
      {COMPILER_FEATURE_PRESERVE_SPECIALS, SpvCapabilitySignedZeroInfNanPreserve,
       SpvExecutionModeSignedZeroInfNanPreserve},
      {COMPILER_FEATURE_ROUND_TO_EVEN, SpvCapabilityRoundingModeRTE, SpvExecutionModeRoundingModeRTE},
      {COMPILER_FEATURE_PRESERVE_DENORMALS, SpvCapabilityDenormPreserve, SpvExecutionModeDenormPreserve},
   };
   for (enum ir_type type = IR_F16; type <= IR_F64; type++) {
      for (unsigned i = 0; assembly->scalar_types[type] && i < ARRAY_LENGTH(modes); i++) {
         if (ir_target_has(assembly->context, modes[i].feature)) {
            assembly_require(assembly, modes[i].capability);
            assembly_add(assembly, SECTION_PREAMBLE, SpvOpExecutionMode,
                         OPERANDS(entry, modes[i].mode, ir_type_bits(type)));
         }
      }
   }
}

static void
write_preamble(struct writer *writer, uint32_t entry)
{
   struct assembly *assembly = &writer->assembly;
   const uint32_t flat_size[3] = {shader_interface_group_size(writer->interface), 1, 1};
   const uint32_t *size = writer->interface->is_flat ? flat_size : writer->interface->variant->local_size;
   SpvAddressingModel addressing = SpvAddressingModelLogical;
   if (writer->uses_addresses) {
      addressing = SpvAddressingModelPhysicalStorageBuffer64;
      assembly_require(assembly, SpvCapabilityPhysicalStorageBufferAddresses);
   }

   assembly_add_named(assembly, SpvOpExtInstImport, OPERANDS(writer->glsl), "GLSL.std.450", NO_OPERANDS);
   assembly_add(assembly, SECTION_PREAMBLE, SpvOpMemoryModel, OPERANDS(addressing, SpvMemoryModelGLSL450));
   assembly_add_named(assembly, SpvOpEntryPoint, OPERANDS(SpvExecutionModelGLCompute, entry), "main",
                      (struct operands){assembly->global_variables.items, assembly->global_variables.count});
   assembly_add(assembly, SECTION_PREAMBLE, SpvOpExecutionMode,
                OPERANDS(entry, SpvExecutionModeLocalSize, size[0], size[1], size[2]));
   write_float_modes(assembly, entry);
}

spirv_words
spirv_write(struct ir_function *function, const struct shader_interface *interface)
{
   struct writer writer = {
      .assembly.context = ir_context_of(function), .function = function, .interface = interface};
   writer.glsl = assembly_new_id(&writer.assembly);
   assembly_require(&writer.assembly, SpvCapabilityShader);
   write_preamble(&writer, write_function(&writer));
   return assembly_finish(&writer.assembly);
}
