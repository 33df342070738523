/* Finds a built-in in the tables, checks the call against its signature and expands it lane by lane. */

#include "compiler/builtins/expand.h"

#include <string.h>

static const struct builtin *const tables[] = {
   builtins_float, builtins_elementary, builtins_integer, builtins_geometric, builtins_vector,
};

const struct builtin *
builtins_find(const char *name)
{
   for (size_t i = 0; i < ARRAY_LENGTH(tables); i++)
      for (const struct builtin *builtin = tables[i]; builtin->name; builtin++)
         if (!strcmp(builtin->name, name))
            return builtin;
   return NULL;
}

static const struct builtin *
find_instruction(uint32_t instruction)
{
   for (size_t i = 0; i < ARRAY_LENGTH(tables); i++)
      for (const struct builtin *builtin = tables[i]; builtin->name; builtin++)
         if (builtin->instruction == instruction)
            return builtin;
   return NULL;
}

void
builtins_require(const struct builtins_call *call, bool holds)
{
   if (!holds)
      ir_fail(ir_context_of(call->builder->function), COMPILER_INVALID,
              "the built-in '%s' does not take these operands or does not give this type",
              call->builtin->name);
}

static bool
matches(char letter, const struct builtins_vector *vector, const struct builtins_vector *result)
{
   enum ir_type type = vector->type;
   if (letter == 'v' || !vector->count)
      return letter == 'v' && !vector->count;
   if (strchr("fianx", letter) && vector->count != 1 && vector->count != result->count)
      return false;

   switch (letter) {
   case 'f':
   case 'F': return ir_type_is_float(type);
   case 'i':
   case 'I': return ir_type_is_integer(type);
   case 'a':
   case 'A': return ir_type_is_float(type) || ir_type_is_integer(type);
   case 'n': return type == IR_I32;
   case 'x': return type == result->type;
   case 'k': return type == IR_I32 && ir_is_constant(vector->lanes[0]);
   case 'p': return ir_type_is_pointer(type) && vector->count == 1;
   default: return ir_type_is_pointer(type) && type != IR_CONSTANT && vector->count == 1;
   }
}

struct ir_value *
builtins_instruction(struct builtins_lane *lane)
{
   enum ir_opcode opcode = lane->builtin->opcode;
   switch (ir_opcodes[opcode].operand_count) {
   case 1: return ir_unary(lane->builder, opcode, lane->x);
   case 2: return ir_binary(lane->builder, opcode, lane->x, lane->y);
   default: return ir_ternary(lane->builder, opcode, lane->x, lane->y, lane->z);
   }
}

/* Computing in float and rounding once meets every bound for halves, exact results included. */
static struct ir_value *
expand_in_float(struct builtins_lane *lane)
{
   bool gives_half = lane->type == IR_F16;
   for (size_t i = 0; i < ARRAY_LENGTH(lane->operands); i++)
      if (lane->operands[i] && lane->operands[i]->type == IR_F16)
         lane->operands[i] = builtins_resize_float(lane->site, IR_F32, lane->operands[i]);
   if (!gives_half)
      return lane->builtin->lane(lane);

   lane->type = IR_F32;
   struct ir_value *result = lane->builtin->lane(lane);
   if (lane->stored && lane->stored->type == IR_F32)
      lane->stored = builtins_resize_float(lane->site, IR_F16, lane->stored);
   return builtins_resize_float(lane->site, IR_F16, result);
}

static struct ir_value *
expand_lane(struct builtins_lane *lane)
{
   const struct builtin *builtin = lane->builtin;
   if (builtin->relaxed && lane->type == IR_F32 && (lane->site->flags & COMPILER_FLAG_UNSAFE_MATH))
      return builtin->relaxed(lane);
   return builtin->in_half ? builtin->lane(lane) : expand_in_float(lane);
}

static void
expand_lanes(const struct builtins_call *call, unsigned operand_count)
{
   struct builtins_vector *result = call->result;
   const struct builtins_vector *last = &call->operands[operand_count - 1];
   bool stores = ir_type_is_pointer(last->type);
   struct ir_value *stored[IR_MAX_LANES] = {0};

   for (unsigned index = 0; index < result->count; index++) {
      struct builtins_lane lane = {call->site, call->builder, call->builtin, result->type};
      for (unsigned i = 0; i < operand_count - stores; i++)
         lane.operands[i] = call->operands[i].lanes[call->operands[i].count == 1 ? 0 : index];
      result->lanes[index] = expand_lane(&lane);
      builtins_require(call, result->lanes[index]);
      stored[index] = lane.stored;
   }
   if (stored[0])
      ir_store(call->builder, last->lanes[0], ir_type_size(stored[0]->type), result->count, stored);
}

void
builtins_expand(const struct builtins_site *site, const struct builtin *builtin,
                const struct builtins_vector *operands, unsigned operand_count,
                struct builtins_vector *result)
{
   /* The expansions count on each rounding, whatever the code around them permits. */
   struct ir_builder builder = *site->builder;
   builder.float_flags = 0;
   struct builtins_site exact = {&builder, site->flags, site->functions};
   struct builtins_call call = {&exact, &builder, builtin, operands, result};

   const char *letters = builtin->signature + 2;
   builtins_require(&call,
                    operand_count == strlen(letters) && matches(builtin->signature[0], result, result));
   for (unsigned i = 0; i < operand_count; i++)
      builtins_require(&call, matches(letters[i], &operands[i], result));

   if (builtin->whole)
      builtin->whole(&call);
   else
      expand_lanes(&call, operand_count);
}

void
builtins_extended(const struct builtins_site *site, uint32_t instruction,
                  const struct builtins_vector *operands, unsigned operand_count,
                  struct builtins_vector *result)
{
   const struct builtin *builtin = find_instruction(instruction);
   if (!builtin)
      ir_fail(ir_context_of(site->builder->function), COMPILER_INVALID, "OpenCL.std has no instruction %u",
              instruction);
   builtins_expand(site, builtin, operands, operand_count, result);
}
