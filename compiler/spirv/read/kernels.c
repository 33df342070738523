/* Entry points: the description of each kernel, and the function that fetches its arguments and calls it. */
#include "compiler/spirv/read/instructions.h"
#include "compiler/spirv/read/link.h"

#include <string.h>

/* Translators write "kernel_arg_type.KERNEL.int*,float," and the like, with a comma after each argument. */
#define ARGUMENT_STRING "kernel_arg_type"

/* VecTypeHint has no sign, so Clinker's front end adds a source extension with this before the kernel's name.
 */
#define UNSIGNED_HINT "unsigned_vec_type_hint."

void
read_source_extension(struct reader *reader)
{
   const char *name = reader_string(reader, &(uint32_t){0});
   if (strncmp(name, UNSIGNED_HINT, strlen(UNSIGNED_HINT)) == 0) {
      name += strlen(UNSIGNED_HINT);
      *map_insert(reader->scratch, &reader->unsigned_hints, name, strlen(name)) = (void *)name;
   }
}

/* Both come before the functions and constants that they name, so they wait for kernels_create. */
void
read_entry_point(struct reader *reader)
{
   array_push(reader->scratch, &reader->entry_points, reader->instruction.offset);
}

void
read_execution_mode(struct reader *reader)
{
   array_push(reader->scratch, &reader->execution_modes, reader->instruction.offset);
}

void
kernels_note_string(struct reader *reader, const char *string)
{
   const char *first_dot = strchr(string, '.');
   const char *second_dot = first_dot ? strchr(first_dot + 1, '.') : NULL;
   if (second_dot && strncmp(string, ARGUMENT_STRING, strlen(ARGUMENT_STRING)) == 0)
      *map_insert(reader->scratch, &reader->argument_strings, string, second_dot - string) =
         (void *)(second_dot + 1);
}

/* A lasting copy of the list, for strsep, or null. */
static char *
argument_list(struct reader *reader, const char *suffix, const char *kernel)
{
   const char *key = arena_format(reader->scratch, ARGUMENT_STRING "%s.%s", suffix, kernel);
   const char *list = map_find(&reader->argument_strings, key, strlen(key));
   return list ? arena_format(&reader->context->arena, "%s", list) : NULL;
}

static void
read_size(struct reader *reader, uint32_t size[3])
{
   reader_expect_operands(reader, 5);
   for (uint32_t i = 0; i < 3; i++) {
      uint64_t extent = reader->instruction.opcode == SpvOpExecutionModeId
                           ? reader_integer_constant(reader, 2 + i)
                           : reader_word(reader, 2 + i);
      if (extent == 0 || extent > UINT32_MAX)
         reader_fail(reader, "a work-group size must be from 1 to 2^32 - 1");
      size[i] = extent;
   }
}

static const char *
vector_type_hint(struct reader *reader)
{
   static const char *const names[] = {"char", "short", "int", "long", "half", "float", "double"};

   uint32_t type = reader_word(reader, 2) & 0xffff, lanes = reader_word(reader, 2) >> 16;
   if (type >= ARRAY_LENGTH(names))
      reader_fail(reader, "%u is not a type that VecTypeHint knows", type);
   return lanes > 1 ? arena_format(&reader->context->arena, "%s%u", names[type], lanes) : names[type];
}

static uint32_t
subgroup_size(struct reader *reader)
{
   uint32_t size = reader_word(reader, 2);
   group_expect_subgroups(reader);
   if (!is_power_of_two(size) || !(size & reader->context->target->subgroup_sizes))
      reader_refuse(reader, "the device has no sub-groups of size %u", size);
   return size;
}

