/* The build's tool that makes the built-in library: pack OUTPUT.c MODULE.spv...
 *
 * It keeps our own functions whose names end in a type, what the expansions can call, and what those reach.
 * The library's "sin_f32" is the function of that name in our own sources, or else libclc's overload of sin.
 * One that is in neither fails the build.
 */

#include "compiler/builtins/expand.h"
#include "compiler/builtins/library.h"
#include "compiler/ir/print.h"
#include "compiler/ir/stage.h"
#include "compiler/ir/validate.h"
#include "compiler/opt/opt.h"
#include "compiler/spirv/read/read.h"

#include <err.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_MODULES 16

struct packer {
   struct compiler_module inputs[MOST_MODULES];
   uint32_t input_count;
   struct text output;

   struct ir_module *module;
   struct map definitions; /* From the name in the input. */
   ARRAY(struct ir_function *) kept;
};

/* On this, the expansions leave division, square root and denormals as they are. */
static const struct compiler_target exact_target = {
   .features = COMPILER_FEATURE_FP16 | COMPILER_FEATURE_FP64 | COMPILER_FEATURE_EXACT_DIVISION |
               COMPILER_FEATURE_FP32_DENORMALS,
};

static struct ir_function *
find_definition(const struct packer *packer, const char *name)
{
   return map_find(&packer->definitions, name, strlen(name));
}

/* "_Z5frexpfPi" for "frexp_f32". */
static const char *
mangle(const char *name, const struct ir_function *declaration)
{
   static const char *const codes[] = {[IR_I32] = "i", [IR_F32] = "f", [IR_F64] = "d", [IR_PRIVATE] = "Pi"};
   int length = strrchr(name, '_') - name;
   const char *mangled = arena_format(ir_arena(declaration), "_Z%d%.*s", length, length, name);
   array_for_each (parameter, &declaration->parameters)
      mangled = arena_format(ir_arena(declaration), "%s%s", mangled, codes[parameter->type]);
   return mangled;
}

static void
keep(struct packer *packer, struct ir_function *function, const char *name)
{
   if (builtins_is_symbol(function->name))
      return;
   function->name = arena_format(ir_arena(function), BUILTINS_PREFIX "%s", name);
   array_push(ir_arena(function), &packer->kept, function);
}

/* Keeps the function that a declaration stands for, under the declaration's name. */
static void
resolve(struct packer *packer, const struct ir_function *declaration)
{
   struct ir_context *context = packer->module->context;
   if (builtins_queried_feature(declaration->name))
      return;
   if (!builtins_is_symbol(declaration->name))
      ir_fail(context, COMPILER_INVALID, "no module defines '%s'", declaration->name);

   const char *name = declaration->name + strlen(BUILTINS_PREFIX);
   struct ir_function *function = find_definition(packer, name);
   if (!function)
      function = find_definition(packer, mangle(name, declaration));
   if (!function)
      ir_fail(context, COMPILER_INVALID, "no module defines the built-in '%s'", name);
   keep(packer, function, name);
}

static void
expand_scalar(const struct builtins_site *site, const struct builtin *builtin, enum ir_type float_type)
{
   struct builtins_vector vectors[4];
   unsigned count = 0;
   for (const char *letter = builtin->signature; *letter; letter += count == 1 ? 2 : 1) {
      enum ir_type type = *letter == 'n' ? IR_I32 : strchr("XN", *letter) ? IR_PRIVATE : float_type;
      vectors[count++] = (struct builtins_vector){type, 1, {ir_undefined(site->builder->function, type)}};
   }
   builtins_expand(site, builtin, vectors + 1, count - 1, vectors);
}

/* Expands the maths built-ins, and keeps what that declares. */
static void
resolve_builtins(struct packer *packer)
{
   struct ir_module *module = packer->module;
   struct ir_function *caller = ir_function_create(module, "caller");
   struct ir_builder builder = ir_builder_at_end(caller, ir_block_create(caller));
   struct map declared = {0};
   struct builtins_site site = {.builder = &builder, .functions = &declared};

   for (const struct builtin *builtin = builtins_elementary; builtin->name; builtin++) {
      expand_scalar(&site, builtin, IR_F32);
      expand_scalar(&site, builtin, IR_F64);
   }
   for (uint32_t i = caller->index + 1; i < module->functions.count; i++)
      resolve(packer, module->functions.items[i]);
}

/* libclc reads a table of bytes as aligned vectors, the last of which reaches past its end. */
static void
fit_table(struct arena *arena, struct ir_object *table, uint32_t alignment)
{
   if (table->alignment >= alignment)
      return;
   uint32_t size = align_up(table->size, alignment);
   table->initializer = memcpy(arena_allocate(arena, size, 1), table->initializer, table->size);
   table->size = size;
   table->alignment = alignment;
}

