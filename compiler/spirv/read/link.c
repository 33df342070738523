/* OpenCL C's inline functions arrive as ordinary exports of each module that has seen the header, so a second
 * definition is an error only if it differs from the first. */
#include "compiler/spirv/read/link.h"

#include <string.h>

/* SPIR-V cannot express an initializer that points into its own variable, so the front end makes it point
 * into an import with this before the variable's name. */
#define ALIAS_PREFIX "clinker.alias."

static struct symbol *
find_symbol(struct reader *reader, bool is_function)
{
   const char *name = reader->instruction.result->decorations->linkage_name;
   if (!is_function && strncmp(name, ALIAS_PREFIX, strlen(ALIAS_PREFIX)) == 0)
      name += strlen(ALIAS_PREFIX);

   void **entry = map_insert(reader->scratch, &reader->linker->symbols, name, strlen(name));
   if (!*entry)
      *entry = arena_copy(reader->scratch, &(struct symbol){.name = name, .is_function = is_function},
                          sizeof(struct symbol));

   struct symbol *symbol = *entry;
   if (symbol->is_function != is_function)
      reader_fail(reader, "'%s' is both a function and a variable", name);
   return symbol;
}

/* Returns whether the current instruction is the symbol's first definition. */
static bool
claim(struct reader *reader, struct symbol *symbol, struct duplicate duplicate)
{
   bool is_link_once = reader->instruction.result->decorations->linkage == SpvLinkageTypeLinkOnceODR;
   if (!symbol->is_defined) {
      symbol->is_defined = true;
      symbol->is_link_once = is_link_once;
      return true;
   }

   duplicate.symbol = symbol;
   if (!is_link_once && !symbol->is_link_once)
      array_push(reader->scratch, &reader->linker->duplicates, duplicate);
   return false;
}

void
link_function(struct reader *reader, struct function *function)
{
   struct symbol *symbol = function->symbol = find_symbol(reader, true);
   if (function->body == function->end)
      array_push(reader->scratch, &reader->linker->imports, symbol);
   else if (claim(reader, symbol, (struct duplicate){.function = function->ir}))
      symbol->function = function;
}

struct ir_object *
link_variable(struct reader *reader, struct ir_object *own, const struct type *type)
{
   struct symbol *symbol = find_symbol(reader, false);
   bool is_import = reader->instruction.result->decorations->linkage == SpvLinkageTypeImport;
   bool is_open = is_import && type->kind == TYPE_ARRAY && type->count <= 1;
   if (!symbol->object) {
      symbol->object = own;
      symbol->has_open_size = true;
      array_push(reader->scratch, &reader->linker->imports, symbol);
   }

   struct ir_object *shared = symbol->object;
   if (shared->space != own->space || (shared->size != own->size && !is_open && !symbol->has_open_size))
      reader_fail(reader, "variable '%s' has another type in another module", symbol->name);
   if (!is_open) {
      shared->size = own->size;
      symbol->has_open_size = false;
   }
   shared->alignment = MAX(shared->alignment, own->alignment);

   if (!is_import && claim(reader, symbol, (struct duplicate){.object = own})) {
      shared->initializer = own->initializer;
      shared->relocations = own->relocations;
   }
   if (shared != own)
      reader->module->objects.count--;
   return shared;
}

bool
link_signatures_match(const struct ir_function *a, const struct ir_function *b)
{
   if (a->parameters.count != b->parameters.count || a->results.count != b->results.count)
      return false;

   bool same = true;
   for (uint32_t i = 0; i < a->parameters.count; i++)
      same &= a->parameters.items[i]->type == b->parameters.items[i]->type;
   for (uint32_t i = 0; i < a->results.count; i++)
      same &= a->results.items[i] == b->results.items[i];
   return same;
}

static bool
same_objects(const struct ir_object *a, const struct ir_object *b)
{
   if (a->space != b->space || a->size != b->size || a->relocations.count != b->relocations.count)
      return false;
   if (a->initializer == b->initializer)
      return true;
   return a->initializer && b->initializer && memcmp(a->initializer, b->initializer, a->size) == 0;
}

