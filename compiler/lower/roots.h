/* Which object each pointer points into, through offsets, casts, selects and phis. */
#pragma once

#include "compiler/lower/lower.h"

/* The root of a pointer that may be in several objects, or that comes from memory or an integer. */
extern struct ir_object lower_many_roots;

/* Good for this stage, and for the values that existed when it was made. */
struct roots {
   struct ir_object **of_value;
   bool *is_used; /* By object: some value mentions it. */
};

/* Also sorts the blocks so that definitions come before uses. */
struct roots lower_find_roots(struct ir_function *function);

/* Null for a pointer that is null or undefined on every path. */
struct ir_object *lower_root_of(const struct roots *roots, const struct ir_value *pointer);

/* The root of an access's pointer, or for an ambiguous local or private one the pool. */
struct ir_object *lower_accessed_object(const struct lowering *lowering, const struct roots *roots,
                                        const struct ir_value *access);

/* Makes `object` a part of `container`. */
void lower_move_object(struct lowering *lowering, struct ir_object *object, struct ir_object *container,
                       uint32_t offset);

/* Whether it is a load, store or atomic, whose pointer is operand 0. */
static inline bool
lower_is_access(const struct ir_value *value)
{
   return value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE || value->opcode == IR_OP_ATOMIC;
}

static inline bool
lower_is_buffer_space(enum ir_type space)
{
   return space == IR_GLOBAL || space == IR_CONSTANT;
}

/* The enum compiler_access of an access. */
static inline uint32_t
lower_access_kind(const struct ir_value *access)
{
   if (access->opcode == IR_OP_ATOMIC)
      return access->atomic == IR_ATOMIC_LOAD ? COMPILER_ACCESS_READ
                                              : COMPILER_ACCESS_READ | COMPILER_ACCESS_WRITE;
   return access->opcode == IR_OP_LOAD ? COMPILER_ACCESS_READ : COMPILER_ACCESS_WRITE;
}
