/* Building, compiling and linking programs.
 *
 * All three are one job, with one or both of two steps. The job marks its devices as in progress, works on
 * each without the program's lock, and then swaps the outcome in. It ends before the call returns.
 */
#include "icd/program.h"

#include <stdlib.h>
#include <string.h>

struct job {
   enum frontend_step steps;
   cl_program program;
   struct device_set devices;
   const char *option_string; /* May be null. */
   void (*notify)(cl_program program, void *data);
   void *notify_data;

   cl_uint header_count;
   struct frontend_header *headers;
   cl_uint input_count;
   const cl_program *inputs; /* Of a link. */

   struct frontend_options options;
   struct text specializations; /* The program's, as they were at the start. */
};

static const struct {
   cl_int bad_options, failure;
} step_errors[] = {
   [FRONTEND_STEP_COMPILE] = {CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE},
   [FRONTEND_STEP_LINK] = {CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE},
   [FRONTEND_STEP_BUILD] = {CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE},
};

static cl_int
code_for(enum compiler_status status, cl_int failure)
{
   if (status == COMPILER_OUT_OF_MEMORY)
      return CL_OUT_OF_HOST_MEMORY;
   return status == COMPILER_SUCCESS ? CL_SUCCESS : failure;
}

static struct build *
build_for(cl_program program, cl_device_id device)
{
   int index = device_set_find(&program->devices, device);
   return index < 0 ? NULL : &program->builds[index];
}

/* Adds a module to the outcome, with the job's options unless it is sealed against them. */
static enum compiler_status
add_module(const struct job *job, struct build *build, struct binary_module module)
{
   if (!module.sealed) {
      module.code.flags |= job->options.flags;
      module.uniform_groups |= job->options.uniform_option;
   }
   if (job->steps & FRONTEND_STEP_LINK && !job->options.link_options)
      module.sealed = true;
   return binary_append(&build->binary, &module) ? COMPILER_SUCCESS : COMPILER_OUT_OF_MEMORY;
}

static enum compiler_status
add_source(const struct job *job, cl_device_id device, struct build *build)
{
   struct extension_list features = device->extensions;
   device_add_language_features(device, &features);
   struct frontend_input input = {
      .source = text_string(&job->program->code),
      .source_size = job->program->code.length,
      .options = &job->options,
      .features = features.names,
      .header_count = job->header_count,
      .headers = job->headers,
   };
   struct text module = {0};
   enum compiler_status status = runtime_compile_source(&input, &module, &build->log);
   if (status == COMPILER_SUCCESS)
      status = add_module(
         job, build,
         (struct binary_module){{module.data, module.length}, .uniform_groups = job->options.uniform_groups});
   text_finish(&module);
   return status;
}

static enum compiler_status
add_il(const struct job *job, cl_device_id device, struct build *build)
{
   struct compiler_module code = {
      .bytes = job->program->code.data,
      .size = job->program->code.length,
      .specialization_count = job->specializations.length / sizeof(struct compiler_specialization),
      .specializations = (const void *)job->specializations.data,
   };
   return add_module(job, build, (struct binary_module){code});
}

static enum compiler_status
add_modules_of(const struct job *job, cl_program input, cl_device_id device, struct build *build)
{
   enum compiler_status status = COMPILER_SUCCESS;
   pthread_mutex_lock(&input->lock);
   const struct binary *binary = &build_for(input, device)->binary;
   for (uint32_t i = 0; i < binary->module_count && status == COMPILER_SUCCESS; i++)
      status = add_module(job, build, binary->modules[i]);
   pthread_mutex_unlock(&input->lock);
   return status;
}

static enum compiler_status
add_binary(const struct job *job, cl_device_id device, struct build *build)
{
   return add_modules_of(job, job->program, device, build);
}

static enum compiler_status
add_inputs(const struct job *job, cl_device_id device, struct build *build)
{
   enum compiler_status status = COMPILER_SUCCESS;
   for (cl_uint i = 0; i < job->input_count && status == COMPILER_SUCCESS; i++)
      status = add_modules_of(job, job->inputs[i], device, build);
   return status;
}

static enum compiler_status
make_executable(cl_device_id device, struct build *build)
{
   const struct binary *binary = &build->binary;
   struct compiler_module *modules = calloc(binary->module_count, sizeof(*modules));
   if (!modules)
      return COMPILER_OUT_OF_MEMORY;
   for (uint32_t i = 0; i < binary->module_count; i++) {
      modules[i] = binary->modules[i].code;
      build->uniform_groups |= binary->modules[i].uniform_groups;
   }
   enum compiler_status status =
      runtime_program_create(device->runtime, modules, binary->module_count, &build->log, &build->executable);
   free(modules);
   return status;
}

