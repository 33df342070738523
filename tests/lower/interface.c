/* What a compiled kernel asks of its launch. Barrier placement rests on the access sets being right. */
#include "compiler/spirv/write/structure.h"
#include "tests/frontend/common.h"

#include <stdlib.h>
#include <string.h>

#define READ COMPILER_ACCESS_READ
#define WRITE COMPILER_ACCESS_WRITE
#define USUAL_FACTS (COMPILER_FACT_NO_OFFSET | COMPILER_FACT_ONE_DISPATCH | COMPILER_FACT_SMALL_RANGE)

static const struct compiler_target with_addresses = {COMPILER_FEATURE_DEVICE_ADDRESSES, 128, 4};
static const struct compiler_target without_addresses = {0, 128, 4};

/* Null if the kernel is refused, and then `refusal` must be in the log. */
static struct compiler_shader *
try_shader(const struct compiler_target *target, uint32_t facts, const uint32_t *argument_facts,
           const char *source, const char *refusal)
{
   struct result result = compile(SOURCE(source), NULL);
   assert_string_equal(text_string(&result.log), "");

   struct compiler_module module = {result.output.module.data, result.output.module.length};
   struct compiler_inspection inspection = {.validate = true};
   struct compiler_variant variant = {
      .facts = facts, .local_size = {64, 1, 1}, .argument_facts = argument_facts};
   struct compiler_program *program;
   struct compiler_shader *shader;
   assert_int_equal(compiler_program_create(target, &module, 1, &inspection, &result.log, &program),
                    COMPILER_SUCCESS);
   compiler_compile(program, 0, &variant, &inspection, &result.log, &shader);

   if (refusal ? shader || !strstr(text_string(&result.log), refusal) : !shader)
      fail_msg("unexpected outcome; the log is: %s", text_string(&result.log));
   compiler_program_destroy(program);
   result_finish(&result);
   return shader;
}

static struct compiler_shader *
shader_for(const struct compiler_target *target, uint32_t facts, const char *source)
{
   return try_shader(target, facts, NULL, source, NULL);
}

static void
assert_slot(struct compiler_slot slot, uint32_t offset, uint32_t size)
{
   assert_int_equal(slot.offset, offset);
   assert_int_equal(slot.size, size);
}

static void
arguments_follow_the_system_values_that_are_read(void **state)
{
   const char *source = "kernel void k(char c, float3 v, local int *l, short s, global float *out)"
                        "{ out[get_global_id(0)] = c + v.z + s + get_num_groups(1); }";
   struct compiler_shader *shader = shader_for(&with_addresses, USUAL_FACTS, source);
   const struct compiler_shader_argument *arguments = compiler_shader_arguments(shader);
   assert_slot(shader->system[COMPILER_SYSTEM_GROUP_COUNT + 1], 0, 4);
   assert_slot(shader->system[COMPILER_SYSTEM_GROUP_COUNT], 0, 0);
   assert_slot(shader->system[COMPILER_SYSTEM_GLOBAL_OFFSET], 0, 0);
   assert_slot(arguments[0].slot, 4, 1);
   assert_slot(arguments[1].slot, 16, 16);
   assert_slot(arguments[2].slot, 0, 0);
   assert_slot(arguments[3].slot, 32, 2);
   assert_slot(arguments[4].slot, 40, 8);
   assert_int_equal(shader->push_size, 48);
   assert_int_equal(shader->binding_count, 0);
   free(shader);

   shader = shader_for(&with_addresses, 0, source);
   assert_slot(shader->system[COMPILER_SYSTEM_GLOBAL_OFFSET], 0, 8);
   assert_slot(shader->system[COMPILER_SYSTEM_GROUP_COUNT + 1], 8, 8);
   assert_slot(shader->system[COMPILER_SYSTEM_GROUP_BASE], 16, 8);
   free(shader);
}

static void
arguments_past_the_push_constants_are_bound(void **state)
{
   struct compiler_shader *shader =
      shader_for(&with_addresses, USUAL_FACTS,
                 "kernel void k(global int *out, int16 a, int16 b) { *out = a.sf + b.sf; }");
   assert_int_equal(shader->argument_buffer_size, 192);
   assert_int_equal(shader->push_size, 128);
   assert_int_equal(shader->binding_count, 1);
   assert_int_equal(compiler_shader_bindings(shader)[0].kind, COMPILER_BINDING_ARGUMENTS);
   free(shader);
}

