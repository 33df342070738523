/* The statements of a block. */
#include "tests/property/generator.h"

static void
mix_statement(struct generator *generator)
{
   unsigned depth = generator->recipe->kind == RECIPE_GRAPH ? 1 : 3;
   absorb(generator, random_integer(generator, random_width(generator), depth));
}

static void
assignment_statement(struct generator *generator)
{
   unsigned which = random_below(&generator->random, generator->integer_count);
   generator->variables.ids[which] = random_integer(generator, integer_bits(which), 2);
}

/* In a loop, this makes phis the operands of each other. */
static void
swap_statement(struct generator *generator)
{
   uint32_t *ids = generator->variables.ids;
   unsigned which = 1 + random_below(&generator->random, GRAPH_INTEGER_COUNT - 1);
   uint32_t first = ids[0];
   ids[0] = ids[which];
   ids[which] = first;
}

static void
flag_statement(struct generator *generator)
{
   struct random *random = &generator->random;
   struct assembler *assembler = generator->assembler;
   SpvOp truth = one_in(random, 2) ? SpvOpConstantTrue : SpvOpConstantFalse;
   generator->variables.ids[VARIABLE_FLAG] = one_in(random, 2)
                                                ? intern(assembler, truth, bool_type(assembler), NULL, 0)
                                                : random_condition(generator, 1);
}

static void
call_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   if (!generator->helpers.count)
      return;
   uint32_t operands[1 + VARIABLE_COUNT] = {
      generator->helpers.items[random_below(&generator->random, generator->helpers.count)]};
   unsigned count = 1 + list_variables(generator, operands + 1);
   absorb(generator, append_result(assembler, &assembler->code, SpvOpFunctionCall,
                                   integer_type(assembler, 64), operands, count));
}

static void
group_statement(struct generator *generator)
{
   static const SpvOp scans[] = {SpvOpGroupIAdd, SpvOpGroupIAdd, SpvOpGroupUMin,
                                 SpvOpGroupUMax, SpvOpGroupSMin, SpvOpGroupSMax};
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   uint32_t scope = integer(assembler, 32, SpvScopeWorkgroup);
   if (one_in(random, 6)) {
      SpvOp vote = one_in(random, 2) ? SpvOpGroupAny : SpvOpGroupAll;
      generator->variables.ids[VARIABLE_FLAG] =
         emit_value(assembler, vote, bool_type(assembler), scope, random_condition(generator, 1));
      return;
   }

   uint32_t value = random_integer(generator, one_in(random, 2) ? 32 : 64, 1),
            type = type_of(assembler, value);
   SpvGroupOperation operation = random_below(random, SpvGroupOperationExclusiveScan + 1);
   if (one_in(random, 4))
      value = emit_value(assembler, SpvOpGroupBroadcast, type, scope, value,
                         integer(assembler, 64, random_below(random, GROUP_SIZE)));
   else
      value = emit_value(assembler, random_item(random, scans), type, scope, operation, value);
   absorb(generator, value);
}

static void (*const graph_statements[])(struct generator *) = {
   mix_statement, mix_statement, mix_statement, swap_statement, flag_statement,
};

static void (*const program_statements[])(struct generator *) = {
   mix_statement,
   mix_statement,
   assignment_statement,
   swap_statement,
   flag_statement,
   call_statement,
   load_statement,
   load_statement,
   load_statement,
   store_statement,
   store_statement,
   store_statement,
   copy_statement,
   clear_statement,
   atomic_statement,
   pointer_statement,
   pointer_statement,
   stored_pointer_statement,
   pointer_number_statement,
   space_test_statement,
};

static void
emit_statement(struct generator *generator)
{
   if (generator->recipe->kind == RECIPE_GRAPH) {
      random_item(&generator->random, graph_statements)(generator);
      return;
   }
   unsigned which = random_below(&generator->random, ARRAY_LENGTH(program_statements));
   if (generator->enabled_statements >> which & 1)
      program_statements[which](generator);
}

void
emit_statements(struct generator *generator, const struct plan_node *node, struct random *random)
{
   for (unsigned count = random_below(random, generator->recipe->kind == RECIPE_GRAPH ? 3 : 5); count > 0;
        count--) {
      if (recipe_next_piece(generator->recipe, random, &generator->random))
         emit_statement(generator);
   }
   if (node->sets_flag && recipe_next_piece(generator->recipe, random, &generator->random))
      flag_statement(generator);
   for (unsigned count = node->is_uniform ? random_below(random, 3) : 0; count > 0; count--) {
      if (recipe_next_piece(generator->recipe, random, &generator->random))
         (one_in(&generator->random, 2) ? exchange_statement : group_statement)(generator);
   }
}
