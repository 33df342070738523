/* Rewrites the integer operations that Vulkan lacks, or has only for 32 bits, or defines for fewer operands.
 */
#include "compiler/lower/lower.h"

static struct ir_value *
count_in_32_bits(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, unsigned shift)
{
   return ir_unary(builder, opcode,
                   ir_resize(builder, IR_I32, ir_immediate(builder, IR_OP_LSHR, a, shift), false));
}

static struct ir_value *
count_bits(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a)
{
   unsigned width = ir_type_bits(a->type);
   if (width < 32) {
      struct ir_value *count = count_in_32_bits(builder, opcode, a, 0);
      return opcode == IR_OP_CLZ ? ir_immediate(builder, IR_OP_SUB, count, 32 - width)
                                 : ir_immediate(builder, IR_OP_UMIN, count, width);
   }

   struct ir_value *first = count_in_32_bits(builder, opcode, a, opcode == IR_OP_CLZ ? 32 : 0);
   struct ir_value *second = count_in_32_bits(builder, opcode, a, opcode == IR_OP_CLZ ? 0 : 32);
   struct ir_value *sum = ir_binary(builder, IR_OP_ADD, first, second);
   return opcode == IR_OP_POPCOUNT
             ? sum
             : ir_select(builder, ir_immediate(builder, IR_OP_EQ, first, 32), sum, first);
}

static struct ir_value *
multiply_high(struct ir_builder *builder, struct ir_value *a, struct ir_value *b, bool is_signed)
{
   struct ir_value *wide_a = ir_resize(builder, IR_I32, a, is_signed);
   struct ir_value *product = ir_binary(builder, IR_OP_MUL, wide_a, ir_resize(builder, IR_I32, b, is_signed));
   return ir_immediate(builder, IR_OP_LSHR, product, ir_type_bits(a->type));
}

/* Returns the replacement, at any width, or null. */
static struct ir_value *
rewrite(struct ir_builder *builder, struct ir_value *value)
{
   struct ir_value *a = ir_operand(value, 0), *b = ir_operand(value, value->operand_count - 1);
   switch (value->opcode) {
   case IR_OP_SHL:
   case IR_OP_LSHR:
   case IR_OP_ASHR:
      value->operands[1] = ir_immediate(builder, IR_OP_AND, b, ir_type_bits(value->type) - 1);
      return NULL;
   case IR_OP_SREM: /* Vulkan's is undefined for a negative operand. */
      return ir_binary(builder, IR_OP_SUB, a,
                       ir_binary(builder, IR_OP_MUL, ir_binary(builder, IR_OP_SDIV, a, b), b));
   case IR_OP_CLZ:
   case IR_OP_CTZ:
   case IR_OP_POPCOUNT: return value->type == IR_I32 ? NULL : count_bits(builder, value->opcode, a);
   case IR_OP_UMUL_HIGH:
   case IR_OP_SMUL_HIGH:
      return value->type >= IR_I32 ? NULL : multiply_high(builder, a, b, value->opcode == IR_OP_SMUL_HIGH);
   default: return NULL;
   }
}

void
lower_arithmetic(struct lowering *lowering)
{
   ir_for_each_block (block, lowering->function) {
      ir_for_each_value (value, block) {
         if (ir_opcodes[value->opcode].typing != IR_TYPING_INTEGER)
            continue;
         struct ir_builder builder = ir_builder_before(lowering->function, value);
         struct ir_value *replacement = rewrite(&builder, value);
         if (replacement)
            ir_replace(value, ir_resize(&builder, value->type, replacement, false));
      }
   }
}