static cl_int
make_binary(const struct job *job, cl_device_id device, struct build *build)
{
   static enum compiler_status (*const add_modules[])(const struct job *, cl_device_id, struct build *) = {
      [PROGRAM_FROM_SOURCE] = add_source,
      [PROGRAM_FROM_IL] = add_il,
      [PROGRAM_FROM_BINARIES] = add_binary,
      [PROGRAM_FROM_LINK] = add_inputs,
   };
   cl_int failure = step_errors[job->steps].failure;
   TRY(code_for(add_modules[job->program->origin](job, device, build), failure));

   if (job->steps == FRONTEND_STEP_COMPILE || job->options.create_library) {
      build->binary.type = job->options.create_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                                       : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
      return CL_SUCCESS;
   }
   build->binary.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
   return code_for(make_executable(device, build), failure);
}

static cl_int
make_build(struct job *job, cl_device_id device, struct build *build)
{
   text_printf(&build->options, "%s", job->option_string ? job->option_string : "");
   if (build->options.truncated || job->specializations.truncated)
      return CL_OUT_OF_HOST_MEMORY;
   TRY(code_for(frontend_options_parse(&job->options, job->option_string, job->steps, &build->log),
                step_errors[job->steps].bad_options));
   if (job->program->origin == PROGRAM_FROM_SOURCE && !frontend_available()) {
      text_printf(&build->log,
                  "error: the clang helper is not installed, so only IL and binaries can be built\n");
      return CL_COMPILER_NOT_AVAILABLE;
   }
   return make_binary(job, device, build);
}

static cl_int
run_on_device(struct job *job, cl_device_id device)
{
   cl_program program = job->program;
   struct build build = {0};
   job->options = (struct frontend_options){0};
   cl_int status = make_build(job, device, &build);
   frontend_options_finish(&job->options);
   build.status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
   if (status != CL_SUCCESS) {
      binary_finish(&build.binary);
      report_message(program->object.context, status, "%s",
                     build.log.length ? build.log.data : "out of memory");
   }

   pthread_mutex_lock(&program->lock);
   struct build *place = build_for(program, device), old = *place;
   if (status != CL_SUCCESS && program->origin == PROGRAM_FROM_BINARIES) {
      /* The binary is all that this program has, and another build may succeed. */
      build.binary = old.binary;
      old.binary = (struct binary){0};
   }
   *place = build;
   pthread_mutex_unlock(&program->lock);
   build_finish(&old);
   return status;
}

static cl_int
start(struct job *job)
{
   cl_program program = job->program;
   cl_context context = program->object.context;
   REQUIRE(context, !program->kernel_count, CL_INVALID_OPERATION, "the program has %u kernel objects",
           program->kernel_count);
   for (cl_uint i = 0; i < job->devices.count; i++) {
      REQUIRE(context, build_for(program, job->devices.items[i])->status != CL_BUILD_IN_PROGRESS,
              CL_INVALID_OPERATION, "an earlier build of the program has not ended");
   }
   for (cl_uint i = 0; i < job->devices.count; i++)
      build_for(program, job->devices.items[i])->status = CL_BUILD_IN_PROGRESS;
   text_append(&job->specializations, text_string(&program->specializations),
               program->specializations.length);
   return CL_SUCCESS;
}

static cl_int
run(struct job *job)
{
   cl_program program = job->program;
   TRY(WITH_PROGRAM_LOCKED(program, start(job)));

   /* A thread that sees the new status may release the program while the callback still needs it. */
   object_retain(program);
   cl_int first_failure = CL_SUCCESS;
   for (cl_uint i = 0; i < job->devices.count; i++) {
      cl_int status = run_on_device(job, job->devices.items[i]);
      if (first_failure == CL_SUCCESS)
         first_failure = status;
   }
   text_finish(&job->specializations);
   if (job->notify)
      job->notify(program, job->notify_data);
   object_release(program);
   return first_failure;
}

static cl_int
check_job(struct job *job, cl_context context, const struct device_set *within, cl_uint count,
          const cl_device_id *devices)
{
   REQUIRE(context, job->notify || !job->notify_data, CL_INVALID_VALUE,
           "there is data for a callback, but no callback");
   return device_set_init(context, &job->devices, within, count, devices);
}

cl_int
clBuildProgram(cl_program program, cl_uint device_count, const cl_device_id *devices, const char *options,
               void (*notify)(cl_program, void *), void *data)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   cl_context context = program->object.context;
   struct job job = {FRONTEND_STEP_BUILD, program, .option_string = options, notify, data};
   TRY(check_job(&job, context, &program->devices, device_count, devices));
   REQUIRE(context, program->origin != PROGRAM_FROM_LINK, CL_INVALID_OPERATION,
           "a linked program cannot be built again");
   return run(&job);
}

