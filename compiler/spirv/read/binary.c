/* What can be learnt from a module without reading it into IR, and so without allocating. */
#include "compiler/spirv/read/binary.h"

#include "compiler/compiler.h"
#include "compiler/spirv/read/bounds.h"
#include "compiler/spirv/read/grammar.h"

#include <string.h>

struct binary {
   const uint8_t *bytes;
   size_t word_count;
   bool swapped;
};

static uint32_t
word_at(const struct binary *binary, size_t index)
{
   uint32_t word;
   memcpy(&word, binary->bytes + index * sizeof(word), sizeof(word));
   return binary->swapped ? __builtin_bswap32(word) : word;
}

static struct binary
open_binary(const void *bytes, size_t size)
{
   struct binary binary = {.bytes = bytes, .word_count = size / sizeof(uint32_t)};
   binary.swapped = word_at(&binary, 0) != SpvMagicNumber;
   return binary;
}

const uint32_t *
spirv_copy_words(struct arena *arena, const void *bytes, size_t size)
{
   struct binary binary = open_binary(bytes, size);
   uint32_t *words = arena_copy(arena, bytes, size);
   for (size_t i = 0; binary.swapped && i < binary.word_count; i++)
      words[i] = word_at(&binary, i);
   return words;
}

static enum compiler_status PRINTF_LIKE(3)
   reject(struct text *log, enum compiler_status status, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   text_printf(log, "error: ");
   text_vprintf(log, format, arguments);
   text_printf(log, "\n");
   va_end(arguments);
   return status;
}

static enum compiler_status
check_framing(const struct binary *binary, struct text *log)
{
   for (size_t offset = SPIRV_HEADER_WORDS; offset < binary->word_count;) {
      uint32_t first = word_at(binary, offset);
      uint32_t count = spirv_word_count(first);
      if (count == 0 || count > binary->word_count - offset)
         return reject(log, COMPILER_INVALID, "%s at word %zu: %s", spirv_opcode_name(spirv_opcode(first)),
                       offset, count ? "runs past the end of the module" : "has a word count of zero");
      offset += count;
   }
   return COMPILER_SUCCESS;
}

enum compiler_status
compiler_module_check(const void *bytes, size_t size, struct text *log)
{
   if (size < SPIRV_HEADER_WORDS * sizeof(uint32_t) || size % sizeof(uint32_t))
      return reject(log, COMPILER_INVALID, "not SPIR-V: %zu bytes are not a header and whole words", size);

   struct binary binary = open_binary(bytes, size);
   if (word_at(&binary, 0) != SpvMagicNumber)
      return reject(log, COMPILER_INVALID, "not SPIR-V: the magic number is wrong");

   uint32_t version = word_at(&binary, SPIRV_VERSION_WORD);
   if ((version & 0xffff00ff) != 0x10000 || version > 0x10600)
      return reject(log, COMPILER_UNSUPPORTED, "SPIR-V version %#010x is not one of 1.0 to 1.6", version);
   if (size > SPIRV_MAX_MODULE_SIZE)
      return reject(log, COMPILER_UNSUPPORTED, "the module is larger than %u bytes", SPIRV_MAX_MODULE_SIZE);
   if (word_at(&binary, SPIRV_BOUND_WORD) > SPIRV_MAX_ID_BOUND)
      return reject(log, COMPILER_UNSUPPORTED, "the module's id bound is above %u", SPIRV_MAX_ID_BOUND);
   return check_framing(&binary, log);
}

/* The first four words of each instruction before the functions, with zeros for those that it lacks. */
static bool
next_declaration(const struct binary *binary, size_t *offset, uint32_t words[4])
{
   if (*offset >= binary->word_count)
      return false;

   uint32_t count = spirv_word_count(word_at(binary, *offset));
   for (uint32_t i = 0; i < 4; i++)
      words[i] = i < count ? word_at(binary, *offset + i) : 0;
   words[0] = spirv_opcode(words[0]);
   *offset += count;
   return words[0] != SpvOpFunction;
}

static uint32_t
scalar_size(const struct binary *binary, uint32_t type)
{
   uint32_t words[4];
   for (size_t offset = SPIRV_HEADER_WORDS; next_declaration(binary, &offset, words);) {
      if ((words[0] == SpvOpTypeInt || words[0] == SpvOpTypeFloat) && words[1] == type)
         return divide_up(words[2], 8);
   }
   return 0;
}

uint32_t
compiler_module_specialization_size(const void *bytes, size_t size, uint32_t id)
{
   struct binary binary = open_binary(bytes, size);
   uint32_t words[4], target = 0;

   for (size_t offset = SPIRV_HEADER_WORDS; next_declaration(&binary, &offset, words);) {
      if (!target && words[0] == SpvOpDecorate && words[2] == SpvDecorationSpecId && words[3] == id)
         target = words[1];
      else if (words[0] == SpvOpGroupDecorate && words[1] == target)
         target = words[2];
      else if ((words[0] == SpvOpSpecConstantTrue || words[0] == SpvOpSpecConstantFalse) &&
               words[2] == target)
         return 1;
      else if (words[0] == SpvOpSpecConstant && words[2] == target)
         return scalar_size(&binary, words[1]);
   }
   return 0;
}
