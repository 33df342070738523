/* What a module says about itself and about its ids: names, strings and decorations.
 *
 * Decorations that only make promises or serve other tools are dropped.
 */
#include "compiler/spirv/read/instructions.h"

#include <string.h>

void
read_nothing(struct reader *reader)
{
}

void
read_memory_model(struct reader *reader)
{
   uint32_t addressing = reader_word(reader, 0);
   if (addressing == SpvAddressingModelPhysical32)
      reader_refuse(reader, "addressing model Physical32 is not supported: compile for spir64");
   if (addressing != SpvAddressingModelPhysical64 || reader_word(reader, 1) != SpvMemoryModelOpenCL)
      reader_refuse(reader, "not an OpenCL module: the models must be Physical64 and OpenCL");
   reader->has_memory_model = true;
}

void
read_set_import(struct reader *reader)
{
   static const char *const ignored[] = {"NonSemantic.", "OpenCL.DebugInfo.100", "DebugInfo", "SPIRV.debug"};

   const char *name = reader_string(reader, &(uint32_t){0});
   if (strcmp(name, "OpenCL.std") == 0) {
      reader->instruction.result->kind = ID_OPENCL_SET;
      return;
   }

   for (size_t i = 0; i < ARRAY_LENGTH(ignored); i++) {
      if (strncmp(name, ignored[i], strlen(ignored[i])) == 0) {
         reader->instruction.result->kind = ID_IGNORED_SET;
         return;
      }
   }
   reader_refuse(reader, "instruction set '%s' is not supported", name);
}

void
read_string(struct reader *reader)
{
   reader->instruction.result->kind = ID_IGNORED;
   kernels_note_string(reader, reader_string(reader, &(uint32_t){0}));
}

void
read_name(struct reader *reader)
{
   reader_any_id(reader, 0)->name = reader_string(reader, &(uint32_t){1});
}

static void
decorate(struct reader *reader, uint32_t index, const struct decorations *added)
{
   struct id *target = reader_any_id(reader, index);
   if (target->kind == ID_TYPE || target->kind == ID_CONSTANT || target->kind == ID_FUNCTION)
      reader_fail(reader, "comes after the definition of %%%u", reader_word(reader, index));

   struct decorations *merged = arena_copy(reader->scratch, target->decorations, sizeof(*merged));
   merged->flags |= added->flags;
   merged->fast_math |= added->fast_math;
   merged->alignment = MAX(merged->alignment, added->alignment);
   if (added->flags & DECORATION_SPECIALIZABLE)
      merged->specialization = added->specialization;
   if (added->flags & DECORATION_BUILT_IN)
      merged->built_in = added->built_in;
   if (added->rounding)
      merged->rounding = added->rounding;
   if (added->linkage_name) {
      merged->linkage_name = added->linkage_name;
      merged->linkage = added->linkage;
   }
   target->decorations = merged;
}

static uint32_t
decoration_flag(uint32_t decoration)
{
   switch (decoration) {
   case SpvDecorationBuiltIn: return DECORATION_BUILT_IN;
   case SpvDecorationSpecId: return DECORATION_SPECIALIZABLE;
   case SpvDecorationConstant: return DECORATION_CONSTANT;
   case SpvDecorationVolatile: return DECORATION_VOLATILE;
   case SpvDecorationRestrict: return DECORATION_RESTRICT;
   case SpvDecorationCPacked: return DECORATION_PACKED;
   case SpvDecorationSaturatedConversion: return DECORATION_SATURATED;
   case SpvDecorationNoSignedWrap: return DECORATION_NO_SIGNED_WRAP;
   case SpvDecorationNoUnsignedWrap: return DECORATION_NO_UNSIGNED_WRAP;
   case SpvDecorationNoContraction: return DECORATION_NO_CONTRACTION;
   default: return 0;
   }
}

static uint32_t
attribute_flag(uint32_t attribute)
{
   switch (attribute) {
   case SpvFunctionParameterAttributeByVal: return DECORATION_BY_VALUE;
   case SpvFunctionParameterAttributeNoAlias: return DECORATION_RESTRICT;
   case SpvFunctionParameterAttributeNoWrite: return DECORATION_CONSTANT;
   default: return 0;
   }
}

static enum builtins_rounding
rounding_operand(struct reader *reader)
{
   static const enum builtins_rounding modes[] = {
      [SpvFPRoundingModeRTE] = BUILTINS_ROUND_EVEN,
      [SpvFPRoundingModeRTZ] = BUILTINS_ROUND_ZERO,
      [SpvFPRoundingModeRTP] = BUILTINS_ROUND_UP,
      [SpvFPRoundingModeRTN] = BUILTINS_ROUND_DOWN,
   };

   uint32_t mode = reader_word(reader, 2);
   if (mode >= ARRAY_LENGTH(modes))
      reader_fail(reader, "%u is not a rounding mode", mode);
   return modes[mode];
}

static uint32_t
alignment_operand(struct reader *reader)
{
   uint32_t alignment = reader_word(reader, 2);
   if (alignment && !is_power_of_two(alignment))
      reader_fail(reader, "alignment %u is not a power of two", alignment);
   return alignment;
}

static void
read_linkage(struct reader *reader, struct decorations *decorations)
{
   uint32_t index = 2;
   decorations->linkage_name = reader_string(reader, &index);
   decorations->linkage = reader_word(reader, index);
   if (strlen(decorations->linkage_name) > SPIRV_MAX_LINKAGE_NAME)
      reader_refuse(reader, "the name is longer than %u bytes", SPIRV_MAX_LINKAGE_NAME);
   if (decorations->linkage > SpvLinkageTypeLinkOnceODR)
      reader_refuse(reader, "linkage type %u is not supported", decorations->linkage);
}

void
read_decoration(struct reader *reader)
{
   bool of_member = reader->instruction.opcode == SpvOpMemberDecorate;
   uint32_t decoration = reader_word(reader, of_member ? 2 : 1);
   if (decoration == SpvDecorationOffset || decoration == SpvDecorationArrayStride)
      reader_refuse(reader, "decoration %s is not supported: kernels have the layout of OpenCL C",
                    spirv_decoration_name(decoration));
   if (of_member)
      return;

   struct decorations added = {.flags = decoration_flag(decoration)};
   switch (decoration) {
   case SpvDecorationBuiltIn: added.built_in = reader_word(reader, 2); break;
   case SpvDecorationSpecId: added.specialization = reader_word(reader, 2); break;
   case SpvDecorationFuncParamAttr: added.flags = attribute_flag(reader_word(reader, 2)); break;
   case SpvDecorationFPFastMathMode: added.fast_math = reader_word(reader, 2); break;
   case SpvDecorationFPRoundingMode: added.rounding = rounding_operand(reader); break;
   case SpvDecorationAlignment: added.alignment = alignment_operand(reader); break;
   case SpvDecorationLinkageAttributes: read_linkage(reader, &added); break;
   }
   decorate(reader, 0, &added);
}

void
read_decoration_group(struct reader *reader)
{
   reader->instruction.result->kind = ID_GROUP;
}

void
read_group_decoration(struct reader *reader)
{
   const struct decorations *group = reader_id(reader, 0, ID_GROUP)->decorations;
   for (uint32_t i = 1; i < reader->instruction.operand_count; i++)
      decorate(reader, i, group);
}
