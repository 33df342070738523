/* Calls into the built-in library, whose functions stay declarations until the program is linked. */

#include "compiler/builtins/expand.h"
#include "compiler/builtins/library.h"

#include <string.h>

struct ir_function *
builtins_declare(struct ir_module *module, struct map *functions, const char *symbol)
{
   struct arena *arena = &module->context->arena;
   void **function = map_insert(arena, functions, symbol, strlen(symbol));
   if (!*function)
      *function = ir_function_create(module, symbol);
   return *function;
}

struct ir_value *
builtins_call_library(const struct builtins_site *site, const char *name, enum ir_type type,
                      unsigned argument_count, struct ir_value *const *arguments)
{
   struct ir_function *caller = site->builder->function;
   const char *symbol =
      arena_format(ir_arena(caller), BUILTINS_PREFIX "%s_%s", name, ir_type_name(arguments[0]->type));
   struct ir_function *callee = builtins_declare(caller->module, site->functions, symbol);
   if (!callee->results.count) {
      array_push(ir_arena(caller), &callee->results, type);
      for (unsigned i = 0; i < argument_count; i++)
         ir_add_parameter(callee, arguments[i]->type);
   }

   struct ir_value *result;
   ir_call(site->builder, callee, arguments, &result);
   return result;
}
