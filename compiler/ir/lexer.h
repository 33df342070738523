/* Cuts IR text into tokens for the parser, one line at a time. Each function first skips blanks. */
#pragma once

#include "compiler/ir/ir.h"

#include <string.h>

struct token {
   const char *start;
   size_t length;
};

/* The arguments for "%.*s". */
#define TOKEN_TEXT(token) (int)(token).length, (token).start

struct lexer {
   struct ir_context *context;
   const char *next, *end;
   unsigned line;
};

_Noreturn void lexer_fail(const struct lexer *lexer, const char *format, ...) PRINTF_LIKE(2);

/* The next character, which is a newline at a comment and at the end of the text. */
char lexer_peek(struct lexer *lexer);
bool lexer_accept(struct lexer *lexer, char c);
void lexer_expect(struct lexer *lexer, char c);

/* Skips empty lines and comments, and returns whether anything follows. */
bool lexer_start_line(struct lexer *lexer);
void lexer_end_line(struct lexer *lexer);

/* A word or a number. It is empty if something else comes next. */
struct token lexer_word(struct lexer *lexer);
bool lexer_accept_word(struct lexer *lexer, const char *word);

/* Decimal or hexadecimal, signed or not, fitting in `bits` bits. */
uint64_t lexer_integer(const struct lexer *lexer, struct token token, unsigned bits);
uint32_t lexer_count(struct lexer *lexer);
const uint8_t *lexer_bytes(struct lexer *lexer, uint32_t size);

/* What follows an "@". The key tells apart the things that share a name: it is the name, or for "#2" the
 * name, a zero byte and the number. Both last for this stage. */
struct symbol {
   struct token name, key;
};

struct symbol lexer_symbol(struct lexer *lexer);

static inline bool
token_is(struct token token, const char *word)
{
   return token.length && token.start[0] == word[0] && strncmp(word, token.start, token.length) == 0 &&
          !word[token.length];
}

/* The index of the token among the words, or -1. */
int token_find(struct token token, const char *const *words, unsigned count);
