#include "compiler/ir/identity.h"

#include "compiler/ir/evaluate.h"

#include <math.h>

uint64_t
ir_identity(enum ir_opcode combine, enum ir_type type)
{
   uint64_t ones = low_bits(ir_type_bits(type));
   switch (combine) {
   case IR_OP_MUL: return 1;
   case IR_OP_AND:
   case IR_OP_UMIN: return ones;
   case IR_OP_SMIN: return ones / 2;
   case IR_OP_SMAX: return ones / 2 + 1;
   case IR_OP_FMUL: return ir_float_to_bits(type, 1);
   case IR_OP_FMIN: return ir_float_to_bits(type, INFINITY);
   case IR_OP_FMAX: return ir_float_to_bits(type, -INFINITY);
   default: return 0;
   }
}
