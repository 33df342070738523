/* Where a scan starts. */
#pragma once

#include "compiler/ir/ir.h"

/* What an exclusive scan with this opcode gives its first work-item. */
uint64_t ir_identity(enum ir_opcode combine, enum ir_type type);
