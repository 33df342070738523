#include "compiler/ir/print.h"

#include "compiler/ir/syntax.h"

#include <inttypes.h>
#include <string.h>

/* Names need not be unique: the second thing to be printed with one gets "#2" after it. */
struct names {
   struct map counts;   /* From a name to a uint32_t. */
   struct map ordinals; /* From the address of a thing to a uint32_t. */
};

struct numbered_value {
   const struct ir_value *value;
   uint32_t number;
};

struct printer {
   struct text *text;
   struct arena *arena;
   struct names objects, functions;

   struct numbered_value *numbers; /* By id, for the current function. */
   uint32_t id_count, next_number;
};

static void
put(struct printer *printer, const char *string)
{
   text_append(printer->text, string, strlen(string));
}

static uint32_t *
counter(struct printer *printer, struct map *map, const void *key, size_t key_size)
{
   void **place = map_insert(printer->arena, map, key, key_size);
   if (!*place)
      *place = arena_new(printer->arena, uint32_t);
   return *place;
}

static void
print_name(struct printer *printer, const char *name)
{
   size_t plain = 0;
   while (ir_is_word_character(name[plain]))
      plain++;
   if (plain && !name[plain]) {
      text_printf(printer->text, "@%s", name);
      return;
   }

   put(printer, "@\"");
   for (const char *c = name; *c; c++) {
      if (*c >= ' ' && *c <= '~' && *c != '"' && *c != '\\')
         text_append(printer->text, c, 1);
      else
         text_printf(printer->text, "\\%02x", (unsigned char)*c);
   }
   put(printer, "\"");
}

static void
print_symbol(struct printer *printer, struct names *names, const void *thing, const char *name)
{
   name = name ? name : "";
   uint32_t *ordinal = counter(printer, &names->ordinals, &thing, sizeof(thing));
   if (!*ordinal)
      *ordinal = ++*counter(printer, &names->counts, name, strlen(name) + 1);

   print_name(printer, name);
   if (*ordinal > 1)
      text_printf(printer->text, "#%u", *ordinal);
}

static void
print_object_name(struct printer *printer, const struct ir_object *object)
{
   print_symbol(printer, &printer->objects, object, object ? object->name : "?");
}

static void
print_function_name(struct printer *printer, const struct ir_function *function)
{
   print_symbol(printer, &printer->functions, function, function ? function->name : "?");
}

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
      put(printer, "%?");
}

static void
print_label(struct printer *printer, const struct ir_block *block)
{
   if (block)
      text_printf(printer->text, "b%u", block->index);
   else
      put(printer, "?");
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
      put(printer, value->bits ? "true" : "false");
      return;
   }

   if (value->type != implied)
      text_printf(printer->text, "%s ", ir_type_name(value->type));
   if (value->opcode == IR_OP_UNDEFINED || value->type == IR_VOID) {
      put(printer, "undefined");
   } else if (ir_type_is_float(value->type)) {
      char number[IR_FLOAT_TEXT_SIZE];
      ir_float_to_text(value->type, value->bits, number);
      put(printer, number);
   } else {
      print_integer(printer, value->type, value->bits);
   }
}

static const struct ir_value *
operand_or_null(const struct ir_value *value, uint32_t index)
{
   return index < value->operand_count && value->operands[index] ? ir_operand(value, index) : NULL;
}

