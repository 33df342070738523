/* Turns writes and reads of variables into SSA form.
 *
 * Record the accesses block by block, those of one block in the order in which they happen. A read gives a
 * stand-in, which opt_ssa_finish replaces.
 */
#pragma once

#include "compiler/ir/ir.h"

struct opt_ssa {
   struct ir_function *function;
   ARRAY(struct opt_variable *) variables;
   ARRAY(struct opt_access *) accesses;
};

struct opt_variable *opt_ssa_variable(struct opt_ssa *ssa, enum ir_type type);
void opt_ssa_write(struct opt_ssa *ssa, struct opt_variable *variable, struct ir_block *block,
                   struct ir_value *value);
struct ir_value *opt_ssa_read(struct opt_ssa *ssa, struct opt_variable *variable, struct ir_block *block);

/* Needs dominance. Accesses in blocks that its analysis dropped are ignored. */
void opt_ssa_finish(struct opt_ssa *ssa);
