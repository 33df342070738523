/* What the parser of a module's declarations shares with the parser of a function's body. */
#pragma once

#include "compiler/ir/lexer.h"
#include "compiler/ir/parse.h"

struct parser {
   struct lexer lexer;
   struct ir_module *module;
   struct ir_symbols *symbols;
   uint32_t first_new_object;
   uint32_t declared_function_count;    /* Those after them have only been mentioned. */
   ARRAY(struct token) parameter_names; /* Of the latest signature. */
};

/* IR_VOID if the token is no other type. */
enum ir_type parser_find_type(struct token token);

struct ir_object *parser_object(struct parser *parser);

/* A function may be mentioned before it is declared. */
struct ir_function *parser_function(struct parser *parser);

/* From after the opening brace to after the closing one. */
void parser_body(struct parser *parser, struct ir_function *function);
