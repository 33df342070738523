/* Random integer code, dense in the shapes and constants that the optimiser's rules and ranges look for, must
 * give the same results before and after it. */
#include "compiler/ir/builder.h"
#include "compiler/ir/interpret.h"
#include "compiler/ir/validate.h"
#include "compiler/opt/opt.h"
#include "tests/ir/fixture.h"
#include "tests/support/random.h"

#include <inttypes.h>
#include <string.h>

#define FUNCTION_COUNT 2500
#define MAX_VALUES 64
#define STEP_COUNT 6 /* Before, in and after the loop. */
#define PARAMETER_COUNT 3
#define RESULT_COUNT 3
#define RUN_COUNT 8
#define STEP_LIMIT 100000

static const enum ir_type types[] = {IR_I8, IR_I16, IR_I32, IR_I32, IR_I64, IR_I64, IR_I64};
static const enum ir_opcode operations[] = {
   IR_OP_ADD,  IR_OP_ADD, IR_OP_SUB,  IR_OP_MUL,  IR_OP_UDIV, IR_OP_SDIV, IR_OP_UREM, IR_OP_SREM,
   IR_OP_SHL,  IR_OP_SHL, IR_OP_LSHR, IR_OP_LSHR, IR_OP_ASHR, IR_OP_UMIN, IR_OP_UMAX, IR_OP_SMIN,
   IR_OP_SMAX, IR_OP_AND, IR_OP_AND,  IR_OP_OR,   IR_OP_OR,   IR_OP_XOR,
};
static const enum ir_opcode comparisons[] = {IR_OP_EQ, IR_OP_NE, IR_OP_ULT, IR_OP_ULE, IR_OP_SLT, IR_OP_SLE};

#define PICK(random, array) ((array)[random_below(random, ARRAY_LENGTH(array))])

struct generator {
   struct random *random;
   struct ir_builder builder;
   struct ir_value *values[MAX_VALUES];
   unsigned count;
};

static uint64_t
edge_number(struct random *random)
{
   uint64_t power = UINT64_C(1) << random_below(random, 64), byte = UINT64_C(1)
                                                                    << (8 * random_below(random, 9) - 1) % 64;
   uint64_t small = random_below(random, 12);
   uint64_t choices[] = {small,     small,  small, -small,   small * 8,    power,
                         power - 1, -power, byte,  byte - 1, byte * 2 - 1, random_bits(random)};
   return PICK(random, choices);
}

/* Mostly a recent value, so that chains form. */
static struct ir_value *
pick_value(struct generator *generator, enum ir_type type)
{
   unsigned age = random_below(generator->random, random_below(generator->random, generator->count) + 1);
   struct ir_value *value = generator->values[generator->count - 1 - age];
   return ir_resize(&generator->builder, type ? type : value->type, value,
                    random_below(generator->random, 2));
}

static struct ir_value *
pick_operand(struct generator *generator, enum ir_type type)
{
   if (random_below(generator->random, 2))
      return pick_value(generator, type);
   return ir_constant(generator->builder.function, type, edge_number(generator->random));
}

static struct ir_value *
make_condition(struct generator *generator)
{
   struct ir_value *a = pick_value(generator, IR_VOID), *b = pick_operand(generator, a->type);
   bool swaps = random_below(generator->random, 2);
   struct ir_value *test =
      ir_binary(&generator->builder, PICK(generator->random, comparisons), swaps ? b : a, swaps ? a : b);
   return random_below(generator->random, 4) ? test : ir_not(&generator->builder, test);
}

static struct ir_value *
make_operation(struct generator *generator, struct ir_value *a)
{
   enum ir_opcode opcode = PICK(generator->random, operations);
   struct ir_value *b = pick_operand(generator, a->type);
   if (opcode >= IR_OP_UDIV && opcode <= IR_OP_SREM && (!ir_is_constant(b) || !b->bits))
      b = ir_immediate(&generator->builder, IR_OP_OR, b, 1);
   return ir_binary(&generator->builder, opcode, a, b);
}

/* Takes two values apart and puts some of their bytes together as another type, as a union does. */
static struct ir_value *
make_pun(struct generator *generator)
{
   struct ir_value *whole[] = {pick_value(generator, IR_VOID), pick_value(generator, IR_I64),
                               generator->values[0]};
   struct ir_value *pieces[8], *result;
   enum ir_type piece_type = PICK(generator->random, types);
   ir_repack(&generator->builder, whole, 0, piece_type, 8 / ir_type_size(piece_type), pieces);
   enum ir_type type = PICK(generator->random, types);
   ir_repack(&generator->builder, pieces, random_below(generator->random, 9 - ir_type_size(type)), type, 1,
             &result);
   return result;
}

