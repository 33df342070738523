/* Small questions and edits that several passes share. */
#pragma once

#include "compiler/ir/builder.h"
#include "compiler/ir/graph.h"

typedef ARRAY(struct ir_value *) opt_value_list;
typedef ARRAY(struct ir_block *) opt_block_list;

/* Rounded down. */
static inline unsigned
opt_log2(uint64_t number)
{
   assert(number);
   return bit_length(number) - 1;
}

static inline bool
opt_is_volatile(const struct ir_value *value)
{
   return value->flags & IR_FLAG_VOLATILE;
}

/* Whether the value is `opcode` with a constant second operand, which is the folder's canonical form. */
static inline bool
opt_is_immediate(const struct ir_value *value, enum ir_opcode opcode)
{
   return value->opcode == opcode && ir_is_constant(ir_operand(value, 1));
}

static inline uint64_t
opt_immediate(const struct ir_value *value)
{
   return ir_operand(value, 1)->bits;
}

static inline unsigned
opt_shift_count(const struct ir_value *shift)
{
   return opt_immediate(shift) % ir_type_bits(shift->type);
}

/* How many of the first operands are pointers to memory that the value accesses. */
static inline unsigned
opt_pointer_count(const struct ir_value *value)
{
   enum ir_opcode opcode = value->opcode;
   if (opcode == IR_OP_COPY)
      return 2;
   return opcode == IR_OP_LOAD || opcode == IR_OP_STORE || opcode == IR_OP_FILL || opcode == IR_OP_ATOMIC;
}

/* The bytes that a load, store or atomic accesses. */
static inline uint32_t
opt_access_size(const struct ir_value *access)
{
   return ir_type_size(ir_access_type(access)) * ir_access_lanes(access);
}

/* The alignment of the address `offset` bytes past one with this alignment. */
static inline uint32_t
opt_alignment_at(uint32_t alignment, uint64_t offset)
{
   return 1U << trailing_zeros(offset | MAX(alignment, 1));
}

/* Whether a pointer is a constant number of bytes past an object's address, and if so where. */
struct ir_object *opt_fixed_target(const struct ir_value *pointer, uint64_t *offset);

/* Whether the value may be merged, moved and speculated: it is pure, or reads a by-value argument in place.
 */
bool opt_is_movable(const struct ir_value *value);

/* Replaces a load or call by its results. Extracts of it stay until opt_forward_extract sees them. */
void opt_replace_results(struct ir_function *function, struct ir_value *value, uint32_t count,
                         struct ir_value *const *results);

/* If the value extracts from something replaced as above, replaces it too and returns true. */
bool opt_forward_extract(struct ir_value *value);
void opt_forward_extracts(struct ir_function *function);

/* Moves a value to just before the terminator of `block`. */
void opt_move_to(struct ir_value *value, struct ir_block *block);

/* Adds `from` to the predecessors of `to`, with the same phi operands as predecessor `model`. */
void opt_copy_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to, uint32_t model);

/* Appends to a block that ends in a jump the target, which has no other predecessor. */
void opt_absorb_successor(struct ir_block *block);

static inline bool
opt_leads_to(const struct ir_block *block, const struct ir_block *target)
{
   return block->successors[0] == target || block->successors[1] == target;
}

/* Whether a block of the loop has an edge out of it. */
static inline bool
opt_leaves(const struct ir_loop *loop, const struct ir_block *block)
{
   return block->successors[1] &&
          !(ir_loop_contains(loop, block->successors[0]) && ir_loop_contains(loop, block->successors[1]));
}

/* Whether the value comes from outside the loop. */
static inline bool
opt_is_invariant(const struct ir_loop *loop, const struct ir_value *value)
{
   return !value->block || !ir_loop_contains(loop, value->block);
}
