/* The pipeline: what is done once for a program, and what is done for each variant of a kernel. */
#include "compiler/compiler.h"

#include "compiler/builtins/builtins.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/stage.h"
#include "compiler/lower/lower.h"
#include "compiler/opt/opt.h"
#include "compiler/spirv/read/read.h"
#include "compiler/spirv/write/write.h"

#include <stdlib.h>

struct compiler_program {
   struct compiler_target target;
   struct ir_context context;
   struct ir_module *module;
   struct compiler_data_segment data;
};

struct build {
   struct compiler_program *program;
   const struct compiler_module *modules;
   uint32_t module_count;
};

struct compile {
   const struct compiler_program *program;
   const struct ir_kernel *kernel;
   const struct compiler_variant *variant;
   struct compiler_shader *shader;
};

static void
build_program(struct ir_context *context, void *data)
{
   const struct build *build = data;

   uint64_t begun = ir_stage_begin(context);
   struct ir_module *module = spirv_read(context, build->modules, build->module_count);
   ir_stage_end(module, NULL, "read", begun);

   begun = ir_stage_begin(context);
   builtins_link(module);
   ir_order_calls(module);
   lower_lay_out_data_segment(module, &build->program->data);
   ir_stage_end(module, NULL, "link", begun);

   build->program->module = module;
}

static void
lower(struct lowering *lowering, const char *name, void (*pass)(struct lowering *))
{
   uint64_t begun = ir_stage_begin(ir_context_of(lowering->function));
   pass(lowering);
   ir_stage_end(lowering->function->module, lowering->function, name, begun);
}

static void
compile_variant(struct ir_context *context, void *data)
{
   struct compile *compile = data;
   context->subject = arena_format(&context->arena, "kernel '%s'", compile->kernel->description.name);

   uint64_t begun = ir_stage_begin(context);
   struct ir_module *module = ir_clone_kernel(context, compile->program->module, compile->kernel);
   ir_stage_end(module, NULL, "clone", begun);

   struct shader_interface interface;
   shader_interface_init(&interface, context, &compile->kernel->description, compile->variant);
   struct ir_function *function = module->kernels.items[0]->entry;
   struct lowering lowering = {.function = function, .interface = &interface};

   lower(&lowering, "variant", lower_variant);
   opt_inline_kernel(module);
   lower(&lowering, "group-shape", lower_group_shape);
   lower(&lowering, "groups", lower_groups);
   lower(&lowering, "subgroups", lower_subgroups);
   lower(&lowering, "system-values", lower_system_values);
   opt_optimize(function);

   lower(&lowering, "data-segment", lower_data_segment);
   lower(&lowering, "images", lower_images);
   lower(&lowering, "printf", lower_printf);
   lower(&lowering, "copy-loops", lower_copies);
   lower(&lowering, "ambiguous-pointers", lower_ambiguous_pointers);
   lower(&lowering, "atomics", lower_atomics);
   lower(&lowering, "arrays", lower_arrays);
   lower(&lowering, "argument-buffer", lower_argument_buffer);
   lower(&lowering, "buffers", lower_buffers);
   lower(&lowering, "pointers", lower_pointers);
   lower(&lowering, "idle-loads", lower_idle_loads);
   opt_finish(function);
   lower(&lowering, "arithmetic", lower_arithmetic);
   ir_run(function, "zeros", builtins_avoid_literal_zeros);

   begun = ir_stage_begin(context);
   spirv_words code = spirv_write(function, &interface);
   ir_stage_end(module, function, "write", begun);
   compile->shader = shader_interface_pack(&interface, code.items, code.count);
}

enum compiler_status
compiler_program_create(const struct compiler_target *target, const struct compiler_module *modules,
                        uint32_t module_count, const struct compiler_inspection *inspection, struct text *log,
                        struct compiler_program **program)
{
   struct build build = {calloc(1, sizeof(**program)), modules, module_count};
   *program = NULL;
   if (!build.program) {
      text_printf(log, "error: out of memory\n");
      return COMPILER_OUT_OF_MEMORY;
   }

   build.program->target = *target;
   ir_context_init(&build.program->context, &build.program->target, inspection, log);
   enum compiler_status status = ir_context_run(&build.program->context, build_program, &build);
   arena_finish(&build.program->context.scratch);

   if (status == COMPILER_SUCCESS)
      *program = build.program;
   else
      compiler_program_destroy(build.program);
   return status;
}

void
compiler_program_destroy(struct compiler_program *program)
{
   if (program)
      ir_context_finish(&program->context);
   free(program);
}

uint32_t
compiler_program_kernel_count(const struct compiler_program *program)
{
   return program->module->kernels.count;
}

const struct compiler_kernel *
compiler_program_kernel(const struct compiler_program *program, uint32_t index)
{
   return &program->module->kernels.items[index]->description;
}

const struct compiler_data_segment *
compiler_program_data(const struct compiler_program *program)
{
   return &program->data;
}

enum compiler_status
compiler_compile(const struct compiler_program *program, uint32_t kernel_index,
                 const struct compiler_variant *variant, const struct compiler_inspection *inspection,
                 struct text *log, struct compiler_shader **shader)
{
   struct compile compile = {program, program->module->kernels.items[kernel_index], variant, NULL};
   struct ir_context context;
   ir_context_init(&context, &program->target, inspection, log);
   enum compiler_status status = ir_context_run(&context, compile_variant, &compile);
   ir_context_finish(&context);

   *shader = compile.shader;
   return status;
}
