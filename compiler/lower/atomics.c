/* The atomics that the device lacks become loops around a compare-exchange. */
#include "compiler/lower/control.h"
#include "compiler/lower/lower.h"

/* What the atomic leaves in memory that held `old`. */
static struct ir_value *
apply(struct ir_builder *builder, const struct ir_value *atomic, struct ir_value *old)
{
   static const enum ir_opcode opcodes[IR_ATOMIC_COUNT] = {
      [IR_ATOMIC_ADD] = IR_OP_ADD,   [IR_ATOMIC_AND] = IR_OP_AND,   [IR_ATOMIC_OR] = IR_OP_OR,
      [IR_ATOMIC_XOR] = IR_OP_XOR,   [IR_ATOMIC_UMIN] = IR_OP_UMIN, [IR_ATOMIC_UMAX] = IR_OP_UMAX,
      [IR_ATOMIC_SMIN] = IR_OP_SMIN, [IR_ATOMIC_SMAX] = IR_OP_SMAX, [IR_ATOMIC_FADD] = IR_OP_FADD,
      [IR_ATOMIC_FMIN] = IR_OP_FMIN, [IR_ATOMIC_FMAX] = IR_OP_FMAX,
   };
   switch (atomic->atomic) {
   case IR_ATOMIC_LOAD: return old;
   case IR_ATOMIC_STORE:
   case IR_ATOMIC_EXCHANGE: return ir_operand(atomic, 1);
   case IR_ATOMIC_COMPARE_EXCHANGE:
      return ir_select(builder, ir_binary(builder, IR_OP_EQ, old, ir_operand(atomic, 2)),
                       ir_operand(atomic, 1), old);
   default: {
      enum ir_opcode opcode = opcodes[atomic->atomic];
      enum ir_type type =
         ir_opcodes[opcode].typing == IR_TYPING_FLOAT ? ir_float_type(ir_type_bits(old->type)) : old->type;
      struct ir_value *a = ir_reinterpret(builder, type, old);
      return ir_reinterpret(
         builder, old->type,
         ir_binary(builder, opcode, a, ir_reinterpret(builder, type, ir_operand(atomic, 1))));
   }
   }
}

void
lower_emulate_atomic(struct ir_function *function, struct ir_value *atomic, enum ir_type word)
{
   struct ir_builder builder = lower_open_gap(function, atomic);
   enum ir_type type = ir_access_type(atomic);
   struct ir_value *pointer = ir_operand(atomic, 0), *shift = ir_constant(function, word, 0);
   if (type != word) {
      struct ir_value *byte =
         ir_immediate(&builder, IR_OP_AND, ir_reinterpret(&builder, IR_I64, pointer), ir_type_size(word) - 1);
      pointer = ir_binary(&builder, IR_OP_PTR_ADD, pointer, ir_immediate(&builder, IR_OP_MUL, byte, -1));
      shift = ir_resize(&builder, word, ir_immediate(&builder, IR_OP_SHL, byte, 3), false);
   }

   struct lower_loop loop =
      lower_begin_loop(&builder, IR_I32, ir_atomic(&builder, IR_ATOMIC_LOAD, 0, word, pointer, NULL, NULL));
   struct ir_value *old =
      ir_resize(&builder, type, ir_binary(&builder, IR_OP_LSHR, loop.carried, shift), false);
   struct ir_value *wanted = apply(&builder, atomic, old);
   if (type != word) {
      struct ir_value *change = ir_resize(&builder, word, ir_binary(&builder, IR_OP_XOR, old, wanted), false);
      wanted = ir_binary(&builder, IR_OP_XOR, loop.carried, ir_binary(&builder, IR_OP_SHL, change, shift));
   }
   struct ir_value *found =
      ir_atomic(&builder, IR_ATOMIC_COMPARE_EXCHANGE, atomic->order, word, pointer, wanted, loop.carried);
   lower_repeat_while(&builder, loop, found, ir_binary(&builder, IR_OP_NE, found, loop.carried));

   ir_jump(&builder, atomic->block);
   ir_replace(atomic, old);
}

static bool
is_native(const struct ir_context *context, const struct ir_value *atomic)
{
   return atomic->atomic < IR_ATOMIC_FADD || (atomic->atomic == IR_ATOMIC_FADD && atomic->type == IR_I32 &&
                                              ir_operand(atomic, 0)->type == IR_GLOBAL &&
                                              ir_target_has(context, COMPILER_FEATURE_FLOAT_ATOMIC_ADD));
}

void
lower_atomics(struct lowering *lowering)
{
   array_for_each_reverse (block, &lowering->function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (value->opcode == IR_OP_ATOMIC && !is_native(lowering->interface->context, value))
            lower_emulate_atomic(lowering->function, value, value->type);
      }
   }
}
