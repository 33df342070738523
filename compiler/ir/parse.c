/* The declarations of a module: objects, relocations, signatures and kernels. */
#include "compiler/ir/parser.h"
#include "compiler/ir/syntax.h"

enum ir_type
parser_find_type(struct token token)
{
   for (enum ir_type type = IR_BOOL; type < IR_TYPE_COUNT; type++) {
      if (token_is(token, ir_type_name(type)))
         return type;
   }
   return IR_VOID;
}

static enum ir_type
parse_type(struct lexer *lexer)
{
   struct token token = lexer_word(lexer);
   enum ir_type type = parser_find_type(token);
   if (type == IR_VOID)
      lexer_fail(lexer, "expected a type, not '%.*s'", TOKEN_TEXT(token));
   return type;
}

static struct arena *
module_arena(const struct parser *parser)
{
   return &parser->module->context->arena;
}

static const char *
copy_name(const struct parser *parser, struct symbol symbol)
{
   char *name = arena_new_array(module_arena(parser), char, symbol.name.length + 1);
   return memcpy(name, symbol.name.start, symbol.name.length);
}

struct ir_object *
parser_object(struct parser *parser)
{
   struct symbol symbol = lexer_symbol(&parser->lexer);
   struct ir_object *object = map_find(&parser->symbols->objects, symbol.key.start, symbol.key.length);
   if (!object)
      lexer_fail(&parser->lexer, "there is no object '%.*s'", TOKEN_TEXT(symbol.name));
   return object;
}

struct ir_function *
parser_function(struct parser *parser)
{
   struct symbol symbol = lexer_symbol(&parser->lexer);
   void **place =
      map_insert(module_arena(parser), &parser->symbols->functions, symbol.key.start, symbol.key.length);
   if (!*place)
      *place = ir_function_create(parser->module, copy_name(parser, symbol));
   return *place;
}

static void
parse_object_attribute(struct lexer *lexer, struct ir_object *object)
{
   struct token word = lexer_word(lexer);
   if (token_is(word, "argument"))
      object->argument = (int32_t)lexer_count(lexer);
   else if (token_is(word, "distinct"))
      object->distinct = true;
   else if (token_is(word, "offset"))
      object->segment_offset = lexer_count(lexer);
   else if (token_is(word, "element"))
      object->element_type = parse_type(lexer);
   else if (token_is(word, "binding"))
      object->binding = (int32_t)lexer_count(lexer);
   else if (token_is(word, "read_only"))
      object->read_only = true;
   else if (token_is(word, "data"))
      object->initializer = lexer_bytes(lexer, object->size);
   else
      lexer_fail(lexer, "an object has no attribute '%.*s'", TOKEN_TEXT(word));
}

static void
parse_object(struct parser *parser)
{
   struct lexer *lexer = &parser->lexer;
   struct symbol symbol = lexer_symbol(lexer);
   enum ir_type space = parse_type(lexer);
   uint32_t size = lexer_accept_word(lexer, "size") ? lexer_count(lexer) : 0;
   uint32_t alignment = lexer_accept_word(lexer, "align") ? lexer_count(lexer) : 1;
   if (!ir_type_is_pointer(space) || !is_power_of_two(alignment))
      lexer_fail(lexer, "an object needs an address space, and a power of two as its alignment");

   void **place =
      map_insert(module_arena(parser), &parser->symbols->objects, symbol.key.start, symbol.key.length);
   struct ir_object *known = *place;
   if (known && known->index >= parser->first_new_object)
      lexer_fail(lexer, "object '%s' is declared twice", known->name);

   struct ir_object ignored = {.size = size}, *object = &ignored;
   if (!known || known->space == IR_PRIVATE || space == IR_PRIVATE)
      *place = object = ir_object_create(parser->module, copy_name(parser, symbol), space, size, alignment);
   while (lexer_peek(lexer) != '\n')
      parse_object_attribute(lexer, object);
}

static void
parse_relocation(struct parser *parser)
{
   struct ir_object *object = parser_object(parser);
   struct ir_relocation relocation = {.offset = lexer_count(&parser->lexer)};
   relocation.target = parser_object(parser);
   if (relocation.offset + sizeof(uint64_t) > object->size)
      lexer_fail(&parser->lexer, "the relocation lies outside its object");
   if (object->index >= parser->first_new_object)
      array_push(module_arena(parser), &object->relocations, relocation);
}

/* Keeps the functions in the order of the text, although a call creates its callee early. */
static void
declare(struct parser *parser, struct ir_function *function)
{
   struct ir_function **functions = parser->module->functions.items;
   struct ir_function *displaced = functions[parser->declared_function_count];
   displaced->index = function->index;
   function->index = parser->declared_function_count++;
   functions[displaced->index] = displaced;
   functions[function->index] = function;
}

/* Gives a new function its parameters. Returns whether they are those that the function has. */
static bool
parse_parameters(struct parser *parser, struct ir_function *function, bool is_new)
{
   struct lexer *lexer = &parser->lexer;
   bool agrees = true;
   uint32_t count = 0;
   parser->parameter_names.count = 0;

   lexer_expect(lexer, '(');
   for (; !lexer_accept(lexer, ')'); count++) {
      if (count)
         lexer_expect(lexer, ',');
      enum ir_type type = parse_type(lexer);
      lexer_expect(lexer, '%');
      array_push(ir_scratch(function), &parser->parameter_names, lexer_word(lexer));
      if (is_new)
         ir_add_parameter(function, type);
      agrees &= count < function->parameters.count && function->parameters.items[count]->type == type;
   }
   return agrees && count == function->parameters.count;
}

