/* Finds the notation among a file's comments and splits it at spaces and commas. */
#include "tests/kernels/runner/words.h"

#include "tests/support/failure.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " ,\t\r"

/* Returns what follows the closing quote. */
static const char *
split_string(struct words *words, const char *cursor, uint32_t line)
{
   char *text = arena_new_array(words->arena, char, strcspn(cursor, "\n") + 1);
   array_push(words->arena, &words->all, (struct word){text, line, .quoted = true});
   for (; *cursor != '"'; cursor++) {
      const bool escaped = *cursor == '\\';
      cursor += escaped;
      if (!*cursor || *cursor == '\n')
         fail_with("%s:%u: the string does not end", words->path, line);
      *text++ = escaped && *cursor == 'n' ? '\n' : escaped && *cursor == 't' ? '\t' : *cursor;
   }
   return cursor + 1;
}

static void
split_line(struct words *words, const char *cursor, uint32_t line)
{
   while (cursor += strspn(cursor, SEPARATORS), *cursor && *cursor != '\n') {
      if (*cursor == '"') {
         cursor = split_string(words, cursor + 1, line);
         continue;
      }
      const int length = *cursor == '(' ? 1 : 1 + (int)strcspn(cursor + 1, SEPARATORS "()\n");
      array_push(words->arena, &words->all,
                 (struct word){arena_format(words->arena, "%.*s", length, cursor), line});
      cursor += length;
   }
}

struct words
words_split(struct arena *arena, const char *path, const char *contents)
{
   static const char *const markers[] = {"//!", ";!", "\xef\xbb\xbf//!", "\xef\xbb\xbf;!"};
   struct words words = {arena, path};
   uint32_t line = 0;
   for (const char *cursor = contents; *cursor; cursor += *cursor == '\n') {
      line++;
      cursor += strspn(cursor, " \t");
      for (size_t i = 0; i < ARRAY_LENGTH(markers); i++) {
         if (!strncmp(cursor, markers[i], strlen(markers[i])))
            split_line(&words, cursor + strlen(markers[i]), line);
      }
      cursor += strcspn(cursor, "\n");
   }
   array_push(arena, &words.all, (struct word){"", line});
   return words;
}

const struct word *
words_peek(const struct words *words)
{
   return &words->all.items[words->next];
}

bool
words_at_end(const struct words *words)
{
   return words->next + 1 == words->all.count;
}

bool
words_at_number(const struct words *words)
{
   return !words_peek(words)->quoted && isdigit((unsigned char)words_peek(words)->text[0]);
}

bool
words_accept(struct words *words, const char *keyword)
{
   const bool matches = !words_peek(words)->quoted && !strcmp(words_peek(words)->text, keyword);
   words->next += matches;
   return matches;
}

const char *
words_take(struct words *words)
{
   if (words_at_end(words))
      words_expected(words, "another word");
   return words->all.items[words->next++].text;
}

size_t
words_take_number(struct words *words)
{
   char *end;
   const size_t number = strtoull(words_peek(words)->text, &end, 10);
   if (!words_at_number(words) || *end)
      words_expected(words, "a whole number");
   words->next++;
   return number;
}

void
words_expected(const struct words *words, const char *what)
{
   const struct word *word = words_peek(words);
   fail_with("%s:%u: expected %s, not \"%s\"", words->path, word->line, what, word->text);
}
