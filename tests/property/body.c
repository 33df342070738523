/* Turns a plan into blocks. Wherever edges meet, every variable gets a phi. */
#include "tests/property/generator.h"

struct block {
   uint32_t label;
   word_list predecessors; /* Indices. */
   uint32_t first_phi;     /* Its place in the code. */
   struct variables at_end;
};

struct body {
   struct generator *generator;
   struct assembler *assembler;
   struct block *blocks;
};

unsigned
list_variables(const struct generator *generator, uint32_t ids[VARIABLE_COUNT])
{
   unsigned count = 0;
   for (unsigned i = 0; i < VARIABLE_COUNT; i++) {
      if (generator->variables.ids[i])
         ids[count++] = generator->variables.ids[i];
   }
   return count;
}

static void
connect_blocks(struct body *body, plan_node_list nodes)
{
   array_for_each (node, &nodes) {
      for (unsigned i = 0; i < node->target_count; i++) {
         word_list *predecessors = &body->blocks[node->targets[i]->node].predecessors;
         if (!predecessors->count || array_last(predecessors) != node_index)
            array_push(body->assembler->arena, predecessors, node_index);
      }
   }
}

/* The operands of the phis are filled in when all blocks are known. */
static void
begin_block(struct body *body, struct block *block)
{
   struct assembler *assembler = body->assembler;
   struct variables *variables = &body->generator->variables;
   emit(assembler, SpvOpLabel, block->label);
   *variables = body->blocks[block->predecessors.items[0]].at_end;
   block->first_phi = assembler->code.count;

   unsigned count = 2 * block->predecessors.count;
   const uint32_t *blanks = arena_new_array(assembler->arena, uint32_t, count);
   for (unsigned i = 0; i < VARIABLE_COUNT && block->predecessors.count > 1; i++) {
      if (variables->ids[i])
         variables->ids[i] = append_result(assembler, &assembler->code, SpvOpPhi,
                                           type_of(assembler, variables->ids[i]), blanks, count);
   }
}

static void
fill_phis(struct body *body, const struct block *block)
{
   uint32_t *word = &body->assembler->code.items[block->first_phi];
   for (unsigned i = 0; i < VARIABLE_COUNT && block->predecessors.count > 1; i++) {
      if (!block->at_end.ids[i])
         continue;
      word += 3;
      array_for_each (predecessor, &block->predecessors) {
         *word++ = body->blocks[predecessor].at_end.ids[i];
         *word++ = body->blocks[predecessor].label;
      }
   }
}

static uint32_t
while_fuel(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   uint32_t *fuel = &generator->variables.ids[VARIABLE_FUEL];
   *fuel = binary(assembler, SpvOpISub, *fuel, integer(assembler, 32, 1));
   uint32_t has_fuel =
      emit_value(assembler, SpvOpSGreaterThan, bool_type(assembler), *fuel, integer(assembler, 32, 0));
   if (one_in(&generator->random, 6))
      return has_fuel;
   return binary(assembler, SpvOpLogicalAnd, has_fuel, random_condition(generator, 1));
}

static uint32_t
while_counting(struct generator *generator, const struct plan_node *node)
{
   static const SpvOp comparisons[] = {SpvOpULessThan, SpvOpSLessThan, SpvOpULessThanEqual,
                                       SpvOpSLessThanEqual};
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   unsigned bits = integer_bits(VARIABLE_COUNTERS + node->counter);
   uint32_t limit = !node->is_uniform && one_in(random, 3)
                       ? random_index(generator, bits, 5)
                       : integer(assembler, bits, random_below(random, 6));

   uint32_t *counter = &generator->variables.ids[VARIABLE_COUNTERS + node->counter], before = *counter;
   *counter = binary(assembler, SpvOpIAdd, before, integer(assembler, bits, 1 + one_in(random, 4)));
   if (one_in(random, 2))
      decorate(assembler, *counter, SpvDecorationNoSignedWrap);
   uint32_t tested = one_in(random, 2) ? before : *counter;
   return emit_value(assembler, random_item(random, comparisons), bool_type(assembler), tested, limit);
}

static uint32_t
branch_condition(struct generator *generator, const struct plan_node *node)
{
   struct assembler *assembler = generator->assembler;
   switch (node->exit) {
   case PLAN_ON_FLAG: return generator->variables.ids[VARIABLE_FLAG];
   case PLAN_WHILE_FUEL: return while_fuel(generator);
   case PLAN_WHILE_COUNTING: return while_counting(generator, node);
   case PLAN_MOSTLY: {
      uint32_t index = random_index(generator, 32, 128);
      return emit_value(assembler, SpvOpINotEqual, bool_type(assembler), index,
                        integer(assembler, 32, random_below(&generator->random, 128)));
   }
   default: return random_condition(generator, 1);
   }
}

static uint32_t
target_label(const struct body *body, const struct plan_node *node, unsigned index)
{
   return body->blocks[node->targets[index]->node].label;
}

static void
emit_switch(struct body *body, const struct plan_node *node)
{
   unsigned bits = random_width(body->generator), count = 2;
   uint32_t operands[3 * PLAN_MAX_TARGETS] = {random_index(body->generator, bits, node->target_count),
                                              target_label(body, node, 0)};
   for (unsigned i = 1; i < node->target_count; i++) {
      operands[count] = i;
      count += divide_up(bits, 32);
      operands[count++] = target_label(body, node, i);
   }
   append_instruction(body->assembler, &body->assembler->code, SpvOpSwitch, operands, count);
}

static void
emit_node(struct body *body, struct plan_node *node, void (*leave)(struct generator *))
{
   struct generator *generator = body->generator;
   struct assembler *assembler = body->assembler;
   if (node->exit != PLAN_ON_FLAG)
      emit_statements(generator, node, &node->random);
   generator->random = node->random;
   if (node->resets_counter) {
      unsigned counter = VARIABLE_COUNTERS + node->counter;
      generator->variables.ids[counter] =
         integer(assembler, integer_bits(counter), one_in(&generator->random, 4));
   }

   if (node->exit == PLAN_RETURN)
      leave(generator);
   else if (node->exit == PLAN_JUMP)
      emit(assembler, SpvOpBranch, target_label(body, node, 0));
   else if (node->exit == PLAN_SWITCH)
      emit_switch(body, node);
   else
      emit(assembler, SpvOpBranchConditional, branch_condition(generator, node), target_label(body, node, 0),
           target_label(body, node, 1));
}

void
emit_body(struct generator *generator, plan_node_list nodes, uint32_t entry_label,
          void (*leave)(struct generator *))
{
   struct assembler *assembler = generator->assembler;
   struct body body = {generator, assembler, arena_new_array(assembler->arena, struct block, nodes.count)};
   for (uint32_t i = 0; i < nodes.count; i++)
      body.blocks[i].label = i ? new_id(assembler, 0) : entry_label;
   connect_blocks(&body, nodes);

   array_for_each (node, &nodes) {
      if (node_index > 0)
         begin_block(&body, &body.blocks[node_index]);
      emit_node(&body, node, leave);
      body.blocks[node_index].at_end = generator->variables;
   }
   for (uint32_t i = 0; i < nodes.count; i++)
      fill_phis(&body, &body.blocks[i]);
   append_instruction(assembler, &assembler->code, SpvOpFunctionEnd, NULL, 0);
}
