/* Assembles a module of Kernel SPIR-V. Types and constants are made on first use. */
#pragma once

#include "util/map.h"

#include <spirv/unified1/spirv.h>

typedef ARRAY(uint32_t) word_list;

struct assembler {
   struct arena *arena;
   word_list decorations, declarations, code;
   word_list types;     /* The type of each id. */
   word_list variables; /* Those outside functions. */
   struct map interned;
   uint32_t opencl; /* The OpenCL.std instruction set. */
};

/* The arguments for a pointer to words and their number. */
#define WORDS(...) (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

struct assembler assembler_create(struct arena *arena);
word_list assembler_finish(struct assembler *assembler, uint32_t kernel, const char *name);

uint32_t new_id(struct assembler *assembler, uint32_t type);
void append_instruction(struct assembler *assembler, word_list *section, SpvOp opcode,
                        const uint32_t *operands, size_t count);

/* An instruction with a result, which is returned. `type` is 0 if it has none. */
uint32_t append_result(struct assembler *assembler, word_list *section, SpvOp opcode, uint32_t type,
                       const uint32_t *operands, size_t count);
uint32_t intern(struct assembler *assembler, SpvOp opcode, uint32_t type, const uint32_t *operands,
                size_t count);

#define emit(assembler, opcode, ...)                                                                         \
   append_instruction(assembler, &(assembler)->code, opcode, WORDS(__VA_ARGS__))
#define emit_value(assembler, opcode, type, ...)                                                             \
   append_result(assembler, &(assembler)->code, opcode, type, WORDS(__VA_ARGS__))
#define decorate(assembler, ...)                                                                             \
   append_instruction(assembler, &(assembler)->decorations, SpvOpDecorate, WORDS(__VA_ARGS__))
#define declare_type(assembler, opcode, ...) intern(assembler, opcode, 0, WORDS(__VA_ARGS__))

uint32_t type_of(const struct assembler *assembler, uint32_t id);
uint32_t bool_type(struct assembler *assembler);
uint32_t integer_type(struct assembler *assembler, unsigned bits);
uint32_t pointer_type(struct assembler *assembler, SpvStorageClass storage, uint32_t pointee);
uint32_t array_type(struct assembler *assembler, uint32_t element, uint32_t length);
uint32_t integer(struct assembler *assembler, unsigned bits, uint64_t value);

/* `initializer` may be 0. A function's variables must come first in it. */
uint32_t variable(struct assembler *assembler, SpvStorageClass storage, uint32_t type, uint32_t initializer);

/* These give `value` itself if it has the type already. */
uint32_t convert(struct assembler *assembler, SpvOp opcode, uint32_t type, uint32_t value);
uint32_t resize(struct assembler *assembler, unsigned bits, uint32_t value);

/* The result has the type of `a`. */
uint32_t binary(struct assembler *assembler, SpvOp opcode, uint32_t a, uint32_t b);
