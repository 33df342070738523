/* Programs from IL and from binaries. None of these needs the clang helper. */
#include "tests/api/api.h"

static cl_program
constant_program(void)
{
   struct text il = read_file(CONSTANT_IL);
   cl_program program = CL_CREATE(clCreateProgramWithIL, host.context, il.data, il.length);
   text_finish(&il);
   return program;
}

/* Releases the program. */
static struct text
take_binary(cl_program program)
{
   size_t size = CL_QUERY(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
   struct text binary = {malloc(size), size, size};
   CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(binary.data), &binary.data, NULL));
   CL_CHECK(clReleaseProgram(program));
   return binary;
}

static void
assert_binary_gives(struct text binary, cl_int expected)
{
   cl_program program = program_from_binary(binary.data, binary.length);
   text_finish(&binary);
   assert_int_equal(clBuildProgram(program, 0, NULL, "-nonsense", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
   host_build(&host, program, NULL);
   assert_int_equal(run_program(program), expected);
   CL_CHECK(clReleaseProgram(program));
}

static void
specialization_applies_to_later_builds_and_their_binaries(void **state)
{
   cl_program program = constant_program();
   host_build(&host, program, NULL);
   cl_int value = 1;
   assert_refused(clSetProgramSpecializationConstant(program, 8, 4, &value), CL_INVALID_SPEC_ID,
                  "constant 8");
   assert_refused(clSetProgramSpecializationConstant(program, 7, 2, &value), CL_INVALID_VALUE, "4 bytes");
   for (; value <= 2; value++)
      CL_CHECK(clSetProgramSpecializationConstant(program, 7, sizeof(value), &value));
   assert_int_equal(run_program(program), 42);

   host_build(&host, program, NULL);
   assert_int_equal(run_program(program), 2);
   assert_binary_gives(take_binary(program), 2);
}

static void
malformed_il_is_refused_with_a_cause(void **state)
{
   struct text il = read_file(CONSTANT_IL);
   assert_not_created(CL_INVALID_VALUE, "SPIR-V", clCreateProgramWithIL, host.context, il.data + 4,
                      il.length - 4);

   /* The module ends in OpStore's five words, OpReturn and OpFunctionEnd. The stored id becomes the
    * pointer's. */
   char *store = il.data + il.length - 7 * sizeof(cl_uint);
   memcpy(store + 2 * sizeof(cl_uint), store + sizeof(cl_uint), sizeof(cl_uint));
   cl_program program = CL_CREATE(clCreateProgramWithIL, host.context, il.data, il.length);
   assert_refused(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE, "OpStore");
   assert_contains(QUERY_STRING(clGetProgramBuildInfo, program, host.device, CL_PROGRAM_BUILD_LOG),
                   "OpStore");
   assert_int_equal(CL_QUERY(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), 0);
   CL_CHECK(clReleaseProgram(program));
   text_finish(&il);
}

static void
a_stored_object_links(void **state)
{
   cl_program object = constant_program();
   CL_CHECK(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
   struct text binary = take_binary(object);
   object = program_from_binary(binary.data, binary.length);
   text_finish(&binary);

   cl_program program = CL_CREATE(clLinkProgram, host.context, 0, NULL, NULL, 1, &object, NULL, NULL);
   CL_CHECK(clReleaseProgram(object));
   assert_binary_gives(take_binary(program), 42);
}

/* The options of the first module, as docs/binaries.md places them. */
static cl_uint
options_after_links(const char *library_options)
{
   cl_program object = constant_program();
   CL_CHECK(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
   cl_program library =
      CL_CREATE(clLinkProgram, host.context, 0, NULL, library_options, 1, &object, NULL, NULL);
   struct text binary = take_binary(
      CL_CREATE(clLinkProgram, host.context, 0, NULL, "-cl-finite-math-only", 1, &library, NULL, NULL));
   cl_uint options;
   memcpy(&options, binary.data + 32, sizeof(options));
   text_finish(&binary);
   CL_CHECK(clReleaseProgram(library));
   CL_CHECK(clReleaseProgram(object));
   return options;
}

static void
link_options_reach_only_libraries_that_allow_them(void **state)
{
   assert_int_equal(options_after_links("-create-library"), 0x80000000);
   assert_int_equal(options_after_links("-create-library -enable-link-options"), 0x80000004);
}

/* The file is constant.spvasm, built with -cl-mad-enable and its constant set to 1001. It never changes. */
static void
a_version_1_binary_runs(void **state)
{
   assert_binary_gives(read_file(VERSION_1_BINARY), 1001);
}

static void
assert_binary_refused(const char *bytes, size_t size)
{
   cl_int status = CL_SUCCESS;
   assert_not_created(CL_INVALID_BINARY, "the program binary", clCreateProgramWithBinary, host.context, 1,
                      &host.device, &size, (const unsigned char **)&bytes, &status);
   assert_int_equal(status, CL_INVALID_BINARY);
}

static void
any_damage_to_a_binary_is_noticed(void **state)
{
   struct text binary = read_file(VERSION_1_BINARY);
   for (size_t i = 0; i < binary.length; i++) {
      binary.data[i] ^= 0x10;
      assert_binary_refused(binary.data, binary.length);
      binary.data[i] ^= 0x10;
      if (i)
         assert_binary_refused(binary.data, i);
   }
   text_finish(&binary);
}

static void
the_compiler_query_is_true(void **state)
{
   bool available = CL_QUERY(cl_bool, clGetDeviceInfo, host.device, CL_DEVICE_COMPILER_AVAILABLE);
   assert_int_equal(available, !getenv("WITHOUT_HELPER"));
   cl_program program = program_from("kernel void k(void) {}");
   assert_refused(clBuildProgram(program, 0, NULL, NULL, NULL, NULL),
                  available ? CL_SUCCESS : CL_COMPILER_NOT_AVAILABLE, available ? "" : "clang helper");
   CL_CHECK(clReleaseProgram(program));
}

TEST_GROUP(binary, cmocka_unit_test(specialization_applies_to_later_builds_and_their_binaries),
           cmocka_unit_test(malformed_il_is_refused_with_a_cause), cmocka_unit_test(a_stored_object_links),
           cmocka_unit_test(link_options_reach_only_libraries_that_allow_them),
           cmocka_unit_test(a_version_1_binary_runs), cmocka_unit_test(any_damage_to_a_binary_is_noticed),
           cmocka_unit_test(the_compiler_query_is_true));
