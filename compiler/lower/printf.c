/* A printf call claims room in the printf buffer and stores its values there, as compiler/printf.h describes.
 * Strings travel as their addresses, so nothing about the format has to be known here.
 */
#include "compiler/printf.h"

#include "compiler/lower/control.h"
#include "compiler/lower/lower.h"

#define CAPACITY (COMPILER_PRINTF_BUFFER_SIZE - 4)

typedef ARRAY(struct ir_value *) word_list;

static void
encode_value(struct ir_builder *builder, word_list *words, struct ir_value *const *lanes, uint32_t count)
{
   struct ir_function *function = builder->function;
   enum ir_type type = ir_resolve(lanes[0])->type;
   unsigned size = MAX(ir_type_size(type), 1);
   uint32_t descriptor =
      size | (ir_type_is_float(type) ? COMPILER_PRINTF_FLOAT : 0) | count << COMPILER_PRINTF_LANES_SHIFT;
   array_push(ir_scratch(function), words, ir_constant(function, IR_I32, descriptor));

   for (uint32_t i = 0; i < count; i++) {
      struct ir_value *lane = ir_resolve(lanes[i]);
      if (type == IR_BOOL)
         lane = ir_select(builder, lane, ir_constant(function, IR_I8, 1), ir_constant(function, IR_I8, 0));
      lane = ir_reinterpret(builder, ir_integer_type(size * 8), lane);
      array_push(ir_scratch(function), words, ir_resize(builder, IR_I32, lane, false));
      if (size == 8)
         array_push(ir_scratch(function), words,
                    ir_resize(builder, IR_I32, ir_immediate(builder, IR_OP_LSHR, lane, 32), false));
   }
}

/* All of the record but its size. */
static word_list
encode_call(struct ir_builder *builder, const struct ir_value *call)
{
   word_list words = {0};
   encode_value(builder, &words, call->operands, 1);
   for (uint32_t i = 1; i < call->operand_count;) {
      uint32_t count = ir_operand(call, i++)->bits;
      encode_value(builder, &words, call->operands + i, count);
      i += count;
   }
   return words;
}

/* Continues in a new block if `condition` holds; otherwise the call fails. */
static void
require(struct ir_builder *builder, struct ir_value *condition, struct ir_value *result)
{
   struct ir_block *next = ir_block_create(builder->function);
   ir_branch(builder, condition, next, result->block);
   ir_add_operand(builder->function, result, ir_constant(builder->function, IR_I32, UINT32_MAX));
   builder->block = next;
}

static void
lower_call(struct ir_function *function, struct ir_value *call, struct ir_value *buffer)
{
   struct ir_builder builder = lower_open_gap(function, call);
   struct ir_value *result = ir_phi(function, call->block, IR_I32);
   word_list words = encode_call(&builder, call);
   struct ir_value *size = ir_constant(function, IR_I32, (1 + words.count) * 4);

   /* Claims stop once the buffer is full, or the counter would wrap. */
   struct ir_value *used = ir_atomic(&builder, IR_ATOMIC_LOAD, IR_ORDER_DEVICE, IR_I32, buffer, NULL, NULL);
   require(&builder, ir_immediate(&builder, IR_OP_ULT, used, CAPACITY), result);
   struct ir_value *start = ir_atomic(&builder, IR_ATOMIC_ADD, IR_ORDER_DEVICE, IR_I32, buffer, size, NULL);
   require(&builder, ir_immediate(&builder, IR_OP_ULT, start, CAPACITY), result);

   struct ir_value *fits =
      ir_immediate(&builder, IR_OP_ULE, ir_binary(&builder, IR_OP_ADD, start, size), CAPACITY);
   struct ir_value *header = ir_select(&builder, fits, size, ir_constant(function, IR_I32, 0));
   struct ir_value *record =
      ir_binary(&builder, IR_OP_PTR_ADD, buffer, ir_resize(&builder, IR_I64, start, false));
   ir_store(&builder, ir_immediate(&builder, IR_OP_PTR_ADD, record, 4), 4, 1, &header);
   require(&builder, fits, result);

   array_for_each (word, &words)
      ir_store(&builder, ir_immediate(&builder, IR_OP_PTR_ADD, record, 8 + word_index * 4), 4, 1, &word);
   ir_jump(&builder, result->block);
   ir_add_operand(function, result, ir_constant(function, IR_I32, 0));
   ir_replace(call, result);
}

void
lower_printf(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   array_for_each_reverse (block, &function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (value->opcode != IR_OP_PRINTF)
            continue;
         if (!lowering->printf_buffer)
            lowering->printf_buffer =
               ir_object_create(function->module, "printf", IR_GLOBAL, COMPILER_PRINTF_BUFFER_SIZE, 4);
         lower_call(function, value, ir_address(function, lowering->printf_buffer));
      }
   }
}
