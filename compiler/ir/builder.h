/* Adds values to a function at a cursor.
 *
 * Arithmetic on constants is folded as it is built, so a result may be a constant and not a new value.
 * The operands must have the types that the opcode needs.
 */
#pragma once

#include "compiler/ir/ir.h"

struct ir_builder {
   struct ir_function *function;
   struct ir_block *block;
   struct ir_value *before; /* Null for the end of the block. */
   uint8_t float_flags;     /* Given to the float arithmetic that is built. */
};

static inline struct ir_builder
ir_builder_before(struct ir_function *function, struct ir_value *value)
{
   return (struct ir_builder){.function = function, .block = value->block, .before = value};
}

static inline struct ir_builder
ir_builder_at_end(struct ir_function *function, struct ir_block *block)
{
   return (struct ir_builder){.function = function, .block = block};
}

/* Always makes a new value. `operands` may be null if there are none. */
struct ir_value *ir_emit(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type,
                         uint32_t operand_count, struct ir_value *const *operands);

/* Arithmetic, comparisons and ptr_add, whose result type follows from the first operand. */
struct ir_value *ir_unary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a);
struct ir_value *ir_binary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a,
                           struct ir_value *b);
struct ir_value *ir_ternary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a,
                            struct ir_value *b, struct ir_value *c);

/* With a constant second operand. Gives `a` itself where the constant changes nothing. */
struct ir_value *ir_immediate(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a,
                              uint64_t bits);
struct ir_value *ir_not(struct ir_builder *builder, struct ir_value *a);
struct ir_value *ir_select(struct ir_builder *builder, struct ir_value *condition, struct ir_value *if_true,
                           struct ir_value *if_false);

/* These give `a` itself if it has the type already. */
struct ir_value *ir_convert(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type,
                            struct ir_value *a);
struct ir_value *ir_resize(struct ir_builder *builder, enum ir_type type, struct ir_value *a, bool is_signed);

/* The same bits as another type of the same width: integer, float or pointer. */
struct ir_value *ir_reinterpret(struct ir_builder *builder, enum ir_type type, struct ir_value *a);

/* Reads `count` values of `type` from the bytes of the `from` values, which lie one after another in
 * little-endian order, starting `offset` bytes in. The values in `from` may differ in type. */
void ir_repack(struct ir_builder *builder, struct ir_value *const *from, unsigned offset, enum ir_type type,
               unsigned count, struct ir_value **results);

struct ir_value *ir_extract(struct ir_builder *builder, struct ir_value *source, uint32_t index);
struct ir_value *ir_system(struct ir_builder *builder, enum ir_system_value which,
                           struct ir_value *dimension);

/* Each returns the access, for its flags. A load or call fills `results`, unless that is null. */
struct ir_value *ir_load(struct ir_builder *builder, enum ir_type type, unsigned lanes,
                         struct ir_value *pointer, uint32_t alignment, struct ir_value **results);
struct ir_value *ir_store(struct ir_builder *builder, struct ir_value *pointer, uint32_t alignment,
                          unsigned lanes, struct ir_value *const *values);
struct ir_value *ir_call(struct ir_builder *builder, struct ir_function *callee,
                         struct ir_value *const *arguments, struct ir_value **results);

/* `value` and `expected` are null where the operation has none. */
struct ir_value *ir_atomic(struct ir_builder *builder, enum ir_atomic atomic, unsigned order,
                           enum ir_type type, struct ir_value *pointer, struct ir_value *value,
                           struct ir_value *expected);

/* A phi at the start of the block, without operands: add one for each predecessor. */
struct ir_value *ir_phi(struct ir_function *function, struct ir_block *block, enum ir_type type);

/* These end the block and add it to the predecessors of the targets, whose phis the caller extends.
 * A branch is never folded, unless its targets are the same: then it is a jump. */
void ir_jump(struct ir_builder *builder, struct ir_block *target);
void ir_branch(struct ir_builder *builder, struct ir_value *condition, struct ir_block *if_true,
               struct ir_block *if_false);
