/* Loads the library functions that a program calls, and fits them to the device. */

#include "compiler/builtins/device.h"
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
}

/* Loading a function declares those that it calls, at the end of the list. */
static void
define_from(struct ir_module *module, uint32_t first, struct ir_symbols *symbols)
{
   for (uint32_t i = first; i < module->functions.count; i++) {
      struct ir_function *function = module->functions.items[i];
      if (awaits_library(function) &&
          map_find(&symbols->functions, function->name, strlen(function->name)) == function)
         define(function, symbols);
   }
}

void
builtins_rewrite(struct ir_function *function, struct map *functions,
                 struct ir_value *(*rule)(const struct builtins_site *site, const struct ir_value *value))
{
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         struct ir_builder builder = ir_builder_before(function, value);
         struct ir_value *replacement =
            rule(&(struct builtins_site){&builder, .functions = functions}, value);
         if (replacement)
            ir_replace(value, replacement);
      }
   }
}

void
builtins_link(struct ir_module *module)
{
   struct ir_symbols symbols = {0};
   array_for_each (function, &module->functions)
      if (awaits_library(function))
         *map_insert(&module->context->arena, &symbols.functions, function->name, strlen(function->name)) =
            function;

   /* Softening changes signatures, so it waits until all that mentions them is loaded. Fitting comes after
    * it, because even flushing doubles serve the fma of floats. Both call for more of the library. */
   for (uint32_t done = 0; done < module->functions.count;) {
      define_from(module, done, &symbols);
      for (uint32_t loaded = module->functions.count; done < loaded; done++) {
         struct ir_function *function = module->functions.items[done];
         if (!builtins_doubles_are_native(module->context->target))
            builtins_soften_doubles(function, &symbols.functions);
         builtins_rewrite(function, &symbols.functions, builtins_fit_arithmetic);
      }
   }
}