static bool
parse_results(struct lexer *lexer, struct ir_function *function, bool is_new)
{
   if (!lexer_accept(lexer, '-'))
      return function->results.count == 0;
   lexer_expect(lexer, '>');

   bool agrees = true;
   uint32_t count = 0;
   do {
      enum ir_type type = parse_type(lexer);
      if (is_new)
         array_push(ir_arena(function), &function->results, type);
      agrees &= count < function->results.count && function->results.items[count] == type;
      count++;
   } while (lexer_accept(lexer, ','));
   return agrees && count == function->results.count;
}

static void
parse_function(struct parser *parser)
{
   struct lexer *lexer = &parser->lexer;
   struct ir_function *function = parser_function(parser);
   bool is_new = function->index >= parser->declared_function_count;
   if (is_new)
      declare(parser, function);
   if (!parse_parameters(parser, function, is_new) || !parse_results(lexer, function, is_new))
      lexer_fail(lexer, "function '%s' was declared with another signature", function->name);

   if (!lexer_accept(lexer, '{'))
      return;
   if (function->blocks.count)
      lexer_fail(lexer, "function '%s' has a body already", function->name);
   parser_body(parser, function);
}

static unsigned
parse_choice(struct lexer *lexer, const char *const *words, unsigned count, const char *what)
{
   struct token token = lexer_word(lexer);
   int index = token_find(token, words, count);
   if (index < 0)
      lexer_fail(lexer, "'%.*s' is no %s", TOKEN_TEXT(token), what);
   return index;
}

static struct compiler_argument
parse_argument(struct lexer *lexer)
{
   unsigned kind = parse_choice(lexer, ir_argument_kind_names, IR_ARGUMENT_KIND_COUNT, "kind of argument");
   struct compiler_argument argument = {.kind = kind, .size = 8, .alignment = 8};
   if (kind == COMPILER_ARGUMENT_VALUE) {
      argument.size = lexer_count(lexer);
      argument.alignment = lexer_accept_word(lexer, "align") ? lexer_count(lexer) : argument.size;
   } else if (kind == COMPILER_ARGUMENT_IMAGE) {
      argument.image_type = parse_choice(lexer, ir_image_type_names, IR_IMAGE_TYPE_COUNT, "type of image");
      argument.image_access = lexer_accept_word(lexer, "read") ? COMPILER_ACCESS_READ : 0;
      argument.image_access |= lexer_accept_word(lexer, "write") ? COMPILER_ACCESS_WRITE : 0;
   }
   return argument;
}

static void
parse_kernel(struct parser *parser)
{
   struct lexer *lexer = &parser->lexer;
   struct ir_kernel *kernel = arena_new(module_arena(parser), struct ir_kernel);
   kernel->description.name = copy_name(parser, lexer_symbol(lexer));

   ARRAY(struct compiler_argument) arguments = {0};
   lexer_expect(lexer, '(');
   while (!lexer_accept(lexer, ')')) {
      if (arguments.count)
         lexer_expect(lexer, ',');
      array_push(module_arena(parser), &arguments, parse_argument(lexer));
   }
   kernel->description.arguments = arguments.items;
   kernel->description.argument_count = arguments.count;

   lexer_expect(lexer, '=');
   kernel->entry = parser_function(parser);
   if (lexer_accept_word(lexer, "local_size")) {
      for (unsigned i = 0; i < 3; i++) {
         if (i)
            lexer_expect(lexer, ',');
         kernel->description.required_local_size[i] = lexer_count(lexer);
      }
   }
   array_push(module_arena(parser), &parser->module->kernels, kernel);
}

static void
parse_declaration(struct parser *parser)
{
   struct token word = lexer_word(&parser->lexer);
   if (token_is(word, "function"))
      parse_function(parser);
   else if (token_is(word, "object"))
      parse_object(parser);
   else if (token_is(word, "relocation"))
      parse_relocation(parser);
   else if (token_is(word, "kernel"))
      parse_kernel(parser);
   else
      lexer_fail(&parser->lexer, "expected a function, an object, a relocation or a kernel");
   lexer_end_line(&parser->lexer);
}

void
ir_parse_into(struct ir_module *module, struct ir_symbols *symbols, const char *text, size_t length)
{
   static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
   struct parser parser = {
      .lexer = {.context = module->context, .next = text, .end = text + length, .line = 1},
      .module = module,
      .symbols = symbols,
      .first_new_object = module->objects.count,
      .declared_function_count = module->functions.count,
   };
   if (length >= sizeof(byte_order_mark) && memcmp(text, byte_order_mark, sizeof(byte_order_mark)) == 0)
      parser.lexer.next += sizeof(byte_order_mark);

   while (lexer_start_line(&parser.lexer))
      parse_declaration(&parser);
   if (parser.declared_function_count < module->functions.count)
      lexer_fail(&parser.lexer, "there is no function '%s'", array_last(&module->functions)->name);
}

struct ir_module *
ir_parse(struct ir_context *context, const char *text, size_t length)
{
   struct ir_module *module = ir_module_create(context);
   ir_parse_into(module, &(struct ir_symbols){0}, text, length);
   return module;
}
