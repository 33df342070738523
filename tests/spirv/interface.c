/* What the reader tells its callers about a module, and how it copes with odd or enormous ones. */
#include "compiler/spirv/read/bounds.h"
#include "tests/spirv/modules.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void
expect_build(struct text module, enum compiler_status status, const char *message)
{
   struct text log = {0};
   assert_int_equal(build(&full_target, &(struct compiler_module){module.data, module.length}, 1, &log),
                    status);
   if (!strstr(text_string(&log), message))
      fail_msg("expected \"%s\" in: %s", message, text_string(&log));
   text_finish(&log);
   text_finish(&module);
}

static struct text
small_module(void)
{
   return assemble("", "OpStore %out %n");
}

static struct text
with_word(size_t index, uint32_t word)
{
   struct text module = small_module();
   memcpy(module.data + index * sizeof(word), &word, sizeof(word));
   return module;
}

static void
test_bad_headers(void **state)
{
   expect_build((struct text){0}, COMPILER_INVALID, "not SPIR-V");
   expect_build(with_word(0, 0xdec04342), COMPILER_INVALID, "magic number");
   expect_build(with_word(1, 0x10700), COMPILER_UNSUPPORTED, "version 0x00010700");
   expect_build(with_word(3, UINT32_MAX), COMPILER_UNSUPPORTED, "id bound");
   expect_build(with_word(5, 0x00000011), COMPILER_INVALID,
                "OpCapability at word 5: has a word count of zero");
   expect_build(with_word(5, 0xffff0011), COMPILER_INVALID, "OpCapability at word 5: runs past the end");
}

/* A cut before the entry point can leave a valid module without kernels. */
static void
test_every_truncation_fails(void **state)
{
   struct text whole = small_module();
   size_t entry_point = (char *)memmem(whole.data, whole.length, "test", 4) - whole.data;
   for (size_t size = entry_point; size < whole.length; size++) {
      struct text cut = {0};
      text_append(&cut, whole.data, size);
      expect_build(cut, COMPILER_INVALID, "error: ");
   }
   text_finish(&whole);
}

static struct compiler_shader *
compile(const void *bytes, size_t size)
{
   struct text log = {0};
   struct compiler_program *program;
   struct compiler_shader *shader;
   const struct compiler_variant variant = {.local_size = {1, 1, 1}};
   assert_int_equal(
      compiler_program_create(&full_target, &(struct compiler_module){bytes, size}, 1, NULL, &log, &program),
      COMPILER_SUCCESS);
   assert_int_equal(compiler_compile(program, 0, &variant, NULL, &log, &shader), COMPILER_SUCCESS);
   compiler_program_destroy(program);
   return shader;
}

static void
test_byte_order_and_alignment_do_not_matter(void **state)
{
   struct text module = small_module(), swapped = {0};
   text_append(&swapped, "", 1);
   for (size_t i = 0; i < module.length; i++)
      text_append(&swapped, &module.data[i ^ 3], 1);

   struct compiler_shader *expected = compile(module.data, module.length);
   struct compiler_shader *found = compile(swapped.data + 1, module.length);
   assert_int_equal(found->size, expected->size);
   assert_memory_equal(found, expected, expected->size);
   free(expected);
   free(found);
   text_finish(&module);
   text_finish(&swapped);
}

static void
test_specialization_sizes(void **state)
{
   struct text module = assemble("OpDecorate %a SpecId 0\n"
                                 "OpDecorate %b SpecId 7\n"
                                 "OpDecorate %group SpecId 9\n"
                                 "%group = OpDecorationGroup\n"
                                 "OpGroupDecorate %group %c\n"
                                 "%a = OpSpecConstant %long 1\n"
                                 "%b = OpSpecConstantTrue %bool\n"
                                 "%c = OpSpecConstant %float 1\n",
                                 "");
   const uint32_t sizes[10] = {[0] = 8, [7] = 1, [9] = 4};
   for (uint32_t id = 0; id < ARRAY_LENGTH(sizes); id++)
      assert_int_equal(compiler_module_specialization_size(module.data, module.length, id), sizes[id]);
   text_finish(&module);
}