static void
apply_execution_mode(struct reader *reader)
{
   struct compiler_kernel *modes = &reader_id(reader, 0, ID_FUNCTION)->function->modes;
   uint32_t mode = reader_word(reader, 1);

   switch (mode) {
   case SpvExecutionModeLocalSize:
   case SpvExecutionModeLocalSizeId: read_size(reader, modes->required_local_size); break;
   case SpvExecutionModeLocalSizeHint:
   case SpvExecutionModeLocalSizeHintId: read_size(reader, modes->local_size_hint); break;
   case SpvExecutionModeVecTypeHint: modes->vector_type_hint = vector_type_hint(reader); break;
   case SpvExecutionModeSubgroupSize:
      modes->required_subgroup_size = subgroup_size(reader);
      break;
      /* Kernels share functions, so this holds for the whole module. */
   case SpvExecutionModeContractionOff: reader->contraction_off = true; break;
   case SpvExecutionModeSignedZeroInfNanPreserve:
   case SpvExecutionModeRoundingModeRTE: break;
   default: reader_refuse(reader, "execution mode %s is not supported", spirv_execution_mode_name(mode));
   }
}

static enum compiler_argument_kind
argument_kind(struct reader *reader, const struct parameter *parameter, uint32_t index)
{
   const struct type *type = parameter->id->type;
   if (parameter->copied || (type->lane->kind & (TYPE_NUMBER | TYPE_STRUCT)))
      return COMPILER_ARGUMENT_VALUE;

   enum ir_type space = type->kind == TYPE_POINTER ? type->ir : IR_VOID;
   if (space == IR_GLOBAL)
      return COMPILER_ARGUMENT_GLOBAL;
   if (space == IR_CONSTANT)
      return COMPILER_ARGUMENT_CONSTANT;
   if (space == IR_LOCAL)
      return COMPILER_ARGUMENT_LOCAL;
   if (type->kind == TYPE_IMAGE)
      return COMPILER_ARGUMENT_IMAGE;
   if (type->kind == TYPE_SAMPLER)
      return COMPILER_ARGUMENT_SAMPLER;
   reader_fail(reader, "argument %u has a type that a kernel cannot take", index);
}

static uint32_t
qualifiers(const struct id *parameter, const char *words)
{
   static const struct {
      enum compiler_qualifier qualifier;
      enum decoration_flag decoration;
      const char *word;
   } forms[] = {
      {COMPILER_QUALIFIER_CONST, DECORATION_CONSTANT, "const"},
      {COMPILER_QUALIFIER_RESTRICT, DECORATION_RESTRICT, "restrict"},
      {COMPILER_QUALIFIER_VOLATILE, DECORATION_VOLATILE, "volatile"},
   };

   uint32_t found = parameter->type->ir == IR_CONSTANT ? COMPILER_QUALIFIER_CONST : 0;
   for (size_t i = 0; i < ARRAY_LENGTH(forms); i++) {
      if (words ? strstr(words, forms[i].word) != NULL : id_has(parameter, forms[i].decoration))
         found |= forms[i].qualifier;
   }
   return found;
}

/* For an argument that is the address of something that the kernel is given: memory or an image. */
static struct ir_value *
pass_address(struct reader *reader, const struct id *parameter, uint32_t index,
             struct compiler_argument *argument)
{
   const struct type *type = parameter->type;
   uint32_t alignment = type->kind == TYPE_POINTER ? type_pointee(reader, type)->alignment : 1;
   alignment = MAX(alignment, MIN(parameter->decorations->alignment, SPIRV_MAX_ALIGNMENT));
   struct ir_object *object =
      ir_object_create(reader->module, reader_keep_name(reader, parameter), type->ir, 0, alignment);
   object->argument = index;

   argument->size = argument->alignment = type->size;
   argument->image_type = type->image.type;
   argument->image_access = type->image.access;
   return ir_address(reader->builder.function, object);
}

static void
pass_value(struct reader *reader, const struct parameter *parameter, uint32_t index,
           struct compiler_argument *argument, struct ir_value **leaves)
{
   struct type *type = parameter->copied ? parameter->copied : parameter->id->type;
   struct ir_object *object = variable_create(reader, parameter->id, IR_ARGUMENTS, type);
   object->argument = index;

