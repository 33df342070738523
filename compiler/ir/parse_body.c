/* The blocks and values of a function. Both may be named before they appear. */
#include "compiler/ir/parser.h"
#include "compiler/ir/syntax.h"

/* Stands for a value until that appears and becomes its replacement. */
struct forward_reference {
   struct ir_value value;
   struct token name;
   unsigned line;
};

struct body {
   struct parser *parser;
   struct lexer *lexer;
   struct ir_function *function;
   struct ir_block *block;

   struct map values, blocks;
   uint32_t labelled_count; /* The blocks after them have only been mentioned. */
   ARRAY(struct forward_reference *) forward_references;
   ARRAY(struct ir_value *) operands; /* Of the current line. */
};

static struct ir_block *
find_block(struct body *body, struct token name)
{
   if (!name.length)
      lexer_fail(body->lexer, "expected a label");
   void **place = map_insert(ir_scratch(body->function), &body->blocks, name.start, name.length);
   if (!*place)
      *place = ir_block_create(body->function);
   return *place;
}

/* Keeps the blocks in the order of the text, although a jump creates its target early. */
static void
parse_label(struct body *body, struct token name)
{
   struct ir_block *block = find_block(body, name);
   if (block->index < body->labelled_count)
      lexer_fail(body->lexer, "label '%.*s' appears twice", TOKEN_TEXT(name));

   struct ir_block **blocks = body->function->blocks.items;
   struct ir_block *displaced = blocks[body->labelled_count];
   displaced->index = block->index;
   block->index = body->labelled_count++;
   blocks[displaced->index] = displaced;
   blocks[block->index] = block;

   for (enum ir_unroll_hint hint = IR_UNROLL_WANTED; hint < IR_UNROLL_HINT_COUNT; hint++) {
      if (lexer_accept_word(body->lexer, ir_unroll_hint_names[hint]))
         block->unroll = hint;
   }
   body->block = block;
}

static void
define_value(struct body *body, struct token name, struct ir_value *value)
{
   void **place = map_insert(ir_scratch(body->function), &body->values, name.start, name.length);
   struct ir_value *earlier = *place;
   if (earlier && earlier->opcode != IR_OP_UNDEFINED)
      lexer_fail(body->lexer, "%%%.*s is defined twice", TOKEN_TEXT(name));
   if (earlier)
      earlier->replacement = value;
   *place = value;
}

static struct ir_value *
find_value(struct body *body, struct token name)
{
   struct arena *scratch = ir_scratch(body->function);
   void **place = map_insert(scratch, &body->values, name.start, name.length);
   if (!*place) {
      struct forward_reference *reference = arena_new(scratch, struct forward_reference);
      *reference = (struct forward_reference){{.opcode = IR_OP_UNDEFINED}, name, body->lexer->line};
      array_push(scratch, &body->forward_references, reference);
      *place = &reference->value;
   }
   return *place;
}

static struct ir_value *
parse_constant(struct body *body, enum ir_type implied)
{
   struct token word = lexer_word(body->lexer);
   if (token_is(word, "true") || token_is(word, "false"))
      return ir_constant(body->function, IR_BOOL, word.start[0] == 't');

   enum ir_type type = word.length && word.start[0] > '9' ? parser_find_type(word) : IR_VOID;
   if (type != IR_VOID)
      word = lexer_word(body->lexer);
   else if ((type = implied) == IR_VOID)
      lexer_fail(body->lexer, "expected a value or a type, not '%.*s'", TOKEN_TEXT(word));
   if (token_is(word, "undefined"))
      return ir_undefined(body->function, type);

   uint64_t bits;
   if (!ir_type_is_float(type) || memchr(word.start, 'x', word.length))
      bits = lexer_integer(body->lexer, word, ir_type_bits(type));
   else if (!ir_float_from_text(type, word.start, word.length, &bits))
      lexer_fail(body->lexer, "expected a float, not '%.*s'", TOKEN_TEXT(word));
   return ir_constant(body->function, type, bits);
}

static void
parse_operand(struct body *body, enum ir_opcode opcode, enum ir_type stated)
{
   struct ir_value *operand;
   if (lexer_accept(body->lexer, '%'))
      operand = find_value(body, lexer_word(body->lexer));
   else if (lexer_peek(body->lexer) == '@')
      operand = ir_address(body->function, parser_object(body->parser));
   else
      operand = parse_constant(body, ir_implied_type(opcode, stated, body->operands.count));
   array_push(ir_scratch(body->function), &body->operands, operand);
}

