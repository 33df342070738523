/* A program's answers to queries. */
#include "icd/program.h"
#include "icd/query.h"

static cl_int
describe_kernels(cl_program program, struct query query)
{
   struct runtime_program *executable;
   TRY(program_first_executable(program, &executable));
   uint32_t count = runtime_program_kernel_count(executable);
   struct text names = {0};
   for (uint32_t i = 0; i < count; i++)
      text_printf(&names, "%s%s", i ? ";" : "", executable_kernel(executable, i)->name);

   const struct answer answers[] = {
      ANSWER(CL_PROGRAM_NUM_KERNELS, size_t, count),
      ANSWER_STRING(CL_PROGRAM_KERNEL_NAMES, text_string(&names)),
   };
   return query_answer_with(program->object.context, query, answers, &names);
}

/* The value is the application's array of places to store them at. */
static cl_int
store_binaries(cl_program program, struct query query)
{
   unsigned char **places = query.value;
   TRY(query_reserve(program->object.context, query, program->devices.count * sizeof(*places)));
   for (cl_uint i = 0; places && i < program->devices.count; i++) {
      if (places[i])
         binary_store(&program->builds[i].binary, places[i]);
   }
   return CL_SUCCESS;
}

static cl_int
describe_program(cl_program program, struct query query)
{
   if (query.name == CL_PROGRAM_NUM_KERNELS || query.name == CL_PROGRAM_KERNEL_NAMES)
      return describe_kernels(program, query);
   if (query.name == CL_PROGRAM_BINARIES)
      return store_binaries(program, query);

   const struct device_set *devices = &program->devices;
   size_t binary_sizes[RUNTIME_MAX_DEVICES];
   for (cl_uint i = 0; i < devices->count; i++)
      binary_sizes[i] = binary_stored_size(&program->builds[i].binary);
   const char *source = program->origin == PROGRAM_FROM_SOURCE ? text_string(&program->code) : "";
   size_t il_size = program->origin == PROGRAM_FROM_IL ? program->code.length : 0;

   const struct answer answers[] = {
      ANSWER(CL_PROGRAM_REFERENCE_COUNT, cl_uint, program->object.references),
      ANSWER(CL_PROGRAM_CONTEXT, cl_context, program->object.context),
      ANSWER(CL_PROGRAM_NUM_DEVICES, cl_uint, devices->count),
      ANSWER_ARRAY(CL_PROGRAM_DEVICES, devices->items, devices->count),
      ANSWER_STRING(CL_PROGRAM_SOURCE, source),
      ANSWER_ARRAY(CL_PROGRAM_IL, program->code.data, il_size),
      ANSWER_ARRAY(CL_PROGRAM_BINARY_SIZES, binary_sizes, devices->count),
      ANSWER(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl_bool, CL_FALSE),
      ANSWER(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, cl_bool, CL_FALSE),
   };
   return query_answer(program->object.context, query, answers);
}

cl_int
clGetProgramInfo(cl_program program, cl_program_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   struct query query = {name, capacity, value, size_return};
   return WITH_PROGRAM_LOCKED(program, describe_program(program, query));
}

static cl_int
describe_build(cl_context context, const struct build *build, struct query query)
{
   const struct answer answers[] = {
      ANSWER(CL_PROGRAM_BUILD_STATUS, cl_build_status, build->status),
      ANSWER_STRING(CL_PROGRAM_BUILD_OPTIONS, text_string(&build->options)),
      ANSWER_STRING(CL_PROGRAM_BUILD_LOG, text_string(&build->log)),
      ANSWER(CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, build->binary.type),
      ANSWER(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t,
             build->executable ? runtime_program_variable_size(build->executable) : 0),
   };
   return query_answer(context, query, answers);
}

cl_int
clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t capacity,
                      void *value, size_t *size_return)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   cl_context context = program->object.context;
   int index = device_set_find(&program->devices, device);
   REQUIRE(context, index >= 0, CL_INVALID_DEVICE, "the device is not one of the program's");
   struct query query = {name, capacity, value, size_return};
   return WITH_PROGRAM_LOCKED(program, describe_build(context, &program->builds[index], query));
}
