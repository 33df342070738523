/* Making programs from source, IL and binaries. */
#include "icd/program.h"

#include <string.h>

void
build_finish(struct build *build)
{
   text_finish(&build->options);
   text_finish(&build->log);
   binary_finish(&build->binary);
   if (build->executable)
      runtime_program_release(build->executable);
}

static void
destroy(void *handle)
{
   cl_program program = handle;
   for (cl_uint i = 0; i < program->devices.count; i++)
      build_finish(&program->builds[i]);
   text_finish(&program->specializations);
   text_finish(&program->code);
   pthread_mutex_destroy(&program->lock);
   object_free(program);
}

cl_int
program_create(cl_context context, enum program_origin origin, const struct device_set *devices,
               cl_program *result)
{
   size_t size = sizeof(**result) + devices->count * sizeof(struct build);
   cl_program program = *result = object_create(size, OBJECT_PROGRAM, context, destroy);
   REQUIRE_MEMORY(context, program);
   program->origin = origin;
   program->devices = *devices;
   program->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
   for (cl_uint i = 0; i < devices->count; i++)
      program->builds[i].status = CL_BUILD_NONE;
   return CL_SUCCESS;
}

static cl_int
create_from_source(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                   cl_program *result)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   REQUIRE(context, count && strings, CL_INVALID_VALUE, "there are no source strings");
   TRY(program_create(context, PROGRAM_FROM_SOURCE, &context->devices, result));

   struct text *source = &(*result)->code;
   for (cl_uint i = 0; i < count; i++) {
      REQUIRE(context, strings[i], CL_INVALID_VALUE, "source string %u is null", i);
      /* Applications often count the closing zero in a length. */
      text_append(source, strings[i],
                  lengths && lengths[i] ? strnlen(strings[i], lengths[i]) : strlen(strings[i]));
   }
   REQUIRE_MEMORY(context, !source->truncated);
   return CL_SUCCESS;
}

cl_program
clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                          cl_int *status_return)
{
   cl_program program = NULL;
   cl_int status = create_from_source(context, count, strings, lengths, &program);
   return object_return(program, status, status_return);
}

/* Reports the log as the cause of a failure, and finishes it. */
static cl_int
report_log(cl_context context, cl_int status, struct text *log)
{
   if (status != CL_SUCCESS)
      report_message(context, status, "%s", text_string(log));
   text_finish(log);
   return status;
}

static cl_int
create_from_il(cl_context context, const void *il, size_t size, cl_program *result)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   REQUIRE(context, il && size, CL_INVALID_VALUE, "the IL is null or empty");
   struct text log = {0};
   bool valid = compiler_module_check(il, size, &log) == COMPILER_SUCCESS;
   TRY(report_log(context, valid ? CL_SUCCESS : CL_INVALID_VALUE, &log));

   TRY(program_create(context, PROGRAM_FROM_IL, &context->devices, result));
   text_append(&(*result)->code, il, size);
   REQUIRE_MEMORY(context, !(*result)->code.truncated);
   return CL_SUCCESS;
}

cl_program
clCreateProgramWithIL(cl_context context, const void *il, size_t size, cl_int *status_return)
{
   cl_program program = NULL;
   cl_int status = create_from_il(context, il, size, &program);
   return object_return(program, status, status_return);
}

static cl_int
load_binary(cl_program program, cl_device_id device, const void *bytes, size_t size)
{
   cl_context context = program->object.context;
   REQUIRE(context, bytes && size, CL_INVALID_VALUE, "a binary is null or empty");
   struct binary *binary = &program->builds[device_set_find(&program->devices, device)].binary;
   binary_finish(binary); /* A device may be listed twice. */
   struct text log = {0};
   return report_log(context, binary_load(binary, bytes, size, &log), &log);
}

static cl_int
check_device_list(cl_context context, cl_uint count, const cl_device_id *devices, struct device_set *set)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   REQUIRE(context, devices, CL_INVALID_VALUE, "the list of devices is null");
   return device_set_init(context, set, &context->devices, count, devices);
}

static cl_int
create_from_binaries(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                     const unsigned char **binaries, cl_int *statuses, cl_program *result)
{
   struct device_set set;
   TRY(check_device_list(context, count, devices, &set));
   REQUIRE(context, sizes && binaries, CL_INVALID_VALUE, "the list of binaries or of their sizes is null");
   TRY(program_create(context, PROGRAM_FROM_BINARIES, &set, result));

   cl_int first_failure = CL_SUCCESS;
   for (cl_uint i = 0; i < count; i++) {
      cl_int status = load_binary(*result, devices[i], binaries[i], sizes[i]);
      if (statuses)
         statuses[i] = status;
      if (first_failure == CL_SUCCESS)
         first_failure = status;
   }
   return first_failure;
}

cl_program
clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                          const unsigned char **binaries, cl_int *statuses, cl_int *status_return)
{
   cl_program program = NULL;
   cl_int status = create_from_binaries(context, count, devices, sizes, binaries, statuses, &program);
   return object_return(program, status, status_return);
}

cl_program
clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *names, cl_int *status_return)
{
   struct device_set set;
   cl_int status = check_device_list(context, count, devices, &set);
   if (status == CL_SUCCESS)
      status = report(context, CL_INVALID_VALUE, "the device has no built-in kernels");
   return object_return(NULL, status, status_return);
}

cl_int
clRetainProgram(cl_program program)
{
   return object_check_and_retain(program, OBJECT_PROGRAM);
}

cl_int
clReleaseProgram(cl_program program)
{
   return object_check_and_release(program, OBJECT_PROGRAM);
}

static cl_int
specialize(cl_program program, struct compiler_specialization constant)
{
   struct text *list = &program->specializations;
   struct compiler_specialization *items = (void *)list->data;
   for (size_t i = 0; i < list->length / sizeof(constant); i++) {
      if (items[i].id == constant.id) {
         items[i] = constant;
         return CL_SUCCESS;
      }
   }
   text_append(list, &constant, sizeof(constant));
   REQUIRE_MEMORY(program->object.context, !list->truncated);
   return CL_SUCCESS;
}

cl_int
clSetProgramSpecializationConstant(cl_program program, cl_uint id, size_t size, const void *value)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   cl_context context = program->object.context;
   REQUIRE(context, program->origin == PROGRAM_FROM_IL, CL_INVALID_PROGRAM,
           "the program was not made from IL");

   struct compiler_specialization constant = {
      id, compiler_module_specialization_size(program->code.data, program->code.length, id)};
   REQUIRE(context, constant.size, CL_INVALID_SPEC_ID, "the module has no specialization constant %u", id);
   REQUIRE(context, value && size == constant.size && size <= sizeof(constant.value), CL_INVALID_VALUE,
           "specialization constant %u needs a value of %u bytes", id, constant.size);
   memcpy(&constant.value, value, size);
   return WITH_PROGRAM_LOCKED(program, specialize(program, constant));
}

struct runtime_program *
program_executable(cl_program program, cl_uint device_index)
{
   const struct build *build = &program->builds[device_index];
   return build->status == CL_BUILD_SUCCESS ? build->executable : NULL;
}

cl_int
program_first_executable(cl_program program, struct runtime_program **executable)
{
   for (cl_uint i = 0; i < program->devices.count; i++) {
      if ((*executable = program_executable(program, i)))
         return CL_SUCCESS;
   }
   return report(program->object.context, CL_INVALID_PROGRAM_EXECUTABLE,
                 "the program has not been built for any device");
}
