/* clinkerc runs the driver's own compiler on files, without a device, and shows what it makes of them. */
#include "compiler/clinkerc/clinkerc.h"
#include "compiler/extensions.h"
#include "compiler/frontend/frontend.h"

#include <byteswap.h>
#include <err.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_LOCAL_SIZE 64

struct input {
   struct text module;
   struct compiler_specialization specializations[MAX_SPECIALIZATIONS];
};

/* Everything lives until the exit, which may come at any error. */
static struct command command;
static struct frontend_options options;
static struct input *inputs;
static struct compiler_module *modules;
static struct compiler_program *program;
static struct text extensions, listing, messages;

/* Shows what the step that gave `status` had to say. */
static void
check(enum compiler_status status, const char *subject)
{
   fputs(text_string(&listing), stdout);
   fputs(text_string(&messages), stderr);
   text_finish(&listing);
   text_finish(&messages);
   if (status != COMPILER_SUCCESS)
      errx(1, "%s: %s", subject, status == COMPILER_OUT_OF_MEMORY ? "out of memory" : "compilation failed");
}

static void
write_file(const char *path, const void *bytes, size_t size)
{
   FILE *file = fopen(path, "wb");
   if (!file || fwrite(bytes, 1, size, file) != size || fclose(file))
      err(1, "cannot write %s", path);
}

static bool
is_spirv(const struct text *contents)
{
   uint32_t magic = 0;
   memcpy(&magic, text_string(contents), MIN(contents->length, sizeof(magic)));
   return magic == SpvMagicNumber || bswap_32(magic) == SpvMagicNumber;
}

static void
list_default_extensions(void)
{
   const struct compiler_extension *extension = NULL;
   while ((extension = compiler_next_extension(extension, command.target.features)))
      text_printf(&extensions, "%s ", extension->name);
}

/* Replaces source by its Kernel SPIR-V. */
static void
compile_source(const char *path, struct text *contents)
{
   struct frontend_input input = {
      .source = text_string(contents),
      .source_size = contents->length,
      .name = path,
      .options = &options,
      .features = command.extensions ? command.extensions : text_string(&extensions),
   };
   struct frontend_output output;
   uint64_t begun = timing_now();
   enum compiler_status status = frontend_compile(&input, &output, &messages);
   timing_add(NULL, "clang", timing_now() - begun);

   text_finish(contents);
   *contents = output.module;
   text_finish(&output.dependencies);
   check(status, path);
}

static void
load(const char *path, struct text *contents, struct compiler_module *module)
{
   if (!text_append_file(contents, path))
      err(1, "cannot read %s", path);
   if (!is_spirv(contents))
      compile_source(path, contents);
   check(compiler_module_check(contents->data, contents->length, &messages), path);
   *module = (struct compiler_module){contents->data, contents->length, options.flags};
}

static void
specialize(struct specialization constant)
{
   bool found = false;
   for (uint32_t i = 0; i < command.input_count; i++) {
      struct compiler_module *module = &modules[i];
      uint32_t size = compiler_module_specialization_size(module->bytes, module->size, constant.id);
      if (size) {
         inputs[i].specializations[module->specialization_count++] =
            (struct compiler_specialization){constant.id, size, command_parse_bits(constant.value, size)};
         module->specializations = inputs[i].specializations;
         found = true;
      }
   }
   if (!found)
      errx(1, "there is no specialization constant %u", constant.id);
}

static struct compiler_variant
choose_variant(const struct compiler_kernel *kernel)
{
   struct compiler_variant variant = command.variant;
   const uint32_t *required = kernel->required_local_size;
   if (!variant.local_size[0])
      memcpy(variant.local_size, required[0] ? required : (const uint32_t[3]){DEFAULT_LOCAL_SIZE},
             sizeof(variant.local_size));
   for (int i = 0; i < 3; i++)
      variant.local_size[i] = MAX(variant.local_size[i], 1);

   if (required[0] && memcmp(variant.local_size, required, sizeof(variant.local_size)) != 0)
      errx(1, "%s requires the local size %u,%u,%u", kernel->name, required[0], required[1], required[2]);
   return variant;
}

static void
compile_kernel(uint32_t index)
{
   const struct compiler_kernel *kernel = compiler_program_kernel(program, index);
   struct compiler_variant variant = choose_variant(kernel);
   struct compiler_shader *shader;
   check(compiler_compile(program, index, &variant, &command.inspection, &messages, &shader), kernel->name);

   if (command.layout)
      layout_print(kernel, shader);
   if (command.output)
      write_file(command.output, compiler_shader_code(shader), shader->code_word_count * sizeof(uint32_t));
   free(shader);
}

static uint32_t
find_kernel(const char *name)
{
   uint32_t count = compiler_program_kernel_count(program);
   for (uint32_t i = 0; i < count; i++) {
      const char *candidate = compiler_program_kernel(program, i)->name;
      if (name ? !strcmp(candidate, name) : count == 1)
         return i;
   }

   for (uint32_t i = 0; i < count; i++)
      text_printf(&messages, "%s%s", i ? ", " : "", compiler_program_kernel(program, i)->name);
   const char *names = count ? text_string(&messages) : "none";
   if (name)
      errx(1, "there is no kernel '%s'; the program has: %s", name, names);
   errx(1, "--output takes one kernel, chosen by --kernel; the program has: %s", names);
}

static void
compile_program(void)
{
   for (uint32_t i = 0; i < command.specialization_count; i++)
      specialize(command.specializations[i]);
   check(compiler_program_create(&command.target, modules, command.input_count, &command.inspection,
                                 &messages, &program),
         command.inputs[0]);

   if (command.kernel || command.output) {
      compile_kernel(find_kernel(command.kernel));
   } else {
      for (uint32_t i = 0; i < compiler_program_kernel_count(program); i++)
         compile_kernel(i);
   }
   compiler_program_destroy(program);
}

int
main(int argument_count, char **arguments)
{
   command_parse(&command, argument_count, arguments);
   command.inspection.print_after = command.print_after;
   command.inspection.listing = &listing;
   command.inspection.timed = timing_add;
   check(frontend_options_parse(&options, command.build_options, FRONTEND_STEP_BUILD, &messages),
         "--build-options");
   list_default_extensions();

   inputs = calloc(command.input_count, sizeof(*inputs));
   modules = calloc(command.input_count, sizeof(*modules));
   if (!inputs || !modules)
      errx(1, "out of memory");
   for (uint32_t i = 0; i < command.input_count; i++)
      load(command.inputs[i], &inputs[i].module, &modules[i]);

   if (command.il_output)
      write_file(command.il_output, modules[0].bytes, modules[0].size);
   else
      compile_program();

   for (const char *stage; (stage = strsep(&command.print_after, ","));) {
      if (strcmp(stage, "all") != 0 && !timing_has_run(stage))
         errx(1, "no stage '%s' has run; --time lists them", stage);
   }
   if (command.time)
      timing_print();
   if (fflush(stdout) || ferror(stdout))
      err(1, "cannot write the output");
   return 0;
}
