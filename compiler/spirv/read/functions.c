/* The heads of functions, and calls. Parameters and results are passed leaf by leaf. */
#include "compiler/spirv/read/instructions.h"
#include "compiler/spirv/read/link.h"

#include <string.h>

#define LARGEST_C_ALIGNMENT 128u
#define MANGLED_PRINTF "_Z6printfPU3AS2Kcz" /* Its calls have more arguments than its type. */

static struct ir_function *
create_signature(struct reader *reader, const struct function *function, struct ir_module *module)
{
   struct ir_function *ir = ir_function_create(module, reader_keep_name(reader, function->id));
   struct type *result = function->type->element;

   if (result->kind != TYPE_VOID) {
      reader_leaves(reader, result);
      const enum ir_type *leaves = type_leaves(reader, result);
      for (uint64_t i = 0; i < result->leaf_count; i++)
         array_push(ir_arena(ir), &ir->results, leaves[i]);
   }

   for (uint64_t i = 0; i < function->type->count; i++) {
      struct id *parameter = function->parameters[i].id;
      parameter->leaves = reader_leaves(reader, parameter->type);
      const enum ir_type *leaves = type_leaves(reader, parameter->type);
      for (uint64_t leaf = 0; leaf < parameter->type->leaf_count; leaf++)
         parameter->leaves[leaf] = ir_add_parameter(ir, leaves[leaf]);
   }
   return ir;
}

static void
advance(struct reader *reader)
{
   if (reader->instruction.next == reader->word_count)
      reader_fail(reader, "the module ends inside a function");
   reader_seek(reader, reader->instruction.next);
}

static void
advance_past_debug_lines(struct reader *reader)
{
   do
      advance(reader);
   while (reader->instruction.opcode == SpvOpLine || reader->instruction.opcode == SpvOpNoLine);
}

static struct parameter
read_parameter(struct reader *reader, const struct type *expected)
{
   if (reader->instruction.opcode != SpvOpFunctionParameter)
      reader_fail(reader, "expected OpFunctionParameter, as the function's type says");
   reader_enter(reader, reader->instruction.offset);

   struct parameter parameter = {.id = reader->instruction.result};
   parameter.id->type = reader->instruction.type;
   type_expect_same(reader, parameter.id->type, expected);

   if (id_has(parameter.id, DECORATION_BY_VALUE)) {
      parameter.copied = type_pointee(reader, parameter.id->type);
      if (expected->storage != SpvStorageClassFunction)
         reader_refuse(reader, "ByVal is only supported for pointers to Function");
   }
   return parameter;
}

static void
declare(struct reader *reader, struct function *function)
{
   const struct decorations *decorations = function->id->decorations;
   bool is_import = decorations->linkage_name && decorations->linkage == SpvLinkageTypeImport;
   if (is_import != (function->body == function->end))
      reader_fail(reader, "a function must have either a body or Import linkage");

   if (!is_import) {
      function->ir = create_signature(reader, function, reader->module);
      array_push(reader->scratch, &reader->functions, function);
   }
   if (decorations->linkage_name)
      link_function(reader, function);
}

/* Steps over the body, which waits until all that it may call is known. */
void
read_function(struct reader *reader)
{
   struct instruction head = reader->instruction;
   struct function *function = arena_new(reader->scratch, struct function);
   *function = (struct function){.id = head.result, .type = reader_type(reader, 1)};
   type_expect(reader, function->type, TYPE_FUNCTION);
   type_expect_same(reader, head.type, function->type->element);
   head.result->kind = ID_FUNCTION;
   head.result->function = function;

   function->parameters = arena_new_array(reader->scratch, struct parameter, function->type->count);
   advance_past_debug_lines(reader);
   for (uint64_t i = 0; i < function->type->count; i++) {
      function->parameters[i] = read_parameter(reader, function->type->members[i].type);
      advance_past_debug_lines(reader);
   }

   function->body = reader->instruction.offset;
   while (reader->instruction.opcode != SpvOpFunctionEnd)
      advance(reader);
   function->end = reader->instruction.offset;

   head.next = reader->instruction.next;
   reader->instruction = head;
   declare(reader, function);
}

