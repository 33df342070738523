/* The blocks and values of a function. */
#include "compiler/ir/printer.h"
#include "compiler/ir/syntax.h"

#include <inttypes.h>

static bool
has_result(const struct ir_value *value)
{
   if (value->opcode == IR_OP_CALL)
      return value->callee && value->callee->results.count;
   return value->type != IR_VOID;
}

static void
number_value(struct printer *printer, const struct ir_value *value)
{
   if (has_result(value) && value->id < printer->id_count)
      printer->numbers[value->id] = (struct numbered_value){value, printer->next_number++};
}

static void
number_values(struct printer *printer, const struct ir_function *function)
{
   printer->numbers = arena_new_array(printer->arena, struct numbered_value, function->value_count);
   printer->id_count = function->value_count;
   printer->next_number = 0;

   array_for_each (parameter, &function->parameters)
      number_value(printer, parameter);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         number_value(printer, value);
   }
}

static void
print_number(struct printer *printer, const struct ir_value *value)
{
   if (value && value->id < printer->id_count && printer->numbers[value->id].value == value)
      text_printf(printer->text, "%%%u", printer->numbers[value->id].number);
   else
      printer_put(printer, "%?");
}

static void
print_label(struct printer *printer, const struct ir_block *block)
{
   if (block)
      text_printf(printer->text, "b%u", block->index);
   else
      printer_put(printer, "?");
}

/* Large numbers are mostly masks, which read better in hexadecimal. */
static void
print_integer(struct printer *printer, enum ir_type type, uint64_t bits)
{
   int64_t number = sign_extend(bits, ir_type_bits(type));
   if (number > -1000000 && number < 1000000)
      text_printf(printer->text, "%" PRId64, number);
   else
      text_printf(printer->text, "0x%" PRIx64, bits);
}

static void
print_constant(struct printer *printer, const struct ir_value *value, enum ir_type implied)
{
   if (value->opcode == IR_OP_CONSTANT && value->type == IR_BOOL) {
      printer_put(printer, value->bits ? "true" : "false");
      return;
   }

   if (value->type != implied)
      text_printf(printer->text, "%s ", ir_type_name(value->type));
   if (value->opcode == IR_OP_UNDEFINED || value->type == IR_VOID) {
      printer_put(printer, "undefined");
   } else if (ir_type_is_float(value->type)) {
      char number[IR_FLOAT_TEXT_SIZE];
      ir_float_to_text(value->type, value->bits, number);
      printer_put(printer, number);
   } else {
      print_integer(printer, value->type, value->bits);
   }
}

const struct ir_value *
printer_operand(const struct ir_value *value, uint32_t index)
{
   return index < value->operand_count && value->operands[index] ? ir_operand(value, index) : NULL;
}

static void
print_operands(struct printer *printer, const struct ir_value *value, enum ir_type stated)
{
   for (uint32_t i = 0; i < value->operand_count; i++) {
      printer_put(printer, i ? ", " : value->opcode == IR_OP_CALL ? "" : " ");
      if (value->opcode == IR_OP_PHI) {
         bool has_edge = value->block && i < value->block->predecessors.count;
         print_label(printer, has_edge ? value->block->predecessors.items[i] : NULL);
         printer_put(printer, ": ");
      }

      const struct ir_value *operand = printer_operand(value, i);
      if (operand && (operand->opcode == IR_OP_CONSTANT || operand->opcode == IR_OP_UNDEFINED))
         print_constant(printer, operand, ir_implied_type(value->opcode, stated, i));
      else if (operand && operand->opcode == IR_OP_ADDRESS)
         printer_object_name(printer, operand->object);
      else
         print_number(printer, operand);
   }
}

static void
print_choice(struct printer *printer, const char *const *names, unsigned count, unsigned index)
{
   text_printf(printer->text, ".%s", index < count ? names[index] : "?");
}

static void
print_bits(struct printer *printer, const char *const *names, unsigned count, unsigned bits)
{
   for (; bits; bits &= bits - 1)
      print_choice(printer, names, count, trailing_zeros(bits));
}

static void
print_opcode(struct printer *printer, const struct ir_value *value)
{
   printer_put(printer, ir_opcodes[value->opcode].name);
   if (value->opcode == IR_OP_ATOMIC)
      print_choice(printer, ir_atomic_names, IR_ATOMIC_COUNT, value->atomic);
   else if (value->opcode == IR_OP_SYSTEM)
      print_choice(printer, ir_system_value_names, IR_SYSTEM_VALUE_COUNT, value->index);
   else if (value->opcode == IR_OP_INPUT)
      print_choice(printer, ir_input_names, IR_INPUT_COUNT, value->index);

   if (ir_is_scan(value->opcode)) {
      text_printf(printer->text, ".%s",
                  value->combine < IR_OPCODE_COUNT ? ir_opcodes[value->combine].name : "?");
      print_choice(printer, ir_scan_names, IR_SCAN_COUNT, value->scan);
   }
   if (ir_has_property(value, IR_ORDERS))
      print_bits(printer, ir_order_names, IR_ORDER_NAME_COUNT, value->order);
   print_bits(printer, ir_flag_names, IR_FLAG_NAME_COUNT, value->flags);
}

static enum ir_type
stated_type(const struct ir_value *value)
{
   if (!ir_states_operand_type(value))
      return value->type;
   const struct ir_value *operand = printer_operand(value, 1);
   return operand ? operand->type : IR_VOID;
}

static void
print_targets(struct printer *printer, const struct ir_value *terminator)
{
   const char *separator = terminator->operand_count ? ", " : " ";
   ir_for_each_successor (successor, terminator->block) {
      printer_put(printer, separator);
      print_label(printer, successor);
      separator = ", ";
   }
}

static void
print_value(struct printer *printer, const struct ir_value *value)
{
   if (has_result(value)) {
      print_number(printer, value);
      printer_put(printer, " = ");
   }
   print_opcode(printer, value);

   enum ir_type stated = stated_type(value);
   if (stated != IR_VOID)
      text_printf(printer->text, " %s", ir_type_name(stated));
   if (value->lanes > 1)
      text_printf(printer->text, "x%u", value->lanes);

   if (value->opcode == IR_OP_CALL) {
      printer_put(printer, " ");
      printer_function_name(printer, value->callee);
      printer_put(printer, "(");
   }
   print_operands(printer, value, stated);

   if (value->opcode == IR_OP_CALL)
      printer_put(printer, ")");
   else if (ir_has_numeric_index(value->opcode))
      text_printf(printer->text, ", %u", value->index);
   else if (ir_has_alignment(value->opcode))
      text_printf(printer->text, " align %u", value->alignment);
   else if (ir_is_scan(value->opcode) && value->cluster)
      text_printf(printer->text, " cluster %u", value->cluster);
   else if (ir_has_property(value, IR_TERMINATOR) && value->block)
      print_targets(printer, value);
}

static void
print_block(struct printer *printer, const struct ir_block *block)
{
   print_label(printer, block);
   text_printf(printer->text, ":%s%s\n", block->unroll ? " " : "", ir_unroll_hint_names[block->unroll]);
   ir_for_each_value (value, block) {
      printer_put(printer, "   ");
      print_value(printer, value);
      printer_put(printer, "\n");
   }
}

void
printer_body(struct printer *printer, const struct ir_function *function)
{
   number_values(printer, function);
   ir_for_each_block (block, function)
      print_block(printer, block);
}

void
ir_print_value(const struct ir_function *function, const struct ir_value *value, struct text *text)
{
   struct printer printer = {.text = text, .arena = ir_scratch(function)};
   number_values(&printer, function);
   print_value(&printer, value);
}
