/* A kernel's answers to queries. */
#include "icd/kernel.h"
#include "icd/query.h"

static void
append_size_attribute(struct text *text, const char *name, const uint32_t size[3])
{
   if (size[0])
      text_printf(text, "%s%s(%u,%u,%u)", text->length ? " " : "", name, size[0], size[1], size[2]);
}

static void
append_attributes(struct text *text, const struct compiler_kernel *description)
{
   if (description->vector_type_hint)
      text_printf(text, "vec_type_hint(%s)", description->vector_type_hint);
   append_size_attribute(text, "work_group_size_hint", description->local_size_hint);
   append_size_attribute(text, "reqd_work_group_size", description->required_local_size);
   if (description->required_subgroup_size)
      text_printf(text, "%sintel_reqd_sub_group_size(%u)", text->length ? " " : "",
                  description->required_subgroup_size);
}

cl_int
clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(kernel, OBJECT_KERNEL));
   struct text attributes = {0};
   if (name == CL_KERNEL_ATTRIBUTES && kernel->program->origin == PROGRAM_FROM_SOURCE)
      append_attributes(&attributes, kernel->description);

   const struct answer answers[] = {
      ANSWER_STRING(CL_KERNEL_FUNCTION_NAME, kernel->description->name),
      ANSWER(CL_KERNEL_NUM_ARGS, cl_uint, kernel->description->argument_count),
      ANSWER(CL_KERNEL_REFERENCE_COUNT, cl_uint, kernel->object.references),
      ANSWER(CL_KERNEL_CONTEXT, cl_context, kernel->object.context),
      ANSWER(CL_KERNEL_PROGRAM, cl_program, kernel->program),
      ANSWER_STRING(CL_KERNEL_ATTRIBUTES, text_string(&attributes)),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer_with(kernel->object.context, query, answers, &attributes);
}

static const cl_kernel_arg_address_qualifier address_qualifiers[] = {
   [COMPILER_ARGUMENT_VALUE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
   [COMPILER_ARGUMENT_GLOBAL] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
   [COMPILER_ARGUMENT_CONSTANT] = CL_KERNEL_ARG_ADDRESS_CONSTANT,
   [COMPILER_ARGUMENT_LOCAL] = CL_KERNEL_ARG_ADDRESS_LOCAL,
   [COMPILER_ARGUMENT_IMAGE] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
   [COMPILER_ARGUMENT_SAMPLER] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
};

static const cl_kernel_arg_access_qualifier access_qualifiers[] = {
   [0] = CL_KERNEL_ARG_ACCESS_NONE,
   [COMPILER_ACCESS_READ] = CL_KERNEL_ARG_ACCESS_READ_ONLY,
   [COMPILER_ACCESS_WRITE] = CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
   [COMPILER_ACCESS_READ | COMPILER_ACCESS_WRITE] = CL_KERNEL_ARG_ACCESS_READ_WRITE,
};

static cl_kernel_arg_type_qualifier
type_qualifiers(const struct compiler_argument *argument)
{
   bool constant =
      argument->qualifiers & COMPILER_QUALIFIER_CONST || argument->kind == COMPILER_ARGUMENT_CONSTANT;
   return (constant ? CL_KERNEL_ARG_TYPE_CONST : 0) |
          (argument->qualifiers & COMPILER_QUALIFIER_RESTRICT ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
          (argument->qualifiers & COMPILER_QUALIFIER_VOLATILE ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

cl_int
clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t capacity, void *value,
                   size_t *size_return)
{
   TRY(object_check(kernel, OBJECT_KERNEL));
   TRY(kernel_check_index(kernel, index));
   cl_context context = kernel->object.context;
   const struct compiler_argument *argument = &kernel->description->arguments[index];

   /* A module may name an argument without describing its type. */
   const char *known = name == CL_KERNEL_ARG_NAME ? argument->name : argument->type_name;
   REQUIRE(context, known, CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
           "the program does not describe argument %u: build it with -cl-kernel-arg-info", index);

   const struct answer answers[] = {
      ANSWER_STRING(CL_KERNEL_ARG_NAME, known),
      ANSWER_STRING(CL_KERNEL_ARG_TYPE_NAME, known),
      ANSWER(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_kernel_arg_address_qualifier,
             address_qualifiers[argument->kind]),
      ANSWER(CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_kernel_arg_access_qualifier,
             access_qualifiers[argument->image_access]),
      ANSWER(CL_KERNEL_ARG_TYPE_QUALIFIER, cl_kernel_arg_type_qualifier, type_qualifiers(argument)),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(context, query, answers);
}

/* Includes the local arguments that have been set. */
static cl_int
find_usage(cl_kernel kernel, struct runtime_kernel *runtime, struct runtime_kernel_usage *usage)
{
   struct text log = {0};
   enum runtime_status status = runtime_kernel_usage(runtime, &log, usage);
   cl_int code = report_status(kernel->object.context, status, text_string(&log));
   text_finish(&log);
   for (uint32_t i = 0; i < kernel->description->argument_count; i++) {
      if (kernel->description->arguments[i].kind == COMPILER_ARGUMENT_LOCAL)
         usage->local_memory_size += kernel->arguments[i].local_size;
   }
   return code;
}

cl_int
kernel_choose_device(cl_kernel kernel, cl_device_id *device, struct runtime_kernel **runtime)
{
   TRY(object_check(kernel, OBJECT_KERNEL));
   if (!*device && kernel->program->devices.count == 1)
      *device = kernel->program->devices.items[0];
   *runtime = kernel_for_device(kernel, *device);
   REQUIRE(kernel->object.context, *runtime, CL_INVALID_DEVICE, "the kernel is not built for the device");
   return CL_SUCCESS;
}

cl_int
clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                         size_t capacity, void *value, size_t *size_return)
{
   struct runtime_kernel *runtime;
   TRY(kernel_choose_device(kernel, &device, &runtime));

   /* Only these two need the kernel compiled. */
   struct runtime_kernel_usage usage = {0};
   if (name == CL_KERNEL_LOCAL_MEM_SIZE || name == CL_KERNEL_PRIVATE_MEM_SIZE)
      TRY(find_usage(kernel, runtime, &usage));

   const struct compiler_kernel *description = runtime_kernel_description(runtime);
   const uint32_t *required = description->required_local_size;
   const size_t required_size[] = {required[0], required[1], required[2]};
   const struct answer answers[] = {
      ANSWER(CL_KERNEL_WORK_GROUP_SIZE, size_t, kernel_max_group_size(description, device->info)),
      ANSWER_ARRAY(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required_size, 3),
      ANSWER(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, device->info->subgroup_size),
      ANSWER(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, usage.local_memory_size),
      ANSWER(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong, usage.private_memory_size),
      ANSWER(CL_KERNEL_SPILL_MEM_SIZE_INTEL, cl_ulong, 0),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(kernel->object.context, query, answers);
}
