/* The meaning of the arithmetic opcodes, for the folder and the interpreter alike. Values are their bits. */
#pragma once

#include "compiler/ir/ir.h"

/* Whether the opcode is arithmetic, a comparison, a conversion or ptr_add. */
bool ir_can_evaluate(enum ir_opcode opcode);

/* `type` is that of the result, and `operand_type` that of the first operand. */
uint64_t ir_evaluate(enum ir_opcode opcode, enum ir_type type, enum ir_type operand_type,
                     const uint64_t *operands);

/* The constant that an operation on these operands gives, or null if it has to wait until run time. */
struct ir_value *ir_fold(struct ir_function *function, enum ir_opcode opcode, enum ir_type type,
                         uint32_t operand_count, struct ir_value *const *operands);

double ir_float_from_bits(enum ir_type type, uint64_t bits);
uint64_t ir_float_to_bits(enum ir_type type, double value);

static inline struct ir_value *
ir_float_constant(struct ir_function *function, enum ir_type type, double value)
{
   return ir_constant(function, type, ir_float_to_bits(type, value));
}
