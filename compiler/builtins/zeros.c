/* lavapipe drops a literal +0 from a sum and answers 0 / x with 0, whatever the shader asks it to preserve.
 * These forms give the right sign of zero, and the right NaN, on every device. */

#include "compiler/builtins/device.h"

/* x + 0 is x, except that -0 becomes +0. */
static struct ir_value *
plus_zero(struct ir_builder *builder, struct ir_value *x)
{
   struct ir_value *bits = builtins_as_integer(builder, x);
   struct ir_value *negative_zero = ir_immediate(builder, IR_OP_EQ, bits, builtins_sign_bit(x->type));
   return ir_select(builder, negative_zero, builtins_number(builder, x, 0), x);
}

static struct ir_value *
avoid_literal_zero(const struct builtins_site *site, const struct ir_value *value)
{
   if (ir_opcodes[value->opcode].typing != IR_TYPING_FLOAT || value->operand_count < 2 ||
       (value->flags & IR_FLAG_FAST))
      return NULL;

   struct ir_builder *builder = site->builder;
   struct ir_value *a = ir_operand(value, 0), *b = ir_operand(value, 1);
   uint64_t negative_zero = builtins_sign_bit(value->type);
   switch (value->opcode) {
   case IR_OP_FADD:
      return ir_equals(b, 0) ? plus_zero(builder, a) : ir_equals(a, 0) ? plus_zero(builder, b) : NULL;
   case IR_OP_FSUB:
      if (ir_equals(a, 0))
         return plus_zero(builder, ir_unary(builder, IR_OP_FNEG, b));
      return ir_equals(b, negative_zero) ? plus_zero(builder, a) : NULL;
   case IR_OP_MAD:
      return ir_equals(ir_operand(value, 2), 0) ? plus_zero(builder, ir_binary(builder, IR_OP_FMUL, a, b))
                                                : NULL;
   case IR_OP_FDIV:
      if (!ir_equals(a, 0))
         return NULL;
      return ir_unary(builder, IR_OP_FNEG,
                      ir_binary(builder, IR_OP_FDIV, builtins_bits(builder, a, negative_zero), b));
   default: return NULL;
   }
}

bool
builtins_avoid_literal_zeros(struct ir_function *function)
{
   builtins_rewrite(function, NULL, avoid_literal_zero);
   return true;
}
