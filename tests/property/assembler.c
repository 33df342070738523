#include "tests/property/assembler.h"

#include <string.h>

#define SPIRV_1_4 0x10400

static void
append_words(struct assembler *assembler, word_list *section, const uint32_t *words, size_t count)
{
   for (size_t i = 0; i < count; i++)
      array_push(assembler->arena, section, words[i]);
}

static void
append_string(struct assembler *assembler, word_list *section, const char *string)
{
   size_t count = strlen(string) / 4 + 1;
   uint32_t *words = arena_new_array(assembler->arena, uint32_t, count);
   strcpy((char *)words, string);
   append_words(assembler, section, words, count);
}

uint32_t
new_id(struct assembler *assembler, uint32_t type)
{
   array_push(assembler->arena, &assembler->types, type);
   return assembler->types.count - 1;
}

void
append_instruction(struct assembler *assembler, word_list *section, SpvOp opcode, const uint32_t *operands,
                   size_t count)
{
   array_push(assembler->arena, section, (count + 1) << SpvWordCountShift | opcode);
   append_words(assembler, section, operands, count);
}

uint32_t
append_result(struct assembler *assembler, word_list *section, SpvOp opcode, uint32_t type,
              const uint32_t *operands, size_t count)
{
   uint32_t id = new_id(assembler, type);
   array_push(assembler->arena, section, (count + (type ? 3 : 2)) << SpvWordCountShift | opcode);
   append_words(assembler, section, &type, type != 0);
   append_words(assembler, section, &id, 1);
   append_words(assembler, section, operands, count);
   return id;
}

uint32_t
intern(struct assembler *assembler, SpvOp opcode, uint32_t type, const uint32_t *operands, size_t count)
{
   word_list key = {0};
   append_words(assembler, &key, WORDS(opcode, type));
   append_words(assembler, &key, operands, count);

   void **place = map_insert(assembler->arena, &assembler->interned, key.items, key.count * sizeof(uint32_t));
   if (!*place) {
      uint32_t id = append_result(assembler, &assembler->declarations, opcode, type, operands, count);
      *place = arena_copy(assembler->arena, &id, sizeof(id));
   }
   return *(uint32_t *)*place;
}

struct assembler
assembler_create(struct arena *arena)
{
   struct assembler assembler = {.arena = arena};
   new_id(&assembler, 0);
   assembler.opencl = new_id(&assembler, 0);
   return assembler;
}

word_list
assembler_finish(struct assembler *assembler, uint32_t kernel, const char *name)
{
   static const uint32_t capabilities[] = {
      SpvCapabilityAddresses, SpvCapabilityKernel,   SpvCapabilityInt8,           SpvCapabilityInt16,
      SpvCapabilityInt64,     SpvCapabilityVector16, SpvCapabilityGenericPointer, SpvCapabilityGroups,
   };
   word_list module = {0}, import = {0}, entry = {0};
   append_words(assembler, &import, WORDS(assembler->opencl));
   append_string(assembler, &import, "OpenCL.std");
   append_words(assembler, &entry, WORDS(SpvExecutionModelKernel, kernel));
   append_string(assembler, &entry, name);
   append_words(assembler, &entry, assembler->variables.items, assembler->variables.count);

   append_words(assembler, &module, WORDS(SpvMagicNumber, SPIRV_1_4, 0, assembler->types.count, 0));
   for (size_t i = 0; i < ARRAY_LENGTH(capabilities); i++)
      append_instruction(assembler, &module, SpvOpCapability, &capabilities[i], 1);
   append_instruction(assembler, &module, SpvOpExtInstImport, import.items, import.count);
   append_instruction(assembler, &module, SpvOpMemoryModel,
                      WORDS(SpvAddressingModelPhysical64, SpvMemoryModelOpenCL));
   append_instruction(assembler, &module, SpvOpEntryPoint, entry.items, entry.count);
   append_words(assembler, &module, assembler->decorations.items, assembler->decorations.count);
   append_words(assembler, &module, assembler->declarations.items, assembler->declarations.count);
   append_words(assembler, &module, assembler->code.items, assembler->code.count);
   return module;
}

uint32_t
type_of(const struct assembler *assembler, uint32_t id)
{
   return assembler->types.items[id];
}

uint32_t
bool_type(struct assembler *assembler)
{
   return intern(assembler, SpvOpTypeBool, 0, NULL, 0);
}

uint32_t
integer_type(struct assembler *assembler, unsigned bits)
{
   return declare_type(assembler, SpvOpTypeInt, bits, 0);
}

uint32_t
pointer_type(struct assembler *assembler, SpvStorageClass storage, uint32_t pointee)
{
   return declare_type(assembler, SpvOpTypePointer, storage, pointee);
}

uint32_t
array_type(struct assembler *assembler, uint32_t element, uint32_t length)
{
   return declare_type(assembler, SpvOpTypeArray, element, integer(assembler, 32, length));
}

uint32_t
integer(struct assembler *assembler, unsigned bits, uint64_t value)
{
   value &= low_bits(bits);
   return intern(assembler, SpvOpConstant, integer_type(assembler, bits), (uint32_t[]){value, value >> 32},
                 divide_up(bits, 32));
}

uint32_t
variable(struct assembler *assembler, SpvStorageClass storage, uint32_t type, uint32_t initializer)
{
   bool in_function = storage == SpvStorageClassFunction;
   uint32_t id = append_result(assembler, in_function ? &assembler->code : &assembler->declarations,
                               SpvOpVariable, pointer_type(assembler, storage, type),
                               (uint32_t[]){storage, initializer}, initializer ? 2 : 1);
   if (!in_function)
      array_push(assembler->arena, &assembler->variables, id);
   return id;
}

uint32_t
convert(struct assembler *assembler, SpvOp opcode, uint32_t type, uint32_t value)
{
   return type_of(assembler, value) == type ? value : emit_value(assembler, opcode, type, value);
}

uint32_t
resize(struct assembler *assembler, unsigned bits, uint32_t value)
{
   return convert(assembler, SpvOpUConvert, integer_type(assembler, bits), value);
}

uint32_t
binary(struct assembler *assembler, SpvOp opcode, uint32_t a, uint32_t b)
{
   return emit_value(assembler, opcode, type_of(assembler, a), a, b);
}