struct ir_value *
function_copy_argument(struct reader *reader, const struct parameter *parameter, struct ir_value *pointer)
{
   struct ir_function *function = reader->builder.function;
   struct ir_object *copy = variable_create(reader, parameter->id, IR_PRIVATE, parameter->copied);

   /* Not every translator passes on an `aligned` attribute, but the size is a multiple of it. */
   copy->alignment = MAX(copy->alignment, MIN(copy->size & -copy->size, LARGEST_C_ALIGNMENT));

   struct access to = {ir_address(function, copy), copy->alignment};
   struct access from = {pointer, parameter->copied->alignment};

   memory_copy(reader, to, from, ir_constant(function, IR_I64, parameter->copied->size));
   return to.pointer;
}

/* Translators wrap each kernel in a function that only hands on its arguments, which need no second copy. */
static bool
only_hands_on(struct reader *reader, const struct function *callee)
{
   const struct function *caller = reader->function;
   const struct instruction *call = &reader->instruction;
   if (reader->block->ir->index != 0 || reader->block->first != call->offset ||
       spirv_opcode(reader->words[call->next]) != SpvOpReturn ||
       caller->type->count != call->operand_count - 1)
      return false;

   for (uint32_t i = 0; i < caller->type->count; i++) {
      if (reader_any_id(reader, 1 + i) != caller->parameters[i].id ||
          caller->parameters[i].copied != callee->parameters[i].copied)
         return false;
   }
   return true;
}

/* The function that a call reaches: the definition of an import, or else a declaration of its name. */
static const struct function *
resolve(struct reader *reader, struct function *named)
{
   struct symbol *symbol = named->symbol;
   if (!symbol || symbol->function == named)
      return named;

   if (!named->ir) {
      struct ir_module *home = symbol->function ? ir_module_create(reader->context) : reader->module;
      named->ir = create_signature(reader, named, home);
   }
   if (!symbol->function) {
      symbol->declaration = symbol->declaration ? symbol->declaration : named->ir;
      if (link_signatures_match(named->ir, symbol->declaration)) {
         named->ir = symbol->declaration;
         return named;
      }
   } else if (link_signatures_match(named->ir, symbol->function->ir) &&
              named->type->count == symbol->function->type->count) {
      return symbol->function;
   }
   reader_fail(reader, "function '%s' has another type in another module", symbol->name);
}

void
read_call(struct reader *reader)
{
   struct function *named = reader_id(reader, 0, ID_FUNCTION)->function;
   const struct type *type = named->type;
   type_expect_same(reader, reader->instruction.type, type->element);
   bool is_undefined = named->symbol && !named->symbol->function;
   if (is_undefined && !strcmp(named->symbol->name, MANGLED_PRINTF)) {
      extended_read_printf(reader, 1);
      return;
   }

   reader_expect_operands(reader, 1 + type->count);
   if (is_undefined && extended_read_import(reader, named->symbol->name))
      return;

   const struct function *callee = resolve(reader, named);
   bool needs_copies = !only_hands_on(reader, callee);
   struct ir_value **arguments = arena_new_array(reader->scratch, struct ir_value *, type->leaf_count);
   for (uint32_t i = 0; i < type->count; i++) {
      const struct member *member = &type->members[i];
      struct ir_value **leaves = reader_value_of(reader, 1 + i, member->type);
      for (uint64_t leaf = 0; leaf < member->type->leaf_count; leaf++)
         arguments[member->first_leaf + leaf] = leaves[leaf];

      const struct parameter *parameter = &callee->parameters[i];
      if (parameter->copied && member->type->ir == IR_PRIVATE && needs_copies)
         arguments[member->first_leaf] = function_copy_argument(reader, parameter, leaves[0]);
   }

   ir_call(&reader->builder, callee->ir, arguments,
           type->element->kind == TYPE_VOID ? NULL : reader_results(reader));
}
