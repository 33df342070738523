/* What the lowering of work-group and sub-group operations shares. */
#pragma once

#include "compiler/ir/identity.h"
#include "compiler/lower/control.h"
#include "compiler/lower/lower.h"

/* Operand 0 of a collective operation; a bool is widened to an i32. */
struct ir_value *lower_contribution(struct ir_builder *builder, const struct ir_value *operation);

/* Replaces the operation by a result of the type of its contribution. */
void lower_deliver(struct ir_builder *builder, struct ir_value *operation, struct ir_value *result);

/* A ballot that every active lane is in. */
struct ir_value *lower_active_lanes(struct ir_builder *builder);

struct ir_value *lower_subgroup_scan(struct ir_builder *builder, enum ir_opcode combine, enum ir_scan scan,
                                     struct ir_value *value);

static inline struct ir_value *
lower_identity(struct ir_function *function, enum ir_opcode combine, enum ir_type type)
{
   return ir_constant(function, type, ir_identity(combine, type));
}

static inline struct ir_value *
lower_system_word(struct ir_builder *builder, enum ir_system_value which, unsigned dimension)
{
   struct ir_value *value = ir_system(builder, which, ir_constant(builder->function, IR_I32, dimension));
   return ir_resize(builder, IR_I32, value, false);
}
