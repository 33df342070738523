/* Doubles in software: every f64 value becomes the i64 of its bits, and the arithmetic becomes library calls.
 */

#include "compiler/builtins/device.h"

struct use {
   struct ir_value *user;
   uint32_t operand;
};

typedef ARRAY(struct use) use_list;

bool
builtins_doubles_are_native(const struct compiler_target *target)
{
   return (target->features & COMPILER_FEATURE_FP64) && (target->features & COMPILER_FEATURE_FP64_DENORMALS);
}

/* printf tells a float by its type, so it gets these back as doubles. It only takes their bits again. */
static use_list
find_printed_doubles(struct ir_function *function)
{
   use_list uses = {0};
   ir_for_each_block (block, function)
      ir_for_each_value (value, block)
         for (uint32_t i = 0; value->opcode == IR_OP_PRINTF && i < value->operand_count; i++)
            if (ir_operand(value, i)->type == IR_F64)
               array_push(ir_scratch(function), &uses, (struct use){value, i});
   return uses;
}

static enum ir_type
without_double(enum ir_type type)
{
   return type == IR_F64 ? IR_I64 : type;
}

/* Constants are shared by type, so they are exchanged and not changed. An undefined double becomes zero. */
static void
retype_value(struct ir_function *function, struct ir_value *value)
{
   value->type = without_double(value->type);
   for (uint32_t i = 0; i < value->operand_count; i++) {
      const struct ir_value *operand = ir_operand(value, i);
      if (operand->type == IR_F64 && !operand->block)
         value->operands[i] = ir_constant(function, IR_I64, operand->bits);
   }
}

static void
retype(struct ir_function *function)
{
   array_for_each (parameter, &function->parameters)
      parameter->type = without_double(parameter->type);
   array_for_each (result, &function->results)
      function->results.items[result_index] = without_double(result);
   ir_for_each_block (block, function)
      ir_for_each_value (value, block)
         retype_value(function, value);
}

/* As for `soften`. */
static struct ir_value *
soften_conversion(const struct builtins_site *site, const struct ir_value *value, struct ir_value *x)
{
   struct ir_builder *builder = site->builder;
   bool from_double = x->type == IR_I64, to_double = value->type == IR_I64;
   switch (value->opcode) {
   case IR_OP_BITCAST: return x->type == value->type ? x : NULL;
   case IR_OP_FLOAT_TO_S:
   case IR_OP_FLOAT_TO_U:
      return from_double ? ir_resize(builder, value->type, builtins_call_soft(site, value->opcode, &x), false)
                         : NULL;
   case IR_OP_FCONVERT:
      if (from_double)
         return ir_reinterpret(builder, value->type,
                               builtins_narrow_bits(builder, IR_F64, value->type, x, BUILTINS_ROUND_EVEN));
      if (to_double)
         x = builtins_as_integer(builder, builtins_resize_float(site, IR_F32, x));
      break;
   case IR_OP_S_TO_FLOAT:
   case IR_OP_U_TO_FLOAT: break;
   default: return NULL;
   }
   if (!to_double)
      return NULL;
   x = ir_resize(builder, IR_I64, x, value->opcode == IR_OP_S_TO_FLOAT);
   return builtins_call_soft(site, value->opcode, &x);
}

/* An i64 where a float belongs was a double. Gives null if there is none. */
static struct ir_value *
soften(const struct builtins_site *site, const struct ir_value *value)
{
   enum ir_typing typing = ir_opcodes[value->opcode].typing;
   if (typing == IR_TYPING_CONVERT)
      return soften_conversion(site, value, ir_operand(value, 0));
   if ((typing != IR_TYPING_FLOAT && typing != IR_TYPING_FLOAT_COMPARE) ||
       ir_operand(value, 0)->type != IR_I64)
      return NULL;

   struct ir_value *operands[3] = {ir_operand(value, 0)};
   for (uint32_t i = 1; i < value->operand_count; i++)
      operands[i] = ir_operand(value, i);
   struct ir_value *result = builtins_call_soft(site, value->opcode, operands);
   return typing == IR_TYPING_FLOAT ? result : ir_immediate(site->builder, IR_OP_NE, result, 0);
}

void
builtins_soften_doubles(struct ir_function *function, struct map *functions)
{
   builtins_rewrite(function, functions, builtins_serialize_double_scan);
   use_list printed = find_printed_doubles(function);
   retype(function);
   builtins_rewrite(function, functions, soften);
   array_for_each (use, &printed) {
      struct ir_builder builder = ir_builder_before(function, use.user);
      use.user->operands[use.operand] = ir_reinterpret(&builder, IR_F64, ir_operand(use.user, use.operand));
   }
}
