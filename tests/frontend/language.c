/* The OpenCL C that the helper accepts, and what of it reaches the module. */
#include "tests/frontend/common.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

static void
assert_module_holds(const char *source, const void *bytes, size_t size)
{
   struct result result = compile(SOURCE(source), NULL);
   assert_int_equal(result.status, COMPILER_SUCCESS);
   assert_non_null(memmem(result.output.module.data, result.output.module.length, bytes, size));
   result_finish(&result);
}

/* The `operand`th word of each instruction with this opcode, joined by `|`. */
static uint32_t
operand_bits(const char *source, SpvOp opcode, uint32_t operand)
{
   struct result result = compile(SOURCE(source), NULL);
   assert_int_equal(result.status, COMPILER_SUCCESS);

   uint32_t bits = 0;
   const uint32_t *words = (const uint32_t *)result.output.module.data;
   for (size_t i = 5; i < result.output.module.length / 4; i += words[i] >> SpvWordCountShift) {
      if ((words[i] & SpvOpCodeMask) == opcode)
         bits |= words[i + operand];
   }
   result_finish(&result);
   return bits;
}

static void
every_version_compiles(void **state)
{
   const char *source = "#if __OPENCL_C_VERSION__ != V || __OPENCL_VERSION__ != 300 || !__ENDIAN_LITTLE__\n"
                        "#error\n#endif\n"
                        "kernel void k(global float4 *a) { a[get_global_id(0)] = sin(a[0]); }";
   assert_compiles(SOURCE(source), "-DV=120");
   assert_compiles(SOURCE(source), "-DV=100 -cl-std=CL1.0");
   assert_compiles(SOURCE(source), "-DV=110 -cl-std=CL1.1");
   assert_compiles(SOURCE(source), "-DV=200 -cl-std=CL2.0");
   assert_compiles(SOURCE(source), "-DV=300 -cl-std=CL3.0");
}

static void
cpp_built_ins_are_translated(void **state)
{
   const char *source = "template <class T> T id() { return get_global_id(0); }"
                        "kernel void k(global int *a) { *a = id<int>(); }";
   assert_compiles(SOURCE(source), "-cl-std=CLC++2021");

   struct result result = compile(SOURCE(source), "-cl-std=CLC++");
   assert_int_equal(result.status, COMPILER_SUCCESS);
   assert_null(memmem(result.output.module.data, result.output.module.length, "get_global_id",
                      strlen("get_global_id")));
   result_finish(&result);
}

static void
only_the_devices_features_are_defined(void **state)
{
   const char *count = "#if defined cl_khr_fp16 + defined cl_khr_subgroup_ballot + defined cl_khr_icd +"
                       " defined __opencl_c_work_group_collective_functions + defined __opencl_c_images +"
                       " defined __IMAGE_SUPPORT__ != N\n#error\n#endif\n";
   const char *all = "cl_khr_fp16 cl_khr_subgroup_ballot cl_khr_icd  __opencl_c_images "
                     "__opencl_c_work_group_collective_functions";
   assert_compiles(SOURCE(count), "-DN=0");
   assert_compiles(SOURCE(count), "-DN=0 -cl-std=CL3.0");
   assert_compiles(SOURCE(count, .features = all), "-DN=4");
   assert_compiles(SOURCE(count, .features = all), "-DN=6 -cl-std=CL3.0");
}

static void
a_bare_constant_is_float_without_doubles(void **state)
{
   const char *source = "_Static_assert(sizeof(1.0) == SIZE, \"\");";
   assert_compiles(SOURCE(source), "-DSIZE=4 -Werror");
   assert_compiles(SOURCE(source, .features = "cl_khr_fp64"), "-DSIZE=8");
   assert_compiles(SOURCE(source, .features = "cl_khr_fp64"), "-DSIZE=4 -cl-single-precision-constant");
   assert_compiles(SOURCE("kernel void k() { printf(\"%f\", 1.0); }"), "-Werror");
   assert_rejected(SOURCE("kernel void k(global double *a) {}"), NULL, "cl_khr_fp64");
}

static void
diagnostics_reach_the_log(void **state)
{
   assert_rejected(SOURCE("kernel void k() {\n  missing = 1;\n}"), NULL,
                   "<source>:2:3: error: use of undeclared");
   assert_rejected(SOURCE("#error stop", .name = "a b.cl"), NULL, "a b.cl:1:2: error: stop");
   assert_rejected(SOURCE("#warning careful"), "-Werror", "careful");
   assert_compiles(SOURCE("#warning careful"), "-w");

   struct result result = compile(SOURCE("#warning careful"), NULL);
   assert_int_equal(result.status, COMPILER_SUCCESS);
   assert_non_null(strstr(text_string(&result.log), "warning: careful"));
   result_finish(&result);
}