static void
an_indexed_argument_is_not_pushed(void **state)
{
   struct compiler_shader *shader = shader_for(
      &with_addresses, USUAL_FACTS,
      "typedef struct { int a[24]; } table;"
      "kernel void k(global int *out, table t) { out[get_global_id(0)] = t.a[get_global_id(0)]; }");
   assert_int_equal(shader->argument_buffer_size, 104);
   assert_int_equal(shader->push_size, 8);
   free(shader);
}

static void
each_buffer_has_its_access(void **state)
{
   const char *source =
      "kernel void k(global int *r, global int *w, global int *rw, global int *unused, global int *a)"
      "{ size_t i = get_global_id(0); w[i] = r[i]; rw[i]++; atomic_inc(a); }";
   const uint32_t expected[] = {READ, WRITE, READ | WRITE, 0, READ | WRITE};

   for (unsigned is_bound = 0; is_bound < 2; is_bound++) {
      struct compiler_shader *shader =
         shader_for(&with_addresses, is_bound ? COMPILER_FACT_BINDABLE : 0, source);
      for (unsigned i = 0; i < ARRAY_LENGTH(expected); i++)
         assert_int_equal(compiler_shader_arguments(shader)[i].access, expected[i]);
      assert_int_equal(shader->unknown_access, 0);
      assert_int_equal(shader->binding_count, is_bound ? 4 : 0);
      free(shader);
   }
}

static void
an_ambiguous_pointer_is_unknown_or_reaches_every_buffer(void **state)
{
   const char *source =
      "kernel void k(global int *a, global int *b, int c) { (c ? a : b)[get_global_id(0)] = 1; }";
   struct compiler_shader *shader = shader_for(&with_addresses, COMPILER_FACT_BINDABLE, source);
   assert_int_equal(shader->unknown_access, WRITE);
   assert_int_equal(shader->binding_count, 0);
   free(shader);

   shader = shader_for(&without_addresses, COMPILER_FACT_BINDABLE, source);
   assert_int_equal(shader->unknown_access, 0);
   assert_int_equal(shader->binding_count, 2);
   assert_true(compiler_shader_arguments(shader)[0].access & compiler_shader_arguments(shader)[1].access &
               WRITE);
   free(shader);
}

static void
too_many_buffers_to_bind_need_addresses(void **state)
{
   const char *source =
      "kernel void k(global int *a, global int *b, global int *c, global int *d, global int *e)"
      "{ *a = *b + *c + *d + *e; }";
   struct compiler_shader *shader = shader_for(&with_addresses, COMPILER_FACT_BINDABLE, source);
   assert_int_equal(shader->binding_count, 0);
   free(shader);
   try_shader(&without_addresses, COMPILER_FACT_BINDABLE, NULL, source,
              "kernel 'k': it needs 5 storage buffers");
}

static void
local_memory_counts_variables_and_arguments(void **state)
{
   const char *source = "kernel void k(global int *out, local int *given) {"
                        "  local short own[100]; size_t i = get_local_id(0); own[i] = given[i] = out[i];"
                        "  barrier(CLK_LOCAL_MEM_FENCE); out[i] = own[i + 1] + given[i + 1]; }";
   struct compiler_shader *shader =
      try_shader(&with_addresses, USUAL_FACTS, (uint32_t[]){0, 1024}, source, NULL);
   assert_int_equal(shader->local_memory_size, 1224);
   free(shader);
}

static void
loops_nest_up_to_the_limit(void **state)
{
   for (unsigned depth = SPIRV_MAX_LOOP_DEPTH; depth <= SPIRV_MAX_LOOP_DEPTH + 1; depth++) {
      struct text source = {0};
      text_printf(&source, "kernel void k(global int *n) {");
      for (unsigned i = 0; i < depth; i++)
         text_printf(&source, "for (int i = 0; i < n[%u]; i++)", i);
      text_printf(&source, "n[99]++; }");
      free(try_shader(&with_addresses, USUAL_FACTS, NULL, source.data,
                      depth > SPIRV_MAX_LOOP_DEPTH ? "loops nest more than" : NULL));
      text_finish(&source);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(arguments_follow_the_system_values_that_are_read),
      cmocka_unit_test(arguments_past_the_push_constants_are_bound),
      cmocka_unit_test(an_indexed_argument_is_not_pushed),
      cmocka_unit_test(each_buffer_has_its_access),
      cmocka_unit_test(an_ambiguous_pointer_is_unknown_or_reaches_every_buffer),
      cmocka_unit_test(too_many_buffers_to_bind_need_addresses),
      cmocka_unit_test(local_memory_counts_variables_and_arguments),
      cmocka_unit_test(loops_nest_up_to_the_limit),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
