/* The words of a SPIR-V module, whatever its alignment and byte order. */
#pragma once

#include "util/arena.h"

enum {
   SPIRV_VERSION_WORD = 1,
   SPIRV_BOUND_WORD = 3,
   SPIRV_HEADER_WORDS = 5,
};

/* An aligned copy, in the host's byte order, of a module that compiler_module_check has passed. */
const uint32_t *spirv_copy_words(struct arena *arena, const void *bytes, size_t size);

static inline uint32_t
spirv_opcode(uint32_t first_word)
{
   return first_word & 0xffff;
}

static inline uint32_t
spirv_word_count(uint32_t first_word)
{
   return first_word >> 16;
}