static void
argument_information_reaches_the_module(void **state)
{
   const char *source = "kernel void k(global const float4 *restrict samples, uint count) {}";
   const char *const expected[] = {"samples", "count", "k.float4*,uint,", "k.restrict const,,"};
   for (size_t i = 0; i < ARRAY_LENGTH(expected); i++)
      assert_module_holds(source, expected[i], strlen(expected[i]) + 1);
}

static void
an_unsigned_hint_is_noted(void **state)
{
   assert_module_holds("__attribute__((vec_type_hint(uint4))) kernel void k() {}", "unsigned_vec_type_hint.k",
                       sizeof("unsigned_vec_type_hint.k"));
}

static void
only_pragmas_become_loop_control(void **state)
{
#define LOOP(pragma) "kernel void k(global int *a) {\n" pragma "\nfor (int i = 0; i < 4; i++) a[i] = i; }"
   assert_int_equal(operand_bits(LOOP("#pragma unroll"), SpvOpLoopMerge, 3), SpvLoopControlUnrollMask);
   assert_int_equal(operand_bits(LOOP("#pragma nounroll"), SpvOpLoopMerge, 3), SpvLoopControlDontUnrollMask);
   assert_int_equal(operand_bits(LOOP("#pragma unroll 3"), SpvOpLoopMerge, 4), 3);
   assert_int_equal(operand_bits(LOOP(""), SpvOpLoopMerge, 3), SpvLoopControlMaskNone);
}

static void
inline_functions_have_bodies(void **state)
{
#define CALLED(head) head " int f() { return 0x12345678; } kernel void k(global int *a) { *a = f(); }"
   const uint32_t body = 0x12345678;
   assert_module_holds(CALLED("inline"), &body, sizeof(body));
   assert_module_holds(CALLED("extern inline"), &body, sizeof(body));
   assert_module_holds(CALLED("__attribute__((noinline)) inline"), &body, sizeof(body));
   assert_module_holds("inline kernel void k(global int *a) { *a = 0x12345678; }", &body, sizeof(body));
}

static void
an_initialiser_may_point_into_its_variable(void **state)
{
   const char *source = "struct node { constant struct node *next; int value; };"
                        "constant struct node list[2] = {{&list[1], 1}, {&list[0], 2}};"
                        "kernel void k(global int *a) { *a = list[*a].next->value; }";
   assert_module_holds(source, "clinker.alias.list", sizeof("clinker.alias.list"));
}

static void
overflow_intrinsics_are_translated(void **state)
{
   assert_compiles(SOURCE("int f(int a, int b) { return __builtin_add_overflow(a, b, &a); }"), NULL);
}

static void
a_kernel_may_declare_a_sampler(void **state)
{
   assert_compiles(SOURCE("float4 read(image1d_t image, sampler_t s) { return read_imagef(image, s, 0); }"
                          "kernel void k(image1d_t image, global float4 *a) {"
                          "   const sampler_t s = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;"
                          "   *a = read_imagef(image, s, 1) + read(image, s); }",
                          .features = "__opencl_c_images"),
                   NULL);
}

static void
windows_text_compiles_the_same(void **state)
{
   struct result clean =
      compile(SOURCE("#define V \\\n 3\nkernel void k(global int *a) { *a = V; }\n"), NULL);
   struct result saved = compile(
      SOURCE("\xef\xbb\xbf#define V \\\r\n 3\r\n/* caf\xe9 */ kernel void k(global int *a) { *a = V; }"),
      NULL);
   assert_int_equal(saved.status, COMPILER_SUCCESS);
   assert_int_equal(saved.output.module.length, clean.output.module.length);
   assert_memory_equal(saved.output.module.data, clean.output.module.data, clean.output.module.length);
   result_finish(&clean);
   result_finish(&saved);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_version_compiles),
      cmocka_unit_test(cpp_built_ins_are_translated),
      cmocka_unit_test(only_the_devices_features_are_defined),
      cmocka_unit_test(a_bare_constant_is_float_without_doubles),
      cmocka_unit_test(diagnostics_reach_the_log),
      cmocka_unit_test(argument_information_reaches_the_module),
      cmocka_unit_test(an_unsigned_hint_is_noted),
      cmocka_unit_test(only_pragmas_become_loop_control),
      cmocka_unit_test(inline_functions_have_bodies),
      cmocka_unit_test(an_initialiser_may_point_into_its_variable),
      cmocka_unit_test(overflow_intrinsics_are_translated),
      cmocka_unit_test(a_kernel_may_declare_a_sampler),
      cmocka_unit_test(windows_text_compiles_the_same),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