   argument->size = object->size;
   argument->alignment = object->alignment;
   struct ir_value *address = ir_address(reader->builder.function, object);
   if (parameter->copied)
      leaves[0] = function_copy_argument(reader, parameter, address);
   else
      memory_load(reader, (struct access){address, object->alignment}, type, leaves);
}

static void
build_entry(struct reader *reader, const struct function *function, struct ir_kernel *kernel)
{
   const char *name = kernel->description.name;
   char *type_names = argument_list(reader, "", name),
        *qualifier_words = argument_list(reader, "_qual", name);
   struct compiler_argument *arguments =
      arena_new_array(&reader->context->arena, struct compiler_argument, function->type->count);
   struct ir_value **leaves = arena_new_array(reader->scratch, struct ir_value *, function->type->leaf_count);

   for (uint32_t i = 0; i < function->type->count; i++) {
      const struct parameter *parameter = &function->parameters[i];
      const char *words = strsep(&qualifier_words, ",");
      arguments[i] = (struct compiler_argument){
         .kind = argument_kind(reader, parameter, i),
         .name = parameter->id->name ? reader_keep_name(reader, parameter->id) : NULL,
         .type_name = strsep(&type_names, ","),
      };

      struct ir_value **first = leaves + function->type->members[i].first_leaf;
      if (arguments[i].kind == COMPILER_ARGUMENT_VALUE || arguments[i].kind == COMPILER_ARGUMENT_SAMPLER) {
         pass_value(reader, parameter, i, &arguments[i], first);
      } else {
         arguments[i].qualifiers = qualifiers(parameter->id, words);
         *first = pass_address(reader, parameter->id, i, &arguments[i]);
      }
   }

   kernel->description.argument_count = function->type->count;
   kernel->description.arguments = arguments;
   ir_call(&reader->builder, function->ir, leaves, NULL);
   ir_emit(&reader->builder, IR_OP_RETURN, IR_VOID, 0, NULL);
}

static void
create_kernel(struct reader *reader)
{
   if (reader_word(reader, 0) != SpvExecutionModelKernel)
      reader_refuse(reader, "the execution model is not Kernel");

   const struct function *function = reader_id(reader, 1, ID_FUNCTION)->function;
   const char *name = reader_string(reader, &(uint32_t){2});
   if (function->body == function->end || function->type->element->kind != TYPE_VOID)
      reader_fail(reader, "kernel '%s' must have a body and return void", name);
   if (function->type->count > COMPILER_MAX_ARGUMENTS)
      reader_refuse(reader, "kernel '%s' has more than %d arguments", name, COMPILER_MAX_ARGUMENTS);
   reader_spend(reader, function->type->count + function->type->leaf_count);

   void **known = map_insert(reader->scratch, &reader->linker->kernel_names, name, strlen(name));
   if (*known)
      reader_fail(reader, "kernel '%s' is defined twice", name);

   struct ir_kernel *kernel = *known = arena_new(&reader->context->arena, struct ir_kernel);
   kernel->description = function->modes;
   kernel->description.name = arena_format(&reader->context->arena, "%s", name);
   if (function->modes.vector_type_hint && map_find(&reader->unsigned_hints, name, strlen(name)))
      kernel->description.vector_type_hint =
         arena_format(&reader->context->arena, "u%s", function->modes.vector_type_hint);
   kernel->entry = ir_function_create(reader->module, kernel->description.name);
   array_push(&reader->context->arena, &reader->module->kernels, kernel);

   reader->builder = ir_builder_at_end(kernel->entry, ir_block_create(kernel->entry));
   build_entry(reader, function, kernel);
}

void
kernels_create(struct reader *reader)
{
   array_for_each (offset, &reader->execution_modes) {
      reader_seek(reader, offset);
      apply_execution_mode(reader);
   }
   array_for_each (offset, &reader->entry_points) {
      reader_seek(reader, offset);
      create_kernel(reader);
   }
}
