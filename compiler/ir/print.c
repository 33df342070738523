/* The names and declarations of a module: objects, relocations, signatures and kernels. */
#include "compiler/ir/printer.h"
#include "compiler/ir/syntax.h"

#include <string.h>

void
printer_put(struct printer *printer, const char *string)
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

   printer_put(printer, "@\"");
   for (const char *c = name; *c; c++) {
      if (*c >= ' ' && *c <= '~' && *c != '"' && *c != '\\')
         text_append(printer->text, c, 1);
      else
         text_printf(printer->text, "\\%02x", (unsigned char)*c);
   }
   printer_put(printer, "\"");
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

void
printer_object_name(struct printer *printer, const struct ir_object *object)
{
   print_symbol(printer, &printer->objects, object, object ? object->name : "?");
}

void
printer_function_name(struct printer *printer, const struct ir_function *function)
{
   print_symbol(printer, &printer->functions, function, function ? function->name : "?");
}

static void
print_signature(struct printer *printer, const struct ir_function *function)
{
   printer_put(printer, "function ");
   printer_function_name(printer, function);
   printer_put(printer, "(");
   array_for_each (parameter, &function->parameters)
      text_printf(printer->text, "%s%s %%%u", parameter_index ? ", " : "", ir_type_name(parameter->type),
                  parameter_index);
   printer_put(printer, ")");
   array_for_each (result, &function->results)
      text_printf(printer->text, "%s%s", result_index ? ", " : " -> ", ir_type_name(result));
}

static void
print_function(struct printer *printer, const struct ir_function *function)
{
   print_signature(printer, function);
   if (function->blocks.count) {
      printer_put(printer, " {\n");
      printer_body(printer, function);
      printer_put(printer, "}");
   }
   printer_put(printer, "\n");
}

static void
print_object(struct printer *printer, const struct ir_object *object)
{
   struct text *text = printer->text;
   printer_put(printer, "object ");
   printer_object_name(printer, object);
   text_printf(text, " %s", ir_type_name(object->space));
   if (object->size)
      text_printf(text, " size %u", object->size);
   text_printf(text, " align %u", object->alignment);

   if (object->argument >= 0)
      text_printf(text, " argument %d", object->argument);
   printer_put(printer, object->distinct ? " distinct" : "");
   if (object->segment_offset)
      text_printf(text, " offset %u", object->segment_offset);
   if (object->element_type != IR_VOID)
      text_printf(text, " element %s", ir_type_name(object->element_type));
   if (object->binding >= 0)
      text_printf(text, " binding %d", object->binding);
   printer_put(printer, object->read_only ? " read_only" : "");

   for (uint32_t i = 0; object->initializer && i < object->size; i++)
      text_printf(text, "%s%02x", i ? "" : " data ", object->initializer[i]);
   printer_put(printer, "\n");
}

static void
print_objects(struct printer *printer, struct ir_object *const *objects, uint32_t count)
{
   for (uint32_t i = 0; i < count; i++)
      print_object(printer, objects[i]);

   for (uint32_t i = 0; i < count; i++) {
      array_for_each (relocation, &objects[i]->relocations) {
         printer_put(printer, "relocation ");
         printer_object_name(printer, objects[i]);
         text_printf(printer->text, " %u ", relocation.offset);
         printer_object_name(printer, relocation.target);
         printer_put(printer, "\n");
      }
   }
}

static void
print_kernel(struct printer *printer, const struct ir_kernel *kernel)
{
   const struct compiler_kernel *description = &kernel->description;
   printer_put(printer, "kernel ");
   print_name(printer, description->name);
   printer_put(printer, "(");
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
   printer_put(printer, ") = ");
   printer_function_name(printer, kernel->entry);

   const uint32_t *size = description->required_local_size;
   if (size[0])
      text_printf(printer->text, " local_size %u, %u, %u", size[0], size[1], size[2]);
   printer_put(printer, "\n");
}

void
ir_print_module(const struct ir_module *module, struct text *text)
{
   struct printer printer = {.text = text, .arena = &module->context->scratch};
   print_objects(&printer, module->objects.items, module->objects.count);
   array_for_each (function, &module->functions) {
      printer_put(&printer, function_index || module->objects.count ? "\n" : "");
      print_function(&printer, function);
   }
   array_for_each (kernel, &module->kernels) {
      printer_put(&printer, kernel_index ? "" : "\n");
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
      const struct ir_value *operand = printer_operand(value, i);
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
      printer_put(&printer, "\n");
   }
   print_function(&printer, function);
}
