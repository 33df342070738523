/* The folder's algebraic rules, by kind of operation.
 *
 * A rule gets a value whose operands are already simplified, a constant one second where they commute. It
 * returns null, or the value's replacement, or the value itself after changing or removing it. What it builds
 * is then simplified in turn, so each rule must make progress.
 */
#pragma once

#include "compiler/opt/edit.h"
#include "compiler/opt/range.h"

struct opt_match {
   struct ir_builder *builder; /* In front of the value. */
   const struct opt_ranges *ranges;
   struct ir_value *value;
   struct ir_value *a, *b; /* Its first two operands, or null. */
};

typedef struct ir_value *opt_rule(const struct opt_match *match);

/* fold_integer.c */
opt_rule opt_fold_add, opt_fold_sub, opt_fold_mul, opt_fold_division, opt_fold_extreme, opt_fold_comparison;
/* fold_bits.c */
opt_rule opt_fold_shift, opt_fold_and, opt_fold_or, opt_fold_xor, opt_fold_extension, opt_fold_trunc;
/* fold_float.c */
opt_rule opt_fold_fadd, opt_fold_fsub, opt_fold_fmul, opt_fold_fdiv, opt_fold_mad, opt_fold_sign,
   opt_fold_fconvert, opt_fold_to_float;
/* fold_memory.c */
opt_rule opt_fold_cast, opt_fold_ptr_add, opt_fold_access, opt_fold_tag;
/* fold_choice.c */
opt_rule opt_fold_select, opt_fold_phi, opt_fold_branch, opt_fold_through_choice;

/* The operation in 32 bits, if it has 64 and the ranges of its operands allow that. */
opt_rule opt_fold_to_32_bits;

static inline struct ir_value *
opt_constant_like(const struct opt_match *match, uint64_t bits)
{
   return ir_constant(match->builder->function, match->value->type, bits);
}

static inline bool
opt_is_nonnegative(const struct opt_match *match, const struct ir_value *value)
{
   return opt_range_of(match->ranges, value).min >= 0;
}

/* The operand of a `not`, or null. */
static inline struct ir_value *
opt_negated(const struct ir_value *value)
{
   return value->opcode == IR_OP_XOR && ir_equals(ir_operand(value, 1), UINT64_MAX) ? ir_operand(value, 0)
                                                                                    : NULL;
}

/* Changes the matched value in place. */
static inline struct ir_value *
opt_rewrite(const struct opt_match *match, enum ir_opcode opcode, struct ir_value *a, struct ir_value *b)
{
   match->value->opcode = opcode;
   match->value->operands[0] = a;
   if (b)
      match->value->operands[1] = b;
   return match->value;
}
