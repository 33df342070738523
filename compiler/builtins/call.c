/* Calls into the built-in library, whose functions stay declarations until the program is linked. */

#include "compiler/builtins/device.h"
#include "compiler/builtins/library.h"

#include <string.h>

static const struct {
   const char *symbol;
   enum compiler_feature feature;
} queries[] = {
   {BUILTINS_PREFIX "__clc_fp32_subnormals_supported", COMPILER_FEATURE_FP32_DENORMALS},
   {BUILTINS_PREFIX "__clc_fp64_subnormals_supported", COMPILER_FEATURE_FP64_DENORMALS},
   {BUILTINS_PREFIX "__clc_runtime_has_hw_fma32", COMPILER_FEATURE_FUSED_FMA},
};

enum compiler_feature
builtins_queried_feature(const char *symbol)
{
   for (size_t i = 0; i < ARRAY_LENGTH(queries); i++)
      if (!strcmp(queries[i].symbol, symbol))
         return queries[i].feature;
   return 0;
}

struct ir_value *
builtins_call_library(const struct builtins_site *site, const char *name, enum ir_type type,
                      unsigned argument_count, struct ir_value *const *arguments)
{
   struct ir_function *caller = site->builder->function;
   struct arena *arena = ir_arena(caller);
   const char *symbol = arena_format(arena, BUILTINS_PREFIX "%s_%s", name, ir_type_name(arguments[0]->type));

   void **callee = map_insert(arena, site->functions, symbol, strlen(symbol));
   if (!*callee) {
      struct ir_function *declaration = *callee = ir_function_create(caller->module, symbol);
      array_push(arena, &declaration->results, type);
      for (unsigned i = 0; i < argument_count; i++)
         ir_add_parameter(declaration, arguments[i]->type);
   }

   struct ir_value *result;
   ir_call(site->builder, *callee, arguments, &result);
   return result;
}

struct ir_value *
builtins_call_soft(const struct builtins_site *site, enum ir_opcode opcode, struct ir_value *const *operands)
{
   const struct ir_opcode_info *info = &ir_opcodes[opcode == IR_OP_MAD ? IR_OP_FMA : opcode];
   unsigned count = info->operand_count;
   struct ir_value *bits[3] = {builtins_as_integer(site->builder, operands[0])};
   for (unsigned i = 1; i < count; i++)
      bits[i] = builtins_as_integer(site->builder, operands[i]);
   const char *name = arena_format(ir_arena(site->builder->function), "soft_%s", info->name);
   return builtins_call_library(site, name, IR_I64, count, bits);
}
