#include "tests/property/execute.h"

#include "compiler/builtins/builtins.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/interpret.h"
#include "compiler/ir/validate.h"
#include "compiler/opt/opt.h"
#include "compiler/spirv/read/read.h"

#define STEP_LIMIT 20000000
#define LOCAL_ARGUMENT_SIZE (GROUP_SIZE * MAX_SLICE_STRIDE)

struct job {
   word_list module;
   struct kernel_memory *memory;
   bool optimize;
};

static unsigned
buffer_of(const struct kernel_memory *memory, enum kernel_argument argument)
{
   return memory->is_aliased && argument == ARGUMENT_SECOND_GLOBAL ? ARGUMENT_FIRST_GLOBAL : argument;
}

static struct ir_module *
optimize(struct ir_module *program)
{
   struct ir_module *module = ir_clone_kernel(program->context, program, program->kernels.items[0]);
   opt_inline_kernel(module);
   opt_optimize(module->kernels.items[0]->entry);
   opt_finish(module->kernels.items[0]->entry);
   return module;
}

static void
interpret(struct ir_context *context, void *data)
{
   static const struct ir_interpreter_range range = {
      .dimensions = 1, .size = {ITEM_COUNT}, .local_size = {GROUP_SIZE}};
   const struct job *job = data;
   const struct compiler_module source = {.bytes = job->module.items,
                                          .size = job->module.count * sizeof(uint32_t)};
   struct ir_module *module = spirv_read(context, &source, 1);
   builtins_link(module);
   array_for_each (function, &module->functions)
      ir_validate(function);
   if (job->optimize)
      module = optimize(module);

   struct ir_interpreter_argument arguments[ARGUMENT_COUNT] = {
      [ARGUMENT_LOCAL] = {NULL, LOCAL_ARGUMENT_SIZE},
      [ARGUMENT_NUMBER] = {&job->memory->number, sizeof(job->memory->number)},
   };
   for (unsigned i = 0; i < BUFFER_COUNT; i++)
      arguments[i] =
         (struct ir_interpreter_argument){job->memory->buffers[buffer_of(job->memory, i)], BUFFER_SIZE};
   ir_interpret_kernel(module->kernels.items[0], &range, arguments, STEP_LIMIT);
}

static bool
run_job(struct job *job, struct text *log)
{
   static const struct compiler_target target = {.features = COMPILER_FEATURE_DEVICE_ADDRESSES};
   static const struct compiler_inspection inspection = {.validate = true};
   struct ir_context context;
   ir_context_init(&context, &target, &inspection, log);
   enum compiler_status status = ir_context_run(&context, interpret, job);
   ir_context_finish(&context);
   return status == COMPILER_SUCCESS;
}

bool
execute_reference(word_list module, struct kernel_memory *memory, struct text *log)
{
   return run_job(&(struct job){module, memory, .optimize = false}, log);
}

bool
execute_optimized(word_list module, struct kernel_memory *memory, struct text *log)
{
   return run_job(&(struct job){module, memory, .optimize = true}, log);
}

static cl_int
launch(const struct host *host, cl_program program, struct kernel_memory *memory)
{
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, KERNEL_NAME);
   cl_mem buffers[BUFFER_COUNT];
   for (unsigned i = 0; i < BUFFER_COUNT; i++) {
      buffers[i] = host_buffer(host, BUFFER_SIZE, memory->buffers[i]);
      CL_CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[buffer_of(memory, i)]));
   }
   CL_CHECK(clSetKernelArg(kernel, ARGUMENT_LOCAL, LOCAL_ARGUMENT_SIZE, NULL));
   CL_CHECK(clSetKernelArg(kernel, ARGUMENT_NUMBER, sizeof(memory->number), &memory->number));

   const size_t size = ITEM_COUNT, local_size = GROUP_SIZE;
   cl_int status = clEnqueueNDRangeKernel(host->queue, kernel, 1, NULL, &size, &local_size, 0, NULL, NULL);
   for (unsigned i = 0; i < BUFFER_COUNT; i++) {
      host_read(host, buffers[i], BUFFER_SIZE, memory->buffers[i]);
      CL_CHECK(clReleaseMemObject(buffers[i]));
   }
   CL_CHECK(clReleaseKernel(kernel));
   return status;
}

bool
execute_on_device(const struct host *host, word_list module, struct kernel_memory *memory, struct text *log)
{
   cl_program program =
      CL_CREATE(clCreateProgramWithIL, host->context, module.items, module.count * sizeof(uint32_t));
   cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
   if (status == CL_SUCCESS)
      status = launch(host, program, memory);
   if (status != CL_SUCCESS) {
      text_printf(log, "%s\n", host_status_name(status));
      host_append_build_log(host, program, log);
   }
   CL_CHECK(clReleaseProgram(program));
   return status == CL_SUCCESS;
}