/* The first phi of a block gives the order of its predecessors. */
static void
parse_phi_edge(struct body *body)
{
   struct ir_block *block = body->block, *predecessor = find_block(body, lexer_word(body->lexer));
   uint32_t index = body->operands.count;
   lexer_expect(body->lexer, ':');
   if (!block->first)
      array_push(ir_arena(body->function), &block->predecessors, predecessor);
   else if (index < block->predecessors.count && block->predecessors.items[index] != predecessor)
      lexer_fail(body->lexer, "the phis of a block must list its predecessors in one order");
}

static void
parse_operand_list(struct body *body, enum ir_opcode opcode, enum ir_type stated)
{
   if (lexer_peek(body->lexer) == '\n' || lexer_peek(body->lexer) == ')')
      return;
   do {
      if (opcode == IR_OP_PHI)
         parse_phi_edge(body);
      parse_operand(body, opcode, stated);
   } while (lexer_accept(body->lexer, ','));
}

static void
parse_operands_and_index(struct body *body, struct ir_value *draft, enum ir_type stated)
{
   for (int i = 0; i < ir_opcodes[draft->opcode].operand_count; i++) {
      parse_operand(body, draft->opcode, stated);
      lexer_expect(body->lexer, ',');
   }
   draft->index = lexer_count(body->lexer);
}

static void
parse_operands(struct body *body, struct ir_value *draft, enum ir_type stated)
{
   struct lexer *lexer = body->lexer;
   body->operands.count = 0;

   switch (draft->opcode) {
   case IR_OP_CALL:
      draft->callee = parser_function(body->parser);
      lexer_expect(lexer, '(');
      parse_operand_list(body, draft->opcode, stated);
      lexer_expect(lexer, ')');
      break;
   case IR_OP_JUMP: body->block->successors[0] = find_block(body, lexer_word(lexer)); break;
   case IR_OP_BRANCH:
      parse_operand(body, draft->opcode, stated);
      for (unsigned i = 0; i < 2; i++) {
         lexer_expect(lexer, ',');
         body->block->successors[i] = find_block(body, lexer_word(lexer));
      }
      break;
   default:
      if (ir_has_numeric_index(draft->opcode))
         parse_operands_and_index(body, draft, stated);
      else
         parse_operand_list(body, draft->opcode, stated);
   }

   if (ir_is_scan(draft->opcode) && lexer_accept_word(lexer, "cluster"))
      draft->cluster = lexer_integer(lexer, lexer_word(lexer), 8);
   if (ir_has_alignment(draft->opcode))
      draft->alignment =
         lexer_accept_word(lexer, "align") ? lexer_count(lexer) : MAX(ir_type_size(stated), 1);
}

/* Takes from the word all up to the separator, and the separator. */
static struct token
take_part(struct token *word, char separator)
{
   const char *found = memchr(word->start, separator, word->length);
   struct token part = {word->start, found ? (size_t)(found - word->start) : word->length};
   size_t taken = part.length + (found != NULL);
   *word = (struct token){word->start + taken, word->length - taken};
   return part;
}

static unsigned
take_modifier(struct body *body, struct token *word, const char *const *names, unsigned count)
{
   struct token part = take_part(word, '.');
   int index = token_find(part, names, count);
   if (index < 0)
      lexer_fail(body->lexer, "the opcode cannot be followed by '.%.*s'", TOKEN_TEXT(part));
   return index;
}

static enum ir_opcode
find_opcode(struct body *body, struct token name)
{
   for (enum ir_opcode opcode = 0; opcode < IR_OPCODE_COUNT; opcode++) {
      if (token_is(name, ir_opcodes[opcode].name))
         return opcode;
   }
   lexer_fail(body->lexer, "there is no opcode '%.*s'", TOKEN_TEXT(name));
}

