/* The functions of a random module: helpers that take every variable, and the kernel. */
#include "tests/property/generator.h"

#define FUEL 24

struct function {
   uint32_t id, entry_label;
   uint32_t parameters[VARIABLE_COUNT];
};

/* `types` holds the result's, then those of the parameters. */
static struct function
begin_function(struct assembler *assembler, const uint32_t *types, size_t count)
{
   uint32_t type = intern(assembler, SpvOpTypeFunction, 0, types, count);
   struct function function = {
      .id = emit_value(assembler, SpvOpFunction, types[0], SpvFunctionControlMaskNone, type)};
   for (size_t i = 1; i < count; i++)
      function.parameters[i - 1] =
         append_result(assembler, &assembler->code, SpvOpFunctionParameter, types[i], NULL, 0);
   function.entry_label = append_result(assembler, &assembler->code, SpvOpLabel, 0, NULL, 0);
   return function;
}

static uint32_t
variable_type(struct generator *generator, enum variable variable)
{
   if (variable >= VARIABLE_POINTERS)
      return byte_pointer_type(generator, variable - VARIABLE_POINTERS);
   if (variable == VARIABLE_FLAG)
      return bool_type(generator->assembler);
   return integer_type(generator->assembler, variable == VARIABLE_NUMBER ? 32 : integer_bits(variable));
}

static void
leave_helper(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   uint32_t sum = integer(assembler, 64, 0);
   for (unsigned i = 0; i < generator->integer_count; i++)
      sum = binary(assembler, SpvOpIAdd, sum, resize(assembler, 64, generator->variables.ids[i]));
   emit(assembler, SpvOpReturnValue, sum);
}

static void
generate_helper(struct generator *generator, struct random *random)
{
   uint32_t types[1 + VARIABLE_COUNT] = {integer_type(generator->assembler, 64)};
   for (enum variable i = 0; i < VARIABLE_COUNT; i++)
      types[1 + i] = variable_type(generator, i);

   struct function function = begin_function(generator->assembler, types, ARRAY_LENGTH(types));
   for (enum variable i = 0; i < VARIABLE_COUNT; i++)
      generator->variables.ids[i] = function.parameters[i];
   emit_body(generator, plan_helper(generator->recipe, random), function.entry_label, leave_helper);
   array_push(generator->recipe->arena, &generator->helpers, function.id);
}

static void
leave_kernel(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   uint32_t own = advance(generator, SPACE_GLOBAL, generator->results, 8 * INTEGER_COUNT,
                          load_id(generator, generator->global_id));
   for (unsigned i = 0; i < generator->integer_count; i++) {
      uint32_t value = generator->variables.ids[i];
      uint32_t place = advance(generator, SPACE_GLOBAL, own, 8, integer(assembler, 64, i));
      emit(assembler, SpvOpStore, pointer_to(generator, SPACE_GLOBAL, type_of(assembler, value), place),
           value, SpvMemoryAccessAlignedMask, 8);
   }

   if (generator->recipe->kind == RECIPE_PROGRAM)
      publish_memory(generator);
   append_instruction(assembler, &assembler->code, SpvOpReturn, NULL, 0);
}

static void
initialize_variables(struct generator *generator, uint32_t number)
{
   struct assembler *assembler = generator->assembler;
   uint32_t *ids = generator->variables.ids, global_id = load_id(generator, generator->global_id);
   for (unsigned i = 0; i < generator->integer_count; i++) {
      unsigned bits = integer_bits(i);
      uint32_t value =
         binary(assembler, SpvOpIAdd, resize(assembler, bits, global_id), resize(assembler, bits, number));
      ids[i] =
         binary(assembler, SpvOpIMul, value, integer(assembler, bits, random_bits(&generator->random) | 1));
   }
   for (unsigned i = VARIABLE_COUNTERS; i < VARIABLE_FUEL; i++)
      ids[i] = integer(assembler, integer_bits(i), 0);
   ids[VARIABLE_FUEL] = integer(assembler, 32, FUEL);
   ids[VARIABLE_FLAG] = emit_value(assembler, SpvOpSLessThan, bool_type(assembler), ids[0], ids[1]);
   ids[VARIABLE_NUMBER] = number;
}

static uint32_t
generate_entry(struct generator *generator, struct random *random)
{
   struct assembler *assembler = generator->assembler;
   const uint32_t types[1 + ARGUMENT_COUNT] = {
      intern(assembler, SpvOpTypeVoid, 0, NULL, 0),
      [1 + ARGUMENT_RESULTS] = byte_pointer_type(generator, SPACE_GLOBAL),
      [1 + ARGUMENT_FIRST_GLOBAL] = byte_pointer_type(generator, SPACE_GLOBAL),
      [1 + ARGUMENT_SECOND_GLOBAL] = byte_pointer_type(generator, SPACE_GLOBAL),
      [1 + ARGUMENT_CONSTANT] = byte_pointer_type(generator, SPACE_CONSTANT),
      [1 + ARGUMENT_LOCAL] = byte_pointer_type(generator, SPACE_LOCAL),
      [1 + ARGUMENT_NUMBER] = integer_type(assembler, 32),
   };
   struct function function = begin_function(assembler, types, ARRAY_LENGTH(types));
   bool is_program = generator->recipe->kind == RECIPE_PROGRAM;

   generator->random.state = random_bits(random);
   generator->results = function.parameters[ARGUMENT_RESULTS];
   if (is_program)
      set_up_memory(generator, function.parameters);
   initialize_variables(generator, function.parameters[ARGUMENT_NUMBER]);
   emit_body(generator, (is_program ? plan_program : plan_graph)(generator->recipe, random),
             function.entry_label, leave_kernel);
   return function.id;
}

static uint32_t
declare_input(struct assembler *assembler, SpvBuiltIn built_in)
{
   uint32_t type = declare_type(assembler, SpvOpTypeVector, integer_type(assembler, 64), 3);
   uint32_t input = variable(assembler, SpvStorageClassInput, type, 0);
   decorate(assembler, input, SpvDecorationBuiltIn, built_in);
   return input;
}

static void
prepare_program(struct generator *generator, struct random *random)
{
   generator->integer_count = INTEGER_COUNT;
   generator->enabled_statements = random_bits(random);
   generator->enabled_statements |= random_bits(random);
   for (enum space space = 0; space < SPACE_COUNT; space++) {
      struct space_use *use = &generator->spaces[space];
      use->is_used = one_in(random, 2) || space == SPACE_GLOBAL || space == SPACE_CONSTANT;
      use->alignment = 1u << random_below(random, 5);
      for (enum space named = 0; space == SPACE_GENERIC && named < SPACE_GENERIC; named++)
         use->alignment = MIN(use->alignment, generator->spaces[named].alignment);
      use->access_bits = one_in(random, 3) ? MIN(use->alignment * 8, 64) : 0;
   }
   for (unsigned count = random_below(random, 3); count > 0; count--)
      generate_helper(generator, random);
}

word_list
generate_kernel(struct recipe *recipe)
{
   struct assembler assembler = assembler_create(recipe->arena);
   struct random random = {recipe->seed};
   struct generator generator = {
      .recipe = recipe, .assembler = &assembler, .integer_count = GRAPH_INTEGER_COUNT};
   generator.global_id = declare_input(&assembler, SpvBuiltInGlobalInvocationId);
   generator.local_id = declare_input(&assembler, SpvBuiltInLocalInvocationId);

   recipe->pieces.count = 0;
   if (recipe->kind == RECIPE_PROGRAM)
      prepare_program(&generator, &random);
   return assembler_finish(&assembler, generate_entry(&generator, &random), KERNEL_NAME);
}
