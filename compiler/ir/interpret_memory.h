/* The interpreter's memory. An address holds the number of an object above an offset, so every access can be
 * checked, whatever integers and memory its pointer has been through. */
#pragma once

#include "compiler/ir/interpret.h"

struct interpreter_region {
   uint64_t address, size;
   uint8_t *bytes;          /* Unless it is private. */
   uint64_t private_offset; /* In the memory of a work-item. */
};

struct interpreter_memory {
   const struct ir_module *module;
   struct interpreter_region *regions; /* For each object. */
   uint64_t private_size;
   uint8_t *private_bytes; /* Of the work-item that is running. */
};

/* Argument objects past `argument_count` are null. */
struct interpreter_memory interpreter_create_memory(const struct ir_module *module,
                                                    const struct ir_interpreter_argument *arguments,
                                                    uint32_t argument_count);

/* Carries out a load, store, copy, fill or atomic, given the bits of its operands. */
void interpreter_access(const struct interpreter_memory *memory, const struct ir_value *access,
                        const uint64_t *operands, uint64_t *results);