static struct ir_value *
make_value(struct generator *generator)
{
   enum ir_type type = PICK(generator->random, types);
   unsigned kind = random_below(generator->random, 10);
   if (kind == 0)
      return make_pun(generator);
   if (kind > 1)
      return make_operation(generator, pick_value(generator, kind > 4 ? IR_VOID : type));

   struct ir_value *condition = make_condition(generator), *yes = pick_operand(generator, type);
   return ir_select(&generator->builder, condition, yes, pick_operand(generator, type));
}

static void
make_values(struct generator *generator)
{
   for (unsigned left = random_below(generator->random, STEP_COUNT + 1); left; left--) {
      struct ir_value *value = make_value(generator);
      generator->values[generator->count++] = value;
   }
}

/* A loop that tests a counter at the top; a second counter ends it if the first does not. */
static void
make_loop(struct generator *generator)
{
   struct ir_builder *builder = &generator->builder;
   struct ir_function *function = builder->function;
   enum ir_type type = PICK(generator->random, types);
   struct ir_value *start = pick_operand(generator, type), *bound = pick_operand(generator, type);
   struct ir_block *header = ir_block_create(function), *body = ir_block_create(function),
                   *after = ir_block_create(function);
   ir_jump(builder, header);

   builder->block = header;
   struct ir_value *counter = ir_phi(function, header, type), *trips = ir_phi(function, header, IR_I32);
   ir_add_operand(function, counter, start);
   ir_add_operand(function, trips, ir_constant(function, IR_I32, 0));
   ir_branch(builder, ir_binary(builder, PICK(generator->random, comparisons), counter, bound), body, after);

   builder->block = body;
   generator->values[generator->count++] = counter;
   unsigned outside = generator->count;
   make_values(generator);
   ir_add_operand(function, counter,
                  random_below(generator->random, 2)
                     ? make_operation(generator, counter)
                     : ir_binary(builder, IR_OP_ADD, counter, pick_operand(generator, type)));
   ir_add_operand(function, trips, ir_immediate(builder, IR_OP_ADD, trips, 1));
   struct ir_value *last = ir_phi(function, after, type);
   ir_add_operand(function, last, counter);
   ir_add_operand(function, last, pick_value(generator, type));
   ir_branch(builder, ir_immediate(builder, IR_OP_ULT, trips, random_below(generator->random, 2) ? 3 : 40),
             header, after);

   builder->block = after;
   generator->count = outside;
   generator->values[generator->count++] = last;
}

static struct ir_function *
make_function(struct ir_context *context, struct random *random)
{
   struct ir_function *function = ir_function_create(ir_module_create(context), "random");
   struct generator generator = {random, ir_builder_at_end(function, ir_block_create(function))};
   while (generator.count < PARAMETER_COUNT)
      generator.values[generator.count++] = ir_add_parameter(function, PICK(random, types));

   make_values(&generator);
   if (random_below(random, 2))
      make_loop(&generator);
   make_values(&generator);

   struct ir_value *results[RESULT_COUNT];
   for (unsigned i = 0; i < RESULT_COUNT; i++) {
      results[i] = pick_value(&generator, PICK(random, types));
      array_push(ir_arena(function), &function->results, results[i]->type);
   }
   ir_emit(&generator.builder, IR_OP_RETURN, IR_VOID, RESULT_COUNT, results);
   return function;
}

static void
compare_function(struct ir_context *context, void *data)
{
   const uint64_t *seed = data;
   struct random random = {*seed};
   struct ir_function *function = make_function(context, &random);
   uint64_t arguments[RUN_COUNT][PARAMETER_COUNT], before[RUN_COUNT][RESULT_COUNT], after[RESULT_COUNT];
   for (unsigned run = 0; run < RUN_COUNT; run++) {
      array_for_each (parameter, &function->parameters)
         arguments[run][parameter_index] = edge_number(&random) & low_bits(ir_type_bits(parameter->type));
      ir_interpret_function(function, arguments[run], before[run], STEP_LIMIT);
   }

   opt_optimize(function);
   opt_finish(function);
   ir_validate(function);
   for (unsigned run = 0; run < RUN_COUNT; run++) {
      ir_interpret_function(function, arguments[run], after, STEP_LIMIT);
      if (memcmp(before[run], after, sizeof(after)) != 0)
         fail_msg("the function with seed %" PRIu64 " gives another result", *seed);
   }
}

static void
optimizing_keeps_results(void **state)
{
   for (uint64_t seed = 0; seed < FUNCTION_COUNT; seed++)
      fixture_run(compare_function, &seed, NULL);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {cmocka_unit_test(optimizing_keeps_results)};
   return cmocka_run_group_tests(tests, NULL, NULL);
}
