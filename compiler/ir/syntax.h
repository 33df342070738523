/* What the printer and the parser must agree on: the words of the text form, and what it leaves unsaid. */
#pragma once

#include "compiler/ir/ir.h"

#define IR_FLAG_NAME_COUNT 5
#define IR_ORDER_NAME_COUNT 5
#define IR_ARGUMENT_KIND_COUNT 6
#define IR_IMAGE_TYPE_COUNT 6
#define IR_SCAN_COUNT 3
#define IR_UNROLL_HINT_COUNT 3

/* Indexed by the number of the bit. */
extern const char *const ir_flag_names[IR_FLAG_NAME_COUNT];
extern const char *const ir_order_names[IR_ORDER_NAME_COUNT];

extern const char *const ir_atomic_names[IR_ATOMIC_COUNT];
extern const char *const ir_system_value_names[IR_SYSTEM_VALUE_COUNT];
extern const char *const ir_scan_names[IR_SCAN_COUNT];
extern const char *const ir_input_names[IR_INPUT_COUNT];
extern const char *const ir_argument_kind_names[IR_ARGUMENT_KIND_COUNT];
extern const char *const ir_image_type_names[IR_IMAGE_TYPE_COUNT];
extern const char *const ir_unroll_hint_names[IR_UNROLL_HINT_COUNT];

/* Whether the type after the opcode is that of the operands, because the result's goes without saying. */
bool ir_states_operand_type(const struct ir_value *value);

bool ir_has_alignment(enum ir_opcode opcode);
bool ir_is_scan(enum ir_opcode opcode);

/* Whether .index is written as a number after the operands. */
bool ir_has_numeric_index(enum ir_opcode opcode);

/* The type of a constant operand that is written without one, or void if it needs one. */
enum ir_type ir_implied_type(enum ir_opcode opcode, enum ir_type stated, uint32_t operand);

static inline bool
ir_is_word_character(char c)
{
   return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

#define IR_FLOAT_TEXT_SIZE 48

/* Decimal text that reads back as the same bits, whatever the locale. A NaN is its bits in hexadecimal. */
void ir_float_to_text(enum ir_type type, uint64_t bits, char text[IR_FLOAT_TEXT_SIZE]);
bool ir_float_from_text(enum ir_type type, const char *text, size_t length, uint64_t *bits);
