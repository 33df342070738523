/* Building, compiling and linking programs. */
#include "tests/api/api.h"

#define STORE(value) "kernel void k(global int *out) { *out = " value "; }"
#define CALLER "int f(void);" STORE("f()")

static const char *
build_log(cl_program program)
{
   return QUERY_STRING(clGetProgramBuildInfo, program, host.device, CL_PROGRAM_BUILD_LOG);
}

static cl_build_status
build_status(cl_program program)
{
   return CL_QUERY(cl_build_status, clGetProgramBuildInfo, program, host.device, CL_PROGRAM_BUILD_STATUS);
}

static cl_program
compile(const char *source)
{
   cl_program program = program_from(source);
   CL_CHECK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
   return program;
}

/* Releases the inputs. */
static cl_program
link_all(const char *options, cl_uint count, const cl_program *inputs)
{
   cl_program program = CL_CREATE(clLinkProgram, host.context, 0, NULL, options, count, inputs, NULL, NULL);
   for (cl_uint i = 0; i < count; i++)
      CL_CHECK(clReleaseProgram(inputs[i]));
   return program;
}

static void
source_strings_are_joined(void **state)
{
   const char *strings[] = {"kernel void k(global ", "int *out)ignored", " { *out = 3; }"};
   const size_t lengths[] = {strlen(strings[0]) + 1, 9, 0};
   cl_program program = CL_CREATE(clCreateProgramWithSource, host.context, 3, strings, lengths);
   assert_string_equal(QUERY_STRING(clGetProgramInfo, program, CL_PROGRAM_SOURCE), STORE("3"));
   host_build(&host, program, NULL);
   assert_int_equal(run_program(program), 3);
   CL_CHECK(clReleaseProgram(program));
}

static void
note_build(cl_program program, void *status)
{
   *(cl_build_status *)status = build_status(program);
}

static void
a_failed_build_says_why_and_can_be_repeated(void **state)
{
   cl_program program = program_from(STORE("VALUE"));
   assert_int_equal(build_status(program), CL_BUILD_NONE);
   cl_build_status seen = CL_BUILD_NONE;
   assert_refused(clBuildProgram(program, 0, NULL, NULL, note_build, &seen), CL_BUILD_PROGRAM_FAILURE,
                  "VALUE");
   assert_int_equal(seen, CL_BUILD_ERROR);
   assert_contains(build_log(program), "undeclared identifier");
   assert_not_created(CL_INVALID_PROGRAM_EXECUTABLE, "not been built", clCreateKernel, program, "k");
   assert_refused(clBuildProgram(program, 0, NULL, "-nonsense", NULL, NULL), CL_INVALID_BUILD_OPTIONS,
                  "-nonsense");

   host_build(&host, program, "-DVALUE=5");
   assert_string_equal(QUERY_STRING(clGetProgramBuildInfo, program, host.device, CL_PROGRAM_BUILD_OPTIONS),
                       "-DVALUE=5");
   assert_int_equal(run_program(program), 5);
   host_build(&host, program, "-DVALUE=6");
   assert_int_equal(run_program(program), 6);
   CL_CHECK(clReleaseProgram(program));
}

static void
kernel_objects_block_a_build(void **state)
{
   cl_program program = host_build_source(&host, STORE("1") "kernel void other(void) {}", NULL);
   assert_string_equal(QUERY_STRING(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "k;other");
   cl_kernel kernels[2];
   assert_refused(clCreateKernelsInProgram(program, 1, kernels, NULL), CL_INVALID_VALUE, "more than 1");
   assert_not_created(CL_INVALID_KERNEL_NAME, "'third'", clCreateKernel, program, "third");

   CL_CHECK(clCreateKernelsInProgram(program, 2, kernels, NULL));
   assert_refused(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION,
                  "2 kernel objects");
   CL_CHECK(clReleaseKernel(kernels[0]));
   CL_CHECK(clReleaseKernel(kernels[1]));
   host_build(&host, program, NULL);
   CL_CHECK(clReleaseProgram(program));
}

static void
objects_libraries_and_headers_link(void **state)
{
   cl_program header = program_from("#define VALUE 11"),
              callee = program_from("#include \"a/b.h\"\nint f(void) { return VALUE; }");
   CL_CHECK(clCompileProgram(callee, 0, NULL, NULL, 1, &header, (const char *[]){"a/b.h"}, NULL, NULL));
   CL_CHECK(clReleaseProgram(header));

   cl_program library = link_all("-create-library", 1, &callee);
   assert_int_equal(
      CL_QUERY(cl_program_binary_type, clGetProgramBuildInfo, library, host.device, CL_PROGRAM_BINARY_TYPE),
      CL_PROGRAM_BINARY_TYPE_LIBRARY);
   cl_program program = link_all(NULL, 2, (cl_program[]){compile(CALLER), library});
   assert_int_equal(run_program(program), 11);
   assert_not_created(CL_INVALID_OPERATION, "executable", clLinkProgram, host.context, 0, NULL, NULL, 1,
                      &program, NULL, NULL);
   CL_CHECK(clReleaseProgram(program));
}

static void
a_failed_link_returns_its_log(void **state)
{
   cl_program inputs[] = {compile("int missing(void);" STORE("missing()")), program_from("")};
   assert_not_created(CL_INVALID_OPERATION, "only 1 of 2", clLinkProgram, host.context, 0, NULL, NULL, 2,
                      inputs, NULL, NULL);
   assert_not_created(CL_INVALID_LINKER_OPTIONS, "-DX", clLinkProgram, host.context, 0, NULL, "-DX", 1,
                      inputs, NULL, NULL);

   cl_int status;
   cl_program program = clLinkProgram(host.context, 0, NULL, NULL, 1, inputs, NULL, NULL, &status);
   assert_int_equal(status, CL_LINK_PROGRAM_FAILURE);
   assert_contains(build_log(program), "missing");
   CL_CHECK(clReleaseProgram(program));
   CL_CHECK(clReleaseProgram(inputs[0]));
   CL_CHECK(clReleaseProgram(inputs[1]));
}

static void
advertised_extensions_are_macros(void **state)
{
   struct text source = {0};
   char *names = QUERY_STRING(clGetDeviceInfo, host.device, CL_DEVICE_EXTENSIONS);
   for (const char *name; (name = strsep(&names, " "));)
      text_printf(&source, "#ifndef %s\n#error %s\n#endif\n", name, name);
   text_printf(&source,
               "#if defined(cl_khr_gl_sharing) || !defined(__opencl_c_int64)\n#error\n#endif\n" STORE(
                  "__OPENCL_C_VERSION__"));
   cl_program program = host_build_source(&host, source.data, "-cl-std=CL3.0");
   assert_int_equal(run_program(program), 300);
   CL_CHECK(clReleaseProgram(program));
   text_finish(&source);
}

TEST_GROUP(program, cmocka_unit_test(source_strings_are_joined),
           cmocka_unit_test(a_failed_build_says_why_and_can_be_repeated),
           cmocka_unit_test(kernel_objects_block_a_build),
           cmocka_unit_test(objects_libraries_and_headers_link),
           cmocka_unit_test(a_failed_link_returns_its_log),
           cmocka_unit_test(advertised_extensions_are_macros));
