#include "compiler/spirv/write/assembly.h"

#include <string.h>

#define SPIRV_1_5 0x10500
#define LONGEST_KEY 12

static void
append(struct arena *arena, spirv_words *words, struct operands operands)
{
   for (uint32_t i = 0; i < operands.count; i++)
      array_push(arena, words, operands.words[i]);
}

static void
add_parts(struct assembly *assembly, enum section section, SpvOp opcode, struct operands head,
          struct operands tail)
{
   struct arena *scratch = &assembly->context->scratch;
   uint32_t length = 1 + head.count + tail.count;
   if (length > UINT16_MAX)
      ir_fail(assembly->context, COMPILER_UNSUPPORTED, "it has more variables than SPIR-V can list");

   array_push(scratch, &assembly->sections[section], length << SpvWordCountShift | opcode);
   append(scratch, &assembly->sections[section], head);
   append(scratch, &assembly->sections[section], tail);
}

void
assembly_add(struct assembly *assembly, enum section section, SpvOp opcode, struct operands operands)
{
   add_parts(assembly, section, opcode, NO_OPERANDS, operands);
}

uint32_t
assembly_result(struct assembly *assembly, enum section section, SpvOp opcode, uint32_t type,
                struct operands operands)
{
   uint32_t id = assembly_new_id(assembly);
   add_parts(assembly, section, opcode, type ? OPERANDS(type, id) : OPERANDS(id), operands);
   return id;
}

uint32_t *
assembly_remember(struct assembly *assembly, struct operands key)
{
   struct arena *scratch = &assembly->context->scratch;
   void **place = map_insert(scratch, &assembly->unique, key.words, key.count * sizeof(*key.words));
   if (!*place)
      *place = arena_new(scratch, uint32_t);
   return *place;
}

uint32_t
assembly_declare(struct assembly *assembly, SpvOp opcode, uint32_t type, struct operands operands)
{
   uint32_t key[LONGEST_KEY] = {opcode, type};
   assert(2 + operands.count <= LONGEST_KEY);
   for (uint32_t i = 0; i < operands.count; i++)
      key[2 + i] = operands.words[i];

   uint32_t *id = assembly_remember(assembly, (struct operands){key, 2 + operands.count});
   if (!*id)
      *id = assembly_result(assembly, SECTION_DECLARATIONS, opcode, type, operands);
   return *id;
}

bool
assembly_require(struct assembly *assembly, SpvCapability capability)
{
   uint32_t *is_declared = assembly_remember(assembly, OPERANDS(SpvOpCapability, capability));
   if (*is_declared)
      return false;
   assembly_add(assembly, SECTION_CAPABILITIES, SpvOpCapability, OPERANDS(capability));
   *is_declared = true;
   return true;
}

static uint32_t
declare_scalar(struct assembly *assembly, enum ir_type type)
{
   static const struct {
      SpvCapability capability;
      enum compiler_feature feature;
   } needs[] = {
      [IR_I8] = {SpvCapabilityInt8},
      [IR_I16] = {SpvCapabilityInt16},
      [IR_I32] = {SpvCapabilityShader},
      [IR_I64] = {SpvCapabilityInt64},
      [IR_F16] = {SpvCapabilityFloat16, COMPILER_FEATURE_FP16},
      [IR_F32] = {SpvCapabilityShader},
      [IR_F64] = {SpvCapabilityFloat64, COMPILER_FEATURE_FP64},
   };
   assert(!ir_type_is_pointer(type));
   if (type == IR_VOID || type == IR_BOOL)
      return assembly_declare(assembly, type == IR_VOID ? SpvOpTypeVoid : SpvOpTypeBool, 0, NO_OPERANDS);

   if (!ir_target_has(assembly->context, needs[type].feature))
      ir_fail(assembly->context, COMPILER_UNSUPPORTED, "the device has no %u-bit floats", ir_type_bits(type));
   assembly_require(assembly, needs[type].capability);
   return ir_type_is_float(type)
             ? assembly_declare(assembly, SpvOpTypeFloat, 0, OPERANDS(ir_type_bits(type)))
             : assembly_declare(assembly, SpvOpTypeInt, 0, OPERANDS(ir_type_bits(type), false));
}

uint32_t
assembly_type(struct assembly *assembly, enum ir_type type, unsigned lanes)
{
   uint32_t *scalar = &assembly->scalar_types[type];
   if (!*scalar)
      *scalar = declare_scalar(assembly, type);
   return lanes > 1 ? assembly_declare(assembly, SpvOpTypeVector, 0, OPERANDS(*scalar, lanes)) : *scalar;
}

uint32_t
assembly_pointer_type(struct assembly *assembly, SpvStorageClass storage, uint32_t pointee)
{
   return assembly_declare(assembly, SpvOpTypePointer, 0, OPERANDS(storage, pointee));
}

uint32_t
assembly_constant(struct assembly *assembly, enum ir_type type, uint64_t bits)
{
   uint32_t type_id = assembly_type(assembly, type, 1);
   if (type == IR_BOOL)
      return assembly_declare(assembly, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type_id, NO_OPERANDS);

   const uint32_t words[] = {(uint32_t)bits, bits >> 32};
   return assembly_declare(assembly, SpvOpConstant, type_id,
                           (struct operands){words, ir_type_bits(type) > 32 ? 2 : 1});
}

uint32_t
assembly_variable(struct assembly *assembly, SpvStorageClass storage, uint32_t type)
{
   bool is_global = storage != SpvStorageClassFunction;
   uint32_t id =
      assembly_result(assembly, is_global ? SECTION_DECLARATIONS : SECTION_VARIABLES, SpvOpVariable,
                      assembly_pointer_type(assembly, storage, type), OPERANDS(storage));
   if (is_global)
      array_push(&assembly->context->scratch, &assembly->global_variables, id);
   return id;
}

uint32_t
assembly_descriptor(struct assembly *assembly, SpvStorageClass storage, uint32_t type, uint32_t binding)
{
   uint32_t id = assembly_variable(assembly, storage, type);
   assembly_add(assembly, SECTION_DECORATIONS, SpvOpDecorate, OPERANDS(id, SpvDecorationDescriptorSet, 0));
   assembly_add(assembly, SECTION_DECORATIONS, SpvOpDecorate, OPERANDS(id, SpvDecorationBinding, binding));
   return id;
}

void
assembly_add_named(struct assembly *assembly, SpvOp opcode, struct operands before, const char *name,
                   struct operands after)
{
   struct arena *scratch = &assembly->context->scratch;
   uint32_t name_words = strlen(name) / 4 + 1;
   uint32_t *padded = arena_new_array(scratch, uint32_t, name_words);
   memcpy(padded, name, strlen(name) + 1);

   spirv_words head = {0};
   append(scratch, &head, before);
   append(scratch, &head, (struct operands){padded, name_words});
   add_parts(assembly, SECTION_PREAMBLE, opcode, (struct operands){head.items, head.count}, after);
}

spirv_words
assembly_finish(struct assembly *assembly)
{
   struct arena *arena = &assembly->context->arena;
   spirv_words words = {0};
   append(arena, &words, OPERANDS(SpvMagicNumber, SPIRV_1_5, 0, assembly->last_id + 1, 0));
   for (unsigned i = 0; i < SECTION_COUNT; i++)
      append(arena, &words, (struct operands){assembly->sections[i].items, assembly->sections[i].count});
   return words;
}