static void
print_operands(struct printer *printer, const struct ir_value *value, enum ir_type stated)
{
   for (uint32_t i = 0; i < value->operand_count; i++) {
      put(printer, i ? ", " : value->opcode == IR_OP_CALL ? "" : " ");
      if (value->opcode == IR_OP_PHI) {
         bool has_edge = value->block && i < value->block->predecessors.count;
         print_label(printer, has_edge ? value->block->predecessors.items[i] : NULL);
         put(printer, ": ");
      }

      const struct ir_value *operand = operand_or_null(value, i);
      if (operand && (operand->opcode == IR_OP_CONSTANT || operand->opcode == IR_OP_UNDEFINED))
         print_constant(printer, operand, ir_implied_type(value->opcode, stated, i));
      else if (operand && operand->opcode == IR_OP_ADDRESS)
         print_object_name(printer, operand->object);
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
   put(printer, ir_opcodes[value->opcode].name);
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
   const struct ir_value *operand = operand_or_null(value, 1);
   return operand ? operand->type : IR_VOID;
}

static void
print_targets(struct printer *printer, const struct ir_value *terminator)
{
   const char *separator = terminator->operand_count ? ", " : " ";
   ir_for_each_successor (successor, terminator->block) {
      put(printer, separator);
      print_label(printer, successor);
      separator = ", ";
   }
}

static void
print_value(struct printer *printer, const struct ir_value *value)
{
   if (has_result(value)) {
      print_number(printer, value);
      put(printer, " = ");
   }
   print_opcode(printer, value);

   enum ir_type stated = stated_type(value);
   if (stated != IR_VOID)
      text_printf(printer->text, " %s", ir_type_name(stated));
   if (value->lanes > 1)
      text_printf(printer->text, "x%u", value->lanes);

   if (value->opcode == IR_OP_CALL) {
      put(printer, " ");
      print_function_name(printer, value->callee);
      put(printer, "(");
   }
   print_operands(printer, value, stated);

   if (value->opcode == IR_OP_CALL)
      put(printer, ")");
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
print_signature(struct printer *printer, const struct ir_function *function)
{
   put(printer, "function ");
   print_function_name(printer, function);
   put(printer, "(");
   array_for_each (parameter, &function->parameters)
      text_printf(printer->text, "%s%s %%%u", parameter_index ? ", " : "", ir_type_name(parameter->type),
                  parameter_index);
   put(printer, ")");
   array_for_each (result, &function->results)
      text_printf(printer->text, "%s%s", result_index ? ", " : " -> ", ir_type_name(result));
}

static void
print_block(struct printer *printer, const struct ir_block *block)
{
   print_label(printer, block);
   text_printf(printer->text, ":%s%s\n", block->unroll ? " " : "", ir_unroll_hint_names[block->unroll]);
   ir_for_each_value (value, block) {
      put(printer, "   ");
      print_value(printer, value);
      put(printer, "\n");
   }
}

static void
print_function(struct printer *printer, const struct ir_function *function)
{
   number_values(printer, function);
   print_signature(printer, function);
   put(printer, function->blocks.count ? " {\n" : "");
   ir_for_each_block (block, function)
      print_block(printer, block);
   put(printer, function->blocks.count ? "}\n" : "\n");
}

static void
print_object(struct printer *printer, const struct ir_object *object)
{
   struct text *text = printer->text;
   put(printer, "object ");
   print_object_name(printer, object);
   text_printf(text, " %s", ir_type_name(object->space));
   if (object->size)
      text_printf(text, " size %u", object->size);
   text_printf(text, " align %u", object->alignment);

   if (object->argument >= 0)
      text_printf(text, " argument %d", object->argument);
   put(printer, object->distinct ? " distinct" : "");
   if (object->segment_offset)
      text_printf(text, " offset %u", object->segment_offset);
   if (object->element_type != IR_VOID)
      text_printf(text, " element %s", ir_type_name(object->element_type));
   if (object->binding >= 0)
      text_printf(text, " binding %d", object->binding);
   put(printer, object->read_only ? " read_only" : "");

   for (uint32_t i = 0; object->initializer && i < object->size; i++)
      text_printf(text, "%s%02x", i ? "" : " data ", object->initializer[i]);
   put(printer, "\n");
}

static void
print_objects(struct printer *printer, struct ir_object *const *objects, uint32_t count)
{
   for (uint32_t i = 0; i < count; i++)
      print_object(printer, objects[i]);

   for (uint32_t i = 0; i < count; i++) {
      array_for_each (relocation, &objects[i]->relocations) {
         put(printer, "relocation ");
         print_object_name(printer, objects[i]);
         text_printf(printer->text, " %u ", relocation.offset);
         print_object_name(printer, relocation.target);
         put(printer, "\n");
      }
   }
}

static void
print_kernel(struct printer *printer, const struct ir_kernel *kernel)
{
   const struct compiler_kernel *description = &kernel->description;
   put(printer, "kernel ");
   print_name(printer, description->name);
   put(printer, "(");
   for (uint32_t i = 0; i < description->argument_count; i++) {
      const struct compiler_argument *argument = &description->arguments[i];
      text_printf(printer->text, "%s%s", i ? ", " : "", ir_argument_kind_names[argument->kind]);
      if (argument->kind == COMPILER_ARGUMENT_VALUE)
         text_printf(printer->text, " %u align %u", argument->size, argument->alignment);
      if (argument->kind == COMPILER_ARGUMENT_IMAGE)
         text_printf(printer->text, " %s%s%s", ir_image_type_names[argument->image_type],
                     argument->image_access & COMPILER_ACCESS_READ ? " read" : "",
                     argument->image_access & COMPILER_ACCESS_WRITE ? " write" : "");
   }
   put(printer, ") = ");
   print_function_name(printer, kernel->entry);

   const uint32_t *size = description->required_local_size;
   if (size[0])
      text_printf(printer->text, " local_size %u, %u, %u", size[0], size[1], size[2]);
   put(printer, "\n");
}

void
ir_print_module(const struct ir_module *module, struct text *text)
{
   struct printer printer = {.text = text, .arena = &module->context->scratch};
   print_objects(&printer, module->objects.items, module->objects.count);
   array_for_each (function, &module->functions) {
      put(&printer, function_index || module->objects.count ? "\n" : "");
      print_function(&printer, function);
   }
   array_for_each (kernel, &module->kernels) {
      put(&printer, kernel_index ? "" : "\n");
      print_kernel(&printer, kernel);
   }
}

struct dependencies {
   struct map seen;
   ARRAY(struct ir_object *) objects;
   ARRAY(struct ir_function *) callees;
};

static bool
is_first_mention(struct printer *printer, struct dependencies *dependencies, const void *thing)
{
   return thing && !(*counter(printer, &dependencies->seen, &thing, sizeof(thing)))++;
}

static void
add_dependencies(struct printer *printer, struct dependencies *dependencies, const struct ir_value *value)
{
   if (value->opcode == IR_OP_CALL && is_first_mention(printer, dependencies, value->callee))
      array_push(printer->arena, &dependencies->callees, value->callee);

   for (uint32_t i = 0; i < value->operand_count; i++) {
      const struct ir_value *operand = operand_or_null(value, i);
      if (operand && operand->opcode == IR_OP_ADDRESS &&
          is_first_mention(printer, dependencies, operand->object))
         array_push(printer->arena, &dependencies->objects, operand->object);
   }
}

void
ir_print_function(const struct ir_function *function, struct text *text)
{
   struct printer printer = {.text = text, .arena = ir_scratch(function)};
   struct dependencies dependencies = {0};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         add_dependencies(&printer, &dependencies, value);
   }
   array_for_each (object, &dependencies.objects) {
      array_for_each (relocation, &object->relocations) {
         if (is_first_mention(&printer, &dependencies, relocation.target))
            array_push(printer.arena, &dependencies.objects, relocation.target);
      }
   }

   print_objects(&printer, dependencies.objects.items, dependencies.objects.count);
   array_for_each (callee, &dependencies.callees) {
      print_signature(&printer, callee);
      put(&printer, "\n");
   }
   print_function(&printer, function);
}

void
ir_print_value(const struct ir_function *function, const struct ir_value *value, struct text *text)
{
   struct printer printer = {.text = text, .arena = ir_scratch(function)};
   number_values(&printer, function);
   print_value(&printer, value);
}