/* libclc indexes its tables with conversions of NaNs and huge numbers, and then ignores what it has read. */
static void
confine_to_table(struct ir_function *function, struct ir_value *load)
{
   struct ir_builder builder = ir_builder_before(function, load);
   struct ir_value *table = ir_operand(load, 0), *offset = ir_constant(function, IR_I64, 0);
   for (; table->opcode == IR_OP_PTR_ADD; table = ir_operand(table, 0))
      offset = ir_binary(&builder, IR_OP_ADD, ir_operand(table, 1), offset);
   if (table->opcode != IR_OP_ADDRESS)
      ir_fail(ir_context_of(function), COMPILER_UNSUPPORTED, "'%s' reads an unknown table", function->name);

   fit_table(ir_arena(function), table->object, load->alignment);
   offset = ir_immediate(&builder, IR_OP_UMIN, offset,
                         table->object->size - load->lanes * ir_type_size(load->type));
   load->operands[0] = ir_binary(&builder, IR_OP_PTR_ADD, table, offset);
}

/* Afterwards the function calls only other built-ins and queries, which are loaded apart. */
static void
flatten(struct packer *packer, struct ir_function *function)
{
   ir_run(function, "inline", opt_inline_calls);
   opt_simplify(function);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_CALL)
            resolve(packer, value->callee);
         else if (value->opcode == IR_OP_LOAD && ir_operand(value, 0)->type == IR_CONSTANT)
            confine_to_table(function, value);
      }
   }
   opt_simplify(function);
   ir_validate(function);
}

static bool
is_own_export(const char *name)
{
   return !fnmatch("[a-z]*_[fi][36][24]", name, 0);
}

/* libclc's queries answer for no device in particular, so they lose their bodies. */
static void
add_definition(struct packer *packer, struct ir_function *function)
{
   struct arena *arena = ir_arena(function);
   const char *symbol = arena_format(arena, BUILTINS_PREFIX "%s", function->name);
   if (builtins_queried_feature(symbol)) {
      function->name = symbol;
      function->blocks.count = 0;
      return;
   }

   opt_simplify(function);
   *map_insert(arena, &packer->definitions, function->name, strlen(function->name)) = function;
   if (is_own_export(function->name))
      keep(packer, function, function->name);
}

static void
write_string(struct text *output, const char *string)
{
   text_printf(output, "    \"");
   for (; *string; string++) {
      if (*string == '\n')
         text_printf(output, "\\n\"\n    \"");
      else
         text_printf(output, strchr("\"\\", *string) ? "\\%c" : "%c", *string);
   }
   text_printf(output, "\"");
}

static int
compare_names(const void *a, const void *b)
{
   return strcmp((*(struct ir_function *const *)a)->name, (*(struct ir_function *const *)b)->name);
}

static void
write_library(struct packer *packer)
{
   struct text *output = &packer->output;
   qsort(packer->kept.items, packer->kept.count, sizeof(*packer->kept.items), compare_names);

   text_printf(output, "#include \"compiler/builtins/library.h\"\n\n");
   text_printf(output, "const size_t builtins_library_count = %u;\n", packer->kept.count);
   text_printf(output, "const struct builtins_definition builtins_library[] = {\n");
   array_for_each (function, &packer->kept) {
      struct text listing = {0};
      ir_print_function(function, &listing);
      text_printf(output, "   {\"%s\",\n", function->name);
      write_string(output, text_string(&listing));
      text_printf(output, "},\n");
      output->truncated |= listing.truncated;
      text_finish(&listing);
   }
   text_printf(output, "};\n");
}

static void
pack(struct ir_context *context, void *data)
{
   struct packer *packer = data;
   struct ir_module *module = packer->module = spirv_read(context, packer->inputs, packer->input_count);
   array_for_each (function, &module->functions)
      if (function->blocks.count)
         add_definition(packer, function);

   /* Functions that are loaded apart share a table by its name. */
   array_for_each (object, &module->objects)
      object->name = arena_format(&context->arena, "%s.%u", object->name ? object->name : "", object->index);

   resolve_builtins(packer);
   array_for_each (function, &packer->kept)
      flatten(packer, function);
   write_library(packer);
}

static bool
write_file(const char *path, const struct text *text)
{
   FILE *file = fopen(path, "w");
   bool written = file && !text->truncated && fputs(text_string(text), file) >= 0;
   return file && !fclose(file) && written;
}

int
main(int argc, char **argv)
{
   static struct packer packer;
   static struct text files[MOST_MODULES], log;
   if (argc < 3 || argc > 2 + MOST_MODULES)
      errx(EXIT_FAILURE, "usage: %s OUTPUT.c MODULE.spv...", argv[0]);

   for (int i = 0; i < argc - 2; i++) {
      if (!text_append_file(&files[i], argv[i + 2]))
         err(EXIT_FAILURE, "%s", argv[i + 2]);
      packer.inputs[packer.input_count++] = (struct compiler_module){files[i].data, files[i].length};
   }

   static struct ir_context context;
   ir_context_init(&context, &exact_target, NULL, &log);
   if (ir_context_run(&context, pack, &packer) != COMPILER_SUCCESS)
      errx(EXIT_FAILURE, "%s", text_string(&log));
   if (!write_file(argv[1], &packer.output))
      err(EXIT_FAILURE, "%s", argv[1]);
   ir_context_finish(&context);
   return EXIT_SUCCESS;
}
