#include "compiler/ir/lexer.h"

#include "compiler/ir/syntax.h"

#include <stdio.h>

void
lexer_fail(const struct lexer *lexer, const char *format, ...)
{
   char message[200];
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(message, sizeof(message), format, arguments);
   va_end(arguments);
   ir_fail(lexer->context, COMPILER_INVALID, "line %u: %s", lexer->line, message);
}

char
lexer_peek(struct lexer *lexer)
{
   while (lexer->next < lexer->end && (*lexer->next == ' ' || *lexer->next == '\t' || *lexer->next == '\r'))
      lexer->next++;
   return lexer->next == lexer->end || *lexer->next == ';' ? '\n' : *lexer->next;
}

bool
lexer_accept(struct lexer *lexer, char c)
{
   bool found = lexer_peek(lexer) == c;
   lexer->next += found;
   return found;
}

void
lexer_expect(struct lexer *lexer, char c)
{
   if (!lexer_accept(lexer, c))
      lexer_fail(lexer, "expected '%c'", c);
}

bool
lexer_start_line(struct lexer *lexer)
{
   while (lexer_peek(lexer) == '\n') {
      const char *newline = memchr(lexer->next, '\n', lexer->end - lexer->next);
      if (!newline)
         return false;
      lexer->next = newline + 1;
      lexer->line++;
   }
   return true;
}

void
lexer_end_line(struct lexer *lexer)
{
   if (lexer_peek(lexer) != '\n')
      lexer_fail(lexer, "unexpected '%c'", *lexer->next);
}

struct token
lexer_word(struct lexer *lexer)
{
   lexer_peek(lexer);
   const char *start = lexer->next, *next = start;
   while (next < lexer->end && (ir_is_word_character(*next) || *next == '-' || *next == '+'))
      next++;
   lexer->next = next;
   return (struct token){start, next - start};
}

bool
lexer_accept_word(struct lexer *lexer, const char *word)
{
   struct token token = lexer_word(lexer);
   bool found = token_is(token, word);
   if (!found)
      lexer->next = token.start;
   return found;
}

/* 16 for anything else. */
static unsigned
digit_value(char c)
{
   if (c >= '0' && c <= '9')
      return c - '0';
   c |= 'a' - 'A';
   return c >= 'a' && c <= 'f' ? c - 'a' + 10 : 16;
}

uint64_t
lexer_integer(const struct lexer *lexer, struct token token, unsigned bits)
{
   const char *next = token.start, *end = next + token.length;
   bool negative = next < end && *next == '-';
   next += negative;
   unsigned base = end - next > 2 && next[0] == '0' && next[1] == 'x' ? 16 : 10;
   next += base == 16 ? 2 : 0;

   uint64_t number = 0;
   bool good = next < end;
   for (; good && next < end; next++) {
      unsigned digit = digit_value(*next);
      good = digit < base && !__builtin_mul_overflow(number, base, &number) &&
             !__builtin_add_overflow(number, digit, &number);
   }
   if (!good || number > (negative ? low_bits(bits) / 2 + 1 : low_bits(bits)))
      lexer_fail(lexer, "expected a number of %u bits, not '%.*s'", bits, TOKEN_TEXT(token));
   return (negative ? -number : number) & low_bits(bits);
}

uint32_t
lexer_count(struct lexer *lexer)
{
   return lexer_integer(lexer, lexer_word(lexer), 32);
}

static uint8_t
hexadecimal_byte(const struct lexer *lexer, const char *digits)
{
   if (lexer->end - digits < 2 || digit_value(digits[0]) > 15 || digit_value(digits[1]) > 15)
      lexer_fail(lexer, "expected two hexadecimal digits");
   return digit_value(digits[0]) * 16 + digit_value(digits[1]);
}

const uint8_t *
lexer_bytes(struct lexer *lexer, uint32_t size)
{
   struct token token = lexer_word(lexer);
   if (token.length != (uint64_t)size * 2)
      lexer_fail(lexer, "expected %u bytes of data", size);

   uint8_t *bytes = arena_new_array(&lexer->context->arena, uint8_t, size);
   for (size_t i = 0; i < size; i++)
      bytes[i] = hexadecimal_byte(lexer, token.start + 2 * i);
   return bytes;
}

static struct token
quoted_name(struct lexer *lexer)
{
   const char *quote = memchr(lexer->next, '"', lexer->end - lexer->next);
   if (!quote)
      lexer_fail(lexer, "the name has no closing quote");

   char *name = arena_new_array(&lexer->context->scratch, char, quote - lexer->next + 1);
   size_t length = 0;
   for (const char *next = lexer->next; next < quote; next += *next == '\\' ? 3 : 1)
      name[length++] = *next == '\\' ? (char)hexadecimal_byte(lexer, next + 1) : *next;
   lexer->next = quote + 1;
   return (struct token){name, length};
}

struct symbol
lexer_symbol(struct lexer *lexer)
{
   lexer_expect(lexer, '@');
   struct token name = lexer_accept(lexer, '"') ? quoted_name(lexer) : lexer_word(lexer);
   if (!lexer_accept(lexer, '#'))
      return (struct symbol){name, name};

   uint32_t ordinal = lexer_count(lexer);
   size_t length = name.length + 1 + sizeof(ordinal);
   char *key = arena_new_array(&lexer->context->scratch, char, length);
   memcpy(key, name.start, name.length);
   memcpy(key + name.length + 1, &ordinal, sizeof(ordinal));
   return (struct symbol){name, {key, length}};
}

int
token_find(struct token token, const char *const *words, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (token_is(token, words[i]))
         return (int)i;
   }
   return -1;
}