static void
test_kernel_description(void **state)
{
   struct text log = {0};
   struct text module = assemble("OpName %out \"out\"\n"
                                 "%types = OpString \"kernel_arg_type.test.uint*,my_int,\"\n"
                                 "%words = OpString \"kernel_arg_type_qual.test.restrict volatile,,\"\n"
                                 "OpExecutionModeId %test LocalSizeId %two %one %two\n"
                                 "OpExecutionMode %test LocalSizeHint 3 4 5\n"
                                 "OpExecutionMode %test VecTypeHint 0x40002\n"
                                 "OpSourceExtension \"unsigned_vec_type_hint.test\"\n",
                                 "");
   struct compiler_program *program;
   assert_int_equal(compiler_program_create(&full_target,
                                            &(struct compiler_module){module.data, module.length}, 1, NULL,
                                            &log, &program),
                    COMPILER_SUCCESS);
   text_finish(&module);

   const struct compiler_kernel *kernel = compiler_program_kernel(program, 0);
   assert_string_equal(kernel->name, "test");
   assert_memory_equal(kernel->required_local_size, ((uint32_t[]){2, 1, 2}), sizeof(uint32_t[3]));
   assert_memory_equal(kernel->local_size_hint, ((uint32_t[]){3, 4, 5}), sizeof(uint32_t[3]));
   assert_string_equal(kernel->vector_type_hint, "uint4");
   assert_int_equal(kernel->argument_count, 2);

   const struct compiler_argument *out = &kernel->arguments[0], *n = &kernel->arguments[1];
   assert_int_equal(out->kind, COMPILER_ARGUMENT_GLOBAL);
   assert_string_equal(out->name, "out");
   assert_string_equal(out->type_name, "uint*");
   assert_int_equal(out->qualifiers, COMPILER_QUALIFIER_RESTRICT | COMPILER_QUALIFIER_VOLATILE);
   assert_int_equal(n->kind, COMPILER_ARGUMENT_VALUE);
   assert_int_equal(n->size, 4);
   assert_null(n->name);
   assert_string_equal(n->type_name, "my_int");
   compiler_program_destroy(program);
}

static struct text
nested_types(unsigned depth)
{
   struct text types = {0};
   text_printf(&types, "%%t0 = OpTypeFloat 32\n");
   for (unsigned i = 1; i <= depth; i++)
      text_printf(&types, "%%t%u = OpTypeStruct %%t%u\n", i, i - 1);

   struct text module = assemble(text_string(&types), "");
   text_finish(&types);
   return module;
}

static void
test_nesting_limit(void **state)
{
   expect_build(nested_types(SPIRV_MAX_TYPE_DEPTH), COMPILER_SUCCESS, "");
   expect_build(nested_types(SPIRV_MAX_TYPE_DEPTH + 1), COMPILER_UNSUPPORTED, "types nest more than");
}

static void
test_a_small_module_cannot_expand_without_end(void **state)
{
   struct text body = {0};
   for (unsigned i = 0; i < 1000; i++)
      text_printf(&body, "%%copy%u = OpCopyObject %%array %%zeros\n", i);
   expect_build(assemble("%length = OpConstant %int 65536\n"
                         "%array = OpTypeArray %int %length\n"
                         "%zeros = OpConstantNull %array\n",
                         text_string(&body)),
                COMPILER_UNSUPPORTED, "too many scalars");
   text_finish(&body);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_bad_headers),
      cmocka_unit_test(test_every_truncation_fails),
      cmocka_unit_test(test_byte_order_and_alignment_do_not_matter),
      cmocka_unit_test(test_specialization_sizes),
      cmocka_unit_test(test_kernel_description),
      cmocka_unit_test(test_nesting_limit),
      cmocka_unit_test(test_a_small_module_cannot_expand_without_end),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
