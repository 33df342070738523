/* What SPIR-V's grammar says about instructions and enumerants. grammar.py generates the definitions. */
#pragma once

#include "util/macros.h"

#include <spirv/unified1/spirv.h>

struct spirv_form {
   uint8_t least_words; /* 0 for an opcode that the grammar does not know. */
   bool is_fixed : 1;   /* It never has more. */
   bool has_type : 1;
   bool has_result : 1;
};

/* Indexed by opcode. */
extern const struct spirv_form spirv_forms[];
extern const uint32_t spirv_form_count;

/* These take any value. */
const char *spirv_opcode_name(uint32_t value);
const char *spirv_built_in_name(uint32_t value);
const char *spirv_decoration_name(uint32_t value);
const char *spirv_execution_mode_name(uint32_t value);
const char *spirv_storage_class_name(uint32_t value);

/* The name of a capability that allows the instruction, or null if it needs none. */
const char *spirv_opcode_capability(uint32_t value);
