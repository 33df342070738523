/* Assembles and builds the modules that the reader's tests describe. */
#include "tests/spirv/modules.h"

#include "tests/support/translate.h"

#include <stdlib.h>

const struct compiler_target full_target = {UINT32_MAX, 128, 32, .subgroup_size = 8,
                                            .subgroup_sizes = 8 | 16};
const struct compiler_target lean_target = {COMPILER_FEATURE_DEVICE_ADDRESSES, 128, 32};

struct text
assemble(const char *declarations, const char *body)
{
   struct text assembly = {0}, module = {0};
   text_printf(&assembly, "; Version: 1.6\n");
   if (!text_append_file(&assembly, PRELUDE_PATH))
      fail_with("cannot read %s: %m", PRELUDE_PATH);

   text_printf(&assembly, "%s\n", declarations);
   if (body)
      text_printf(&assembly,
                  "OpEntryPoint Kernel %%test \"test\"\n"
                  "%%test = OpFunction %%void None %%kernel_type\n"
                  "%%out = OpFunctionParameter %%global_int\n"
                  "%%n = OpFunctionParameter %%int\n"
                  "%%entry = OpLabel\n%s\nOpReturn\nOpFunctionEnd\n",
                  body);

   if (!translate_assembly(text_string(&assembly), &module))
      fail_with("cannot assemble:\n%s\n%s", declarations, text_string(&module));
   text_finish(&assembly);
   return module;
}

enum compiler_status
build(const struct compiler_target *target, const struct compiler_module *modules, uint32_t module_count,
      struct text *log)
{
   const struct compiler_inspection inspection = {.validate = true};
   const struct compiler_variant variant = {.facts = COMPILER_FACT_BINDABLE, .local_size = {4, 1, 1}};
   struct compiler_program *program;
   enum compiler_status status =
      compiler_program_create(target, modules, module_count, &inspection, log, &program);

   for (uint32_t i = 0; status == COMPILER_SUCCESS && i < compiler_program_kernel_count(program); i++) {
      struct compiler_shader *shader;
      status = compiler_compile(program, i, &variant, &inspection, log, &shader);
      free(shader);
   }
   compiler_program_destroy(program);
   return status;
}
