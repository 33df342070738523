/* All that decides a random kernel.
 *
 * A kernel is made of pieces: statements and control-flow constructs, each with a seed of its own. Any piece
 * can be left out without changing the others, which is how a failing kernel is reduced.
 */
#pragma once

#include "tests/support/random.h"
#include "util/arena.h"

enum recipe_kind {
   RECIPE_GRAPH,   /* Wild control flow around a little arithmetic. */
   RECIPE_PROGRAM, /* Arithmetic, memory, calls and barriers in smaller graphs. */
};

struct recipe {
   enum recipe_kind kind;
   uint64_t seed;
   struct arena *arena;
   ARRAY(uint64_t) omitted;
   ARRAY(uint64_t) pieces; /* Those that the last kernel was made of, outer ones first. */
};

/* Draws the next piece's generator from its parent's. Returns false if the piece is left out. */
static inline bool
recipe_next_piece(struct recipe *recipe, struct random *parent, struct random *piece)
{
   piece->state = random_bits(parent);
   array_for_each (seed, &recipe->omitted) {
      if (seed == piece->state)
         return false;
   }
   array_push(recipe->arena, &recipe->pieces, piece->state);
   return true;
}

static inline bool
one_in(struct random *random, uint32_t count)
{
   return random_below(random, count) == 0;
}

#define random_item(random, array) ((array)[random_below(random, ARRAY_LENGTH(array))])