/* Each module has its own copy of the static functions and tables that an inline function uses. */
static bool
same_heads(const struct ir_value *a, const struct ir_value *b)
{
   if (a->id != b->id || a->opcode != b->opcode || a->type != b->type || a->operand_count != b->operand_count)
      return false;
   if (a->opcode == IR_OP_CALL)
      return strcmp(a->callee->name, b->callee->name) == 0;
   if (a->opcode == IR_OP_ADDRESS)
      return a->object->size == b->object->size;
   return a->bits == b->bits;
}

static bool
same_blocks(const struct ir_block *a, const struct ir_block *b)
{
   for (size_t i = 0; i < ARRAY_LENGTH(a->successors); i++) {
      if (a->successors[i] && b->successors[i] && a->successors[i]->index != b->successors[i]->index)
         return false;
   }

   const struct ir_value *x = a->first, *y = b->first;
   for (; x && y; x = x->next, y = y->next) {
      if (!same_heads(x, y))
         return false;
      for (uint32_t i = 0; i < x->operand_count; i++) {
         if (!same_heads(ir_operand(x, i), ir_operand(y, i)))
            return false;
      }
   }
   return !x && !y;
}

/* The reader is deterministic, so the same code gives the same values in the same order. */
static bool
same_functions(const struct ir_function *a, const struct ir_function *b)
{
   if (!link_signatures_match(a, b) || a->blocks.count != b->blocks.count)
      return false;

   for (uint32_t i = 0; i < a->blocks.count; i++) {
      if (!same_blocks(a->blocks.items[i], b->blocks.items[i]))
         return false;
   }
   return true;
}

/* What the kernels reach, by index in the module. */
struct reach {
   struct arena *arena;
   bool *has_function, *has_object;
   ARRAY(const struct ir_function *) functions;
   ARRAY(const struct ir_object *) objects;
};

static void
reach_function(struct reach *reach, const struct ir_function *function)
{
   if (!reach->has_function[function->index])
      array_push(reach->arena, &reach->functions, function);
   reach->has_function[function->index] = true;
}

static void
reach_object(struct reach *reach, const struct ir_object *object)
{
   if (!reach->has_object[object->index])
      array_push(reach->arena, &reach->objects, object);
   reach->has_object[object->index] = true;
}

static void
reach_from_block(struct reach *reach, const struct ir_block *block)
{
   ir_for_each_value (value, block) {
      if (value->opcode == IR_OP_CALL)
         reach_function(reach, value->callee);
      ir_for_each_operand (operand, value) {
         if (operand->opcode == IR_OP_ADDRESS)
            reach_object(reach, operand->object);
      }
   }
}

static struct reach
reach_from_kernels(const struct ir_module *module)
{
   struct reach reach = {.arena = &module->context->scratch};
   reach.has_function = arena_new_array(reach.arena, bool, module->functions.count);
   reach.has_object = arena_new_array(reach.arena, bool, module->objects.count);

   array_for_each (kernel, &module->kernels)
      reach_function(&reach, kernel->entry);
   array_for_each (function, &reach.functions) {
      ir_for_each_block (block, function)
         reach_from_block(&reach, block);
   }
   array_for_each (object, &reach.objects) {
      array_for_each (relocation, &object->relocations)
         reach_object(&reach, relocation.target);
   }
   return reach;
}

static void
check_imports(const struct linker *linker)
{
   struct reach reach = {0};
   array_for_each (symbol, &linker->imports) {
      if (symbol->is_defined || (!symbol->object && !symbol->declaration))
         continue;

      if (!reach.arena)
         reach = reach_from_kernels(linker->module);
      if (symbol->object ? reach.has_object[symbol->object->index]
                         : reach.has_function[symbol->declaration->index])
         ir_fail(linker->module->context, COMPILER_INVALID, "%s '%s' is used but not defined",
                 symbol->object ? "variable" : "function", symbol->name);
   }
}

void
link_finish(struct linker *linker)
{
   array_for_each (duplicate, &linker->duplicates) {
      const struct symbol *symbol = duplicate.symbol;
      if (duplicate.function ? !same_functions(duplicate.function, symbol->function->ir)
                             : !same_objects(duplicate.object, symbol->object))
         ir_fail(linker->module->context, COMPILER_INVALID, "'%s' is defined twice, in different ways",
                 symbol->name);
   }
   check_imports(linker);
}
