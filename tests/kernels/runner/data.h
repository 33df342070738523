/* Lists of typed values: what a test gives a kernel, and what it expects back. */
#pragma once

#include "tests/kernels/runner/words.h"

/* Fills memory that a kernel must overwrite, ignore or leave alone. */
#define POISON 0xcd

struct element {
   const struct scalar_type *type;
   uint64_t bits;
   bool any;        /* Poison going in, and unchecked coming out. */
   uint32_t ulps;   /* A float may be this many representable values off... */
   double distance; /* ...or this far. */
};

struct data {
   ARRAY(struct element) elements;
   size_t size; /* Bytes. There is no padding but what the list spells out. */
};

/* Takes words for as long as they are data. Numbers are of the type that `previous` starts with, if it is not
 * null, until the list names one.
 */
struct data data_parse(struct words *words, const struct data *previous);

/* Writes the data's `size` bytes. */
void data_store(const struct data *data, uint8_t *bytes);

/* Prints the first few elements that `bytes` do not match, and returns how many there are in all. */
uint32_t data_compare(const struct data *data, const uint8_t *bytes);