static void
parse_opcode(struct body *body, struct token word, struct ir_value *draft)
{
   draft->opcode = find_opcode(body, take_part(&word, '.'));
   if (draft->opcode == IR_OP_ATOMIC)
      draft->atomic = take_modifier(body, &word, ir_atomic_names, IR_ATOMIC_COUNT);
   else if (draft->opcode == IR_OP_SYSTEM)
      draft->index = take_modifier(body, &word, ir_system_value_names, IR_SYSTEM_VALUE_COUNT);
   else if (draft->opcode == IR_OP_INPUT)
      draft->index = take_modifier(body, &word, ir_input_names, IR_INPUT_COUNT);

   if (ir_is_scan(draft->opcode)) {
      draft->combine = find_opcode(body, take_part(&word, '.'));
      draft->scan = take_modifier(body, &word, ir_scan_names, IR_SCAN_COUNT);
   }
   while (word.length) {
      struct token ahead = word;
      if (ir_has_property(draft, IR_ORDERS) &&
          token_find(take_part(&ahead, '.'), ir_flag_names, IR_FLAG_NAME_COUNT) < 0)
         draft->order |= 1u << take_modifier(body, &word, ir_order_names, IR_ORDER_NAME_COUNT);
      else
         draft->flags |= 1u << take_modifier(body, &word, ir_flag_names, IR_FLAG_NAME_COUNT);
   }
}

/* Sets the type and the lanes of the result, and returns the type that is written. */
static enum ir_type
parse_stated_type(struct body *body, struct ir_value *draft, bool is_named)
{
   bool of_operands = ir_states_operand_type(draft);
   if (draft->opcode == IR_OP_CALL || (!is_named && !of_operands))
      return IR_VOID;

   struct token word = lexer_word(body->lexer), lanes = word;
   enum ir_type stated = parser_find_type(take_part(&lanes, 'x'));
   if (stated == IR_VOID)
      lexer_fail(body->lexer, "expected a type, not '%.*s'", TOKEN_TEXT(word));
   if (lanes.length)
      draft->lanes = lexer_integer(body->lexer, lanes, 8);

   draft->type = !of_operands ? stated : ir_has_property(draft, IR_WRITES) ? IR_VOID : IR_BOOL;
   return stated;
}

static struct ir_value *
parse_value(struct body *body, struct token opcode, bool is_named)
{
   if (!body->block)
      lexer_fail(body->lexer, "a function starts with a label");

   struct ir_value draft = {.lanes = 1};
   parse_opcode(body, opcode, &draft);
   parse_operands(body, &draft, parse_stated_type(body, &draft, is_named));

   struct ir_value *value = ir_value_create(body->function, draft.opcode, draft.type, body->operands.count);
   value->lanes = draft.lanes;
   value->flags = draft.flags;
   value->bits = draft.bits;
   array_for_each (operand, &body->operands)
      value->operands[operand_index] = operand;
   ir_insert(body->block, NULL, value);
   return value;
}

static void
parse_line(struct body *body)
{
   struct lexer *lexer = body->lexer;
   bool is_named = lexer_accept(lexer, '%');
   struct token word = lexer_word(lexer);
   if (is_named) {
      lexer_expect(lexer, '=');
      define_value(body, word, parse_value(body, lexer_word(lexer), true));
   } else if (lexer_accept(lexer, ':')) {
      parse_label(body, word);
   } else {
      parse_value(body, word, false);
   }
   lexer_end_line(lexer);
}

static void
resolve_forward_references(struct body *body)
{
   if (body->labelled_count < body->function->blocks.count)
      lexer_fail(body->lexer, "function '%s' uses a label that it does not have", body->function->name);
   array_for_each (reference, &body->forward_references) {
      if (!reference->value.replacement) {
         body->lexer->line = reference->line;
         lexer_fail(body->lexer, "there is no value %%%.*s", TOKEN_TEXT(reference->name));
      }
   }

   ir_for_each_block (block, body->function) {
      ir_for_each_value (value, block) {
         for (uint32_t i = 0; i < value->operand_count; i++)
            value->operands[i] = ir_operand(value, i);
      }
   }
}

static void
add_edges(struct ir_function *function)
{
   ir_for_each_block (block, function) {
      ir_for_each_successor (successor, block) {
         if (!successor->first || successor->first->opcode != IR_OP_PHI)
            array_push(ir_arena(function), &successor->predecessors, block);
      }
   }
}

void
parser_body(struct parser *parser, struct ir_function *function)
{
   struct body body = {.parser = parser, .lexer = &parser->lexer, .function = function};
   array_for_each (name, &parser->parameter_names)
      define_value(&body, name, function->parameters.items[name_index]);

   while (lexer_start_line(body.lexer) && lexer_peek(body.lexer) != '}')
      parse_line(&body);
   lexer_expect(body.lexer, '}');

   resolve_forward_references(&body);
   add_edges(function);
}
