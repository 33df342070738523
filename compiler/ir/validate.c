/* Each step checks what the next relies on: the blocks, the edges, each value, and last dominance. */
#include "compiler/ir/validate.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/print.h"
#include "compiler/ir/validate_types.h"

#include <stdio.h>

struct definition {
   const struct ir_value *value;
   uint32_t position; /* In its block. */
};

struct validator {
   struct ir_function *function;
   struct definition *definitions; /* By id. */
   uint32_t id_count;
};

static _Noreturn void
reject(const struct ir_function *function, const char *place, const char *rule)
{
   ir_fail(ir_context_of(function), COMPILER_INVALID, "in function '%s', at `%s`: %s", function->name, place,
           rule);
}

static void
require_of_block(const struct validator *validator, const struct ir_block *block, bool holds,
                 const char *rule)
{
   if (!holds)
      reject(validator->function, arena_format(ir_scratch(validator->function), "b%u", block->index), rule);
}

static _Noreturn void
reject_value(const struct validator *validator, const struct ir_value *value, const char *rule)
{
   char place[200];
   struct text text = {0};
   ir_print_value(validator->function, value, &text);
   snprintf(place, sizeof(place), "%s", text_string(&text));
   text_finish(&text);
   reject(validator->function, place, rule);
}

static void
require(const struct validator *validator, const struct ir_value *value, bool holds, const char *rule)
{
   if (!holds)
      reject_value(validator, value, rule);
}

static bool
has_block(const struct ir_function *function, const struct ir_block *block)
{
   return block && block->index < function->blocks.count && function->blocks.items[block->index] == block;
}

static void
define(struct validator *validator, const struct ir_value *value, uint32_t position)
{
   require(validator, value, value->id < validator->id_count && !validator->definitions[value->id].value,
           "its id is not its own");
   require(validator, value, !value->replacement, "it has been replaced");
   validator->definitions[value->id] = (struct definition){value, position};
}

static void
check_signature(struct validator *validator)
{
   array_for_each (parameter, &validator->function->parameters) {
      require(validator, parameter,
              parameter->opcode == IR_OP_PARAMETER && parameter->index == parameter_index,
              "it is not the parameter of that number");
      require(validator, parameter, parameter->type != IR_VOID, "a parameter cannot be void");
      define(validator, parameter, 0);
   }
   array_for_each (result, &validator->function->results) {
      if (result == IR_VOID)
         reject(validator->function, "void", "a result cannot be void");
   }
}

static void
check_block(struct validator *validator, const struct ir_block *block)
{
   const struct ir_value *previous = NULL;
   uint32_t position = 0;
   ir_for_each_value (value, block) {
      define(validator, value, position++);
      require(validator, value, value->block == block && value->previous == previous, "its links are broken");
      require(validator, value, value->opcode != IR_OP_PHI || !previous || previous->opcode == IR_OP_PHI,
              "phis come first in a block");
      require(validator, value, !ir_has_property(value, IR_TERMINATOR) || !value->next,
              "a terminator comes last in a block");
      previous = value;
   }
   require_of_block(validator, block,
                    previous && previous == block->last && ir_has_property(previous, IR_TERMINATOR),
                    "a block ends in a terminator");
}

static void
check_successors(const struct validator *validator, const struct ir_block *block)
{
   const struct ir_value *terminator = block->last;
   unsigned count = terminator->opcode == IR_OP_BRANCH ? 2 : terminator->opcode == IR_OP_JUMP;
   for (unsigned i = 0; i < 2; i++) {
      const struct ir_block *successor = block->successors[i];
      require(validator, terminator, i < count ? has_block(validator->function, successor) : !successor,
              "the block's successors do not fit its terminator");
      require(validator, terminator, !successor || successor->index != 0,
              "no edge may enter the entry block");
   }
   require(validator, terminator, count < 2 || block->successors[0] != block->successors[1],
           "the targets must differ");
}

/* Each entry in a list of predecessors claims one edge. In the end every edge must be claimed. */
static void
check_predecessors(const struct validator *validator)
{
   const struct ir_function *function = validator->function;
   uint8_t *claimed = ir_scratch_array(function, uint8_t, function->blocks.count);

   ir_for_each_block (block, function) {
      array_for_each (predecessor, &block->predecessors) {
         require_of_block(validator, block, has_block(function, predecessor),
                          "a predecessor is not in the function");
         unsigned edge = (predecessor->successors[0] == block) | (predecessor->successors[1] == block) << 1;
         require_of_block(validator, block, edge, "a predecessor does not lead here");
         require_of_block(validator, block, !(claimed[predecessor->index] & edge),
                          "a predecessor is listed twice");
         claimed[predecessor->index] |= edge;
      }
   }
   ir_for_each_block (block, function) {
      for (unsigned i = 0; i < 2 && block->successors[i]; i++)
         require_of_block(validator, block->successors[i], claimed[block->index] >> i & 1,
                          "a predecessor is missing");
   }
}

static bool
is_interned(struct ir_function *function, const struct ir_value *value)
{
   const struct ir_module *module = function->module;
   switch (value->opcode) {
   case IR_OP_CONSTANT: return ir_constant(function, value->type, value->bits) == value;
   case IR_OP_UNDEFINED: return ir_undefined(function, value->type) == value;
   case IR_OP_ADDRESS:
      return value->object->index < module->objects.count &&
             module->objects.items[value->object->index] == value->object &&
             value->type == value->object->space && ir_address(function, value->object) == value;
   default: return false;
   }
}

static bool
is_defined(struct validator *validator, const struct ir_value *value)
{
   if (value->id >= validator->id_count)
      return false;

   struct definition *definition = &validator->definitions[value->id];
   if (!definition->value && is_interned(validator->function, value))
      definition->value = value;
   return definition->value == value;
}

/* A phi uses its operand at the end of the predecessor. Code that cannot be reached may use anything. */
static bool
dominates_use(const struct validator *validator, const struct ir_value *user, uint32_t index)
{
   const struct ir_value *operand = ir_operand(user, index);
   bool is_phi = user->opcode == IR_OP_PHI;
   const struct ir_block *block = is_phi ? user->block->predecessors.items[index] : user->block;

   if (!operand->block)
      return true;
   if (operand->block == block)
      return is_phi ||
             validator->definitions[operand->id].position < validator->definitions[user->id].position;
   return !ir_is_reachable(block) || (ir_is_reachable(operand->block) && ir_dominates(operand->block, block));
}

static void
check_value(struct validator *validator, const struct ir_value *value)
{
   for (uint32_t i = 0; i < value->operand_count; i++)
      require(validator, value, value->operands[i] && is_defined(validator, ir_operand(value, i)),
              "an operand is not in the function");

   const char *rule = ir_broken_typing_rule(validator->function, value);
   require(validator, value, !rule, rule);

   for (uint32_t i = 0; i < value->operand_count; i++)
      require(validator, value, dominates_use(validator, value, i), "an operand does not dominate this use");
}

void
ir_validate(struct ir_function *function)
{
   struct validator validator = {
      .function = function,
      .definitions = ir_scratch_array(function, struct definition, function->value_count),
      .id_count = function->value_count,
   };
   check_signature(&validator);
   if (!function->blocks.count)
      return;

   ir_for_each_block (block, function) {
      require_of_block(&validator, block, block->index == block_index, "its index is not its place");
      check_block(&validator, block);
   }
   ir_for_each_block (block, function)
      check_successors(&validator, block);
   check_predecessors(&validator);

   ir_find_dominators(function);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block)
         check_value(&validator, value);
   }
}
