/* Loads the library functions that a program calls, and fits them to the device. */

#include "compiler/builtins/expand.h"
#include "compiler/builtins/library.h"
#include "compiler/ir/parse.h"

#include <stdlib.h>
#include <string.h>

#define QUERY_FORMAT "function @%s() -> bool {\nentry:\nreturn bool %d\n}\n"

static bool
awaits_library(const struct ir_function *function)
{
   return !function->blocks.count && builtins_is_symbol(function->name);
}

static int
compare_symbol(const void *symbol, const void *definition)
{
   return strcmp(symbol, ((const struct builtins_definition *)definition)->symbol);
}

/* Null for anything but the three operations that the library takes to be exact. */
static struct ir_value *
expand_for_device(const struct builtins_site *site, const struct ir_value *value)
{
   switch (value->opcode) {
   case IR_OP_FMA:
      return builtins_fma(site, ir_operand(value, 0), ir_operand(value, 1), ir_operand(value, 2));
   case IR_OP_FDIV: return builtins_divide(site, ir_operand(value, 0), ir_operand(value, 1));
   case IR_OP_SQRT: return builtins_sqrt(site, ir_operand(value, 0));
   default: return NULL;
   }
}

static void
fit_to_device(struct ir_function *function, struct ir_symbols *symbols)
{
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         struct ir_builder builder = ir_builder_before(function, value);
         struct builtins_site site = {.builder = &builder, .functions = &symbols->functions};
         struct ir_value *expanded = expand_for_device(&site, value);
         if (expanded)
            ir_replace(value, expanded);
      }
   }
}

/* What the library lacks stays a declaration, and is refused as any other missing function. */
static void
define(struct ir_function *function, struct ir_symbols *symbols)
{
   struct ir_context *context = ir_context_of(function);
   const struct builtins_definition *definition =
      bsearch(function->name, builtins_library, builtins_library_count, sizeof(*definition), compare_symbol);
   enum compiler_feature feature = builtins_queried_feature(function->name);
   if (!definition && !feature)
      return;

   const char *text = definition ? definition->text
                                 : arena_format(&context->arena, QUERY_FORMAT, function->name,
                                                ir_target_has(context, feature));
   ir_parse_into(function->module, symbols, text, strlen(text));
   fit_to_device(function, symbols);
}

void
builtins_link(struct ir_module *module)
{
   struct ir_symbols symbols = {0};
   array_for_each (function, &module->functions)
      if (awaits_library(function))
         *map_insert(&module->context->arena, &symbols.functions, function->name, strlen(function->name)) =
            function;

   /* Loading a function declares those that it calls, at the end of the list. */
   array_for_each (function, &module->functions)
      if (awaits_library(function) &&
          map_find(&symbols.functions, function->name, strlen(function->name)) == function)
         define(function, &symbols);
}
