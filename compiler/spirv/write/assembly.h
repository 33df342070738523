/* A SPIR-V module under construction: its sections, its ids, and one copy of each type and constant. */
#pragma once

#include "compiler/spirv/write/write.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

/* In the order of the module. */
enum section {
   SECTION_CAPABILITIES,
   SECTION_PREAMBLE,
   SECTION_DECORATIONS,
   SECTION_DECLARATIONS,
   SECTION_VARIABLES, /* The start of the one function. */
   SECTION_CODE,
   SECTION_COUNT,
};

struct assembly {
   struct ir_context *context;
   spirv_words sections[SECTION_COUNT];
   spirv_words global_variables;
   uint32_t last_id;
   struct map unique;
   uint32_t scalar_types[IR_TYPE_COUNT]; /* 0 for a type that is not used. */
};

/* The operands of an instruction. */
struct operands {
   const uint32_t *words;
   uint32_t count;
};

#define OPERANDS(...)                                                                                        \
   ((struct operands){(const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4})
#define NO_OPERANDS ((struct operands){0})

static inline uint32_t
assembly_new_id(struct assembly *assembly)
{
   return ++assembly->last_id;
}

void assembly_add(struct assembly *assembly, enum section section, SpvOp opcode, struct operands operands);

/* An instruction of the preamble with a string among its operands. */
void assembly_add_named(struct assembly *assembly, SpvOp opcode, struct operands before, const char *name,
                        struct operands after);

/* An instruction with a new result id, which it returns. `type` is 0 if it has none. */
uint32_t assembly_result(struct assembly *assembly, enum section section, SpvOp opcode, uint32_t type,
                         struct operands operands);

/* Where the id of whatever `key` describes is kept: 0 until the caller sets it. A key starts with an opcode.
 */
uint32_t *assembly_remember(struct assembly *assembly, struct operands key);

/* A type or a constant, declared on first use. */
uint32_t assembly_declare(struct assembly *assembly, SpvOp opcode, uint32_t type, struct operands operands);

/* Returns whether it is the first time. */
bool assembly_require(struct assembly *assembly, SpvCapability capability);

/* Integers are unsigned. Requires what the type needs. */
uint32_t assembly_type(struct assembly *assembly, enum ir_type type, unsigned lanes);
uint32_t assembly_pointer_type(struct assembly *assembly, SpvStorageClass storage, uint32_t pointee);
uint32_t assembly_constant(struct assembly *assembly, enum ir_type type, uint64_t bits);
uint32_t assembly_variable(struct assembly *assembly, SpvStorageClass storage, uint32_t type);

/* A variable at a binding of set 0. */
uint32_t assembly_descriptor(struct assembly *assembly, SpvStorageClass storage, uint32_t type,
                             uint32_t binding);

spirv_words assembly_finish(struct assembly *assembly);