static cl_int
list_headers(struct job *job, cl_uint count, const cl_program *headers, const char **names)
{
   cl_context context = job->program->object.context;
   REQUIRE(context, !count == !headers && !count == !names, CL_INVALID_VALUE,
           "the lists of headers and their length disagree");
   if (!count || job->program->origin == PROGRAM_FROM_IL)
      return CL_SUCCESS;

   job->headers = calloc(count, sizeof(*job->headers));
   REQUIRE_MEMORY(context, job->headers);
   for (cl_uint i = 0; i < count; i++) {
      REQUIRE(context, object_is(headers[i], OBJECT_PROGRAM), CL_INVALID_PROGRAM,
              "header %u is not a program", i);
      REQUIRE(context, headers[i]->origin == PROGRAM_FROM_SOURCE, CL_INVALID_OPERATION,
              "header %u has no source", i);
      REQUIRE(context, names[i], CL_INVALID_VALUE, "header %u has no name", i);
      job->headers[job->header_count++] = (struct frontend_header){names[i], text_string(&headers[i]->code)};
   }
   return CL_SUCCESS;
}

cl_int
clCompileProgram(cl_program program, cl_uint device_count, const cl_device_id *devices, const char *options,
                 cl_uint header_count, const cl_program *headers, const char **header_names,
                 void (*notify)(cl_program, void *), void *data)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   cl_context context = program->object.context;
   struct job job = {FRONTEND_STEP_COMPILE, program, .option_string = options, notify, data};
   TRY(check_job(&job, context, &program->devices, device_count, devices));
   REQUIRE(context, program->origin == PROGRAM_FROM_SOURCE || program->origin == PROGRAM_FROM_IL,
           CL_INVALID_OPERATION, "the program has neither source nor IL");

   cl_int status = list_headers(&job, header_count, headers, header_names);
   if (status == CL_SUCCESS)
      status = run(&job);
   free(job.headers);
   return status;
}

/* Adds one to `count` if the program holds an object or a library for the device. */
static cl_int
count_input(cl_program input, cl_device_id device, cl_uint *count)
{
   const struct build *build = build_for(input, device);
   if (!build)
      return CL_SUCCESS;
   cl_context context = input->object.context;
   REQUIRE(context, build->status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION,
           "an input is still being compiled");
   REQUIRE(context, build->binary.type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_INVALID_OPERATION,
           "an input is an executable, not a compiled object or a library");
   *count += build->binary.type != CL_PROGRAM_BINARY_TYPE_NONE;
   return CL_SUCCESS;
}

/* Leaves out of the job the devices for which no input is compiled. */
static cl_int
choose_link_devices(struct job *job, cl_context context)
{
   struct device_set chosen = {0};
   for (cl_uint i = 0; i < job->devices.count; i++) {
      cl_device_id device = job->devices.items[i];
      cl_uint count = 0;
      for (cl_uint j = 0; j < job->input_count; j++)
         TRY(WITH_PROGRAM_LOCKED(job->inputs[j], count_input(job->inputs[j], device, &count)));
      REQUIRE(context, count == 0 || count == job->input_count, CL_INVALID_OPERATION,
              "only %u of %u inputs are compiled for '%s'", count, job->input_count, device->info->name);
      if (count)
         chosen.items[chosen.count++] = device;
   }
   REQUIRE(context, chosen.count, CL_INVALID_OPERATION, "no input is compiled for any of the devices");
   job->devices = chosen;
   return CL_SUCCESS;
}

static cl_int
link_programs(struct job *job, cl_context context, cl_uint device_count, const cl_device_id *devices)
{
   TRY(object_check(context, OBJECT_CONTEXT));
   TRY(check_job(job, context, &context->devices, device_count, devices));
   REQUIRE(context, job->input_count && job->inputs, CL_INVALID_VALUE, "there are no programs to link");
   for (cl_uint i = 0; i < job->input_count; i++)
      REQUIRE(context, object_is(job->inputs[i], OBJECT_PROGRAM), CL_INVALID_PROGRAM,
              "input %u is not a program", i);

   TRY(program_create(context, PROGRAM_FROM_LINK, &job->devices, &job->program));
   TRY(choose_link_devices(job, context));
   return run(job);
}

cl_program
clLinkProgram(cl_context context, cl_uint device_count, const cl_device_id *devices, const char *options,
              cl_uint input_count, const cl_program *inputs, void (*notify)(cl_program, void *), void *data,
              cl_int *status_return)
{
   struct job job = {
      FRONTEND_STEP_LINK, .option_string = options, notify, data, .input_count = input_count, inputs};
   cl_int status = link_programs(&job, context, device_count, devices);
   if (status != CL_LINK_PROGRAM_FAILURE)
      return object_return(job.program, status, status_return);

   /* The application needs the program to read the log. */
   if (status_return)
      *status_return = status;
   return job.program;
}
