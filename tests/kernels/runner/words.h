/* A test's notation as one stream of words, taken from the lines that start with "//!" or ";!". */
#pragma once

#include "util/arena.h"

struct word {
   const char *text; /* Without quotes or escapes. */
   uint32_t line;
   bool quoted;
};

struct words {
   struct arena *arena;
   const char *path;
   ARRAY(struct word) all; /* Ends with an empty word, which is never taken. */
   uint32_t next;
};

struct words words_split(struct arena *arena, const char *path, const char *contents);

const struct word *words_peek(const struct words *words);
bool words_at_end(const struct words *words);
bool words_at_number(const struct words *words);

/* Takes the next word if it is `keyword`. */
bool words_accept(struct words *words, const char *keyword);

/* These take the next word, and fail if there is none of their kind. */
const char *words_take(struct words *words);
size_t words_take_number(struct words *words);

/* Fails, saying where `what` should have been. */
_Noreturn void words_expected(const struct words *words, const char *what);
