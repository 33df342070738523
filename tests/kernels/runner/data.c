/* Parses, stores and compares the notation's values. Host and device are both little-endian. */
#include "tests/kernels/runner/data.h"

#include <CL/cl_half.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MISMATCHES_SHOWN 8

enum scalar_kind {
   SCALAR_UNSIGNED,
   SCALAR_SIGNED,
   SCALAR_FLOAT,
};

static const struct scalar_type {
   const char *name;
   unsigned size;
   enum scalar_kind kind;
} types[] = {
   {"uchar", 1, SCALAR_UNSIGNED}, {"char", 1, SCALAR_SIGNED},   {"ushort", 2, SCALAR_UNSIGNED},
   {"short", 2, SCALAR_SIGNED},   {"uint", 4, SCALAR_UNSIGNED}, {"int", 4, SCALAR_SIGNED},
   {"ulong", 8, SCALAR_UNSIGNED}, {"long", 8, SCALAR_SIGNED},   {"half", 2, SCALAR_FLOAT},
   {"float", 4, SCALAR_FLOAT},    {"double", 8, SCALAR_FLOAT},
};

union number {
   uint64_t bits;
   float single;
   double real;
};

struct parser {
   struct words *words;
   struct data data;
   struct element style; /* The type and tolerance of the numbers to come. */
};

static uint64_t
float_bits(double value, unsigned size)
{
   union number number = {0};
   if (size == sizeof(cl_half))
      number.bits = cl_half_from_double(value, CL_HALF_RTE);
   else if (size == sizeof(float))
      number.single = (float)value;
   else
      number.real = value;
   return number.bits;
}

static double
float_value(uint64_t bits, unsigned size)
{
   const union number number = {bits};
   if (size == sizeof(cl_half))
      return cl_half_to_float((cl_half)bits);
   return size == sizeof(float) ? number.single : number.real;
}

static void
add(struct parser *parser, struct element element)
{
   element.bits &= low_bits(8 * element.type->size);
   array_push(parser->words->arena, &parser->data.elements, element);
   parser->data.size += element.type->size;
}

/* Reads a number of the current type from the start of `text`, and returns its length. */
static size_t
read_number(const struct parser *parser, const char *text, union number *number)
{
   const char *dots = strstr(text, "..");
   const int length = (int)(dots ? (size_t)(dots - text) : strlen(text));
   char *alone = arena_format(parser->words->arena, "%.*s", length, text), *end;
   if (parser->style.type->kind == SCALAR_FLOAT) {
      number->real = strtod(alone, &end);
      return end - alone;
   }

   const unsigned bits = 8 * parser->style.type->size;
   number->bits = strtoull(alone, &end, strchr(alone, 'x') ? 16 : 10);
   if (number->bits > low_bits(bits) && sign_extend(number->bits, bits) != (int64_t)number->bits)
      words_expected(parser->words, "a number that fits its type");
   return end - alone;
}

/* Adds FIRST, FIRST..LAST or FIRST..LAST:STEP, and returns what follows it. */
static const char *
add_range(struct parser *parser, const char *text)
{
   const bool is_float = parser->style.type->kind == SCALAR_FLOAT;
   union number first, last, step = is_float ? (union number){.real = 1} : (union number){.bits = 1};
   double steps = 0;
   text += read_number(parser, text, &first);
   if (!strncmp(text, "..", 2)) {
      text += 2 + read_number(parser, text + 2, &last);
      if (*text == ':')
         text += 1 + read_number(parser, text + 1, &step);
      steps = is_float ? (last.real - first.real) / step.real
                       : (double)(int64_t)(last.bits - first.bits) / (double)(int64_t)step.bits;
   }
   if (steps < 0 || !isfinite(steps) || steps != floor(steps))
      words_expected(parser->words, "a range whose steps reach its end");

   for (uint64_t i = 0; i <= (uint64_t)steps; i++) {
      struct element element = parser->style;
      element.bits = is_float
                        ? float_bits(i ? first.real + (double)i * step.real : first.real, element.type->size)
                        : first.bits + i * step.bits;
      add(parser, element);
   }
   return text;
}

/* Ends a word whose elements start at `first`; `rest` is empty or *COUNT. */
static void
finish_word(struct parser *parser, uint32_t first, const char *rest)
{
   char *end = (char *)rest;
   const unsigned long times = *rest == '*' ? strtoul(rest + 1, &end, 10) : 1;
   if (*end || !times)
      words_expected(parser->words, "a number, a range or a repeat");

   const uint32_t count = parser->data.elements.count - first;
   for (unsigned long i = 0; i < (times - 1) * count; i++)
      add(parser, parser->data.elements.items[first + i]);
   words_take(parser->words);
}

static bool
parse_style(struct parser *parser)
{
   for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
      if (words_accept(parser->words, types[i].name)) {
         parser->style.type = &types[i];
         return true;
      }
   }
   if (words_accept(parser->words, "ulps"))
      parser->style.ulps = words_take_number(parser->words);
   else if (words_accept(parser->words, "within"))
      parser->style.distance = strtod(words_take(parser->words), NULL);
   else
      return false;
   return true;
}

static bool
parse_item(struct parser *parser)
{
   const struct word *word = words_peek(parser->words);
   const uint32_t first = parser->data.elements.count;
   char *number_end;
   strtod(word->text, &number_end);

   if (word->quoted) {
      for (const char *letter = word->text; *letter; letter++)
         add(parser, (struct element){&types[0], (uint8_t)*letter});
      finish_word(parser, first, "");
   } else if (words_accept(parser->words, "(")) {
      while (parse_item(parser))
         continue;
      if (words_peek(parser->words)->text[0] != ')')
         words_expected(parser->words, "a closing bracket");
      finish_word(parser, first, words_peek(parser->words)->text + 1);
   } else if (word->text[0] != '?' && number_end == word->text) {
      return parse_style(parser);
   } else if (!parser->style.type) {
      words_expected(parser->words, "a type");
   } else if (word->text[0] == '?') {
      add(parser, (struct element){parser->style.type, UINT64_MAX / 0xff * POISON, .any = true});
      finish_word(parser, first, word->text + 1);
   } else {
      finish_word(parser, first, add_range(parser, word->text));
   }
   return true;
}

struct data
data_parse(struct words *words, const struct data *previous)
{
   struct parser parser = {words, .style.type = previous ? previous->elements.items[0].type : NULL};
   while (parse_item(&parser))
      continue;
   if (!parser.data.size)
      words_expected(words, "data");
   return parser.data;
}

void
data_store(const struct data *data, uint8_t *bytes)
{
   array_for_each (element, &data->elements)
      bytes = mempcpy(bytes, &element.bits, element.type->size);
}

/* Numbers the floats of a width in order, with both zeros in one place. */
static uint64_t
float_rank(uint64_t bits, unsigned size)
{
   const uint64_t sign = UINT64_C(1) << (8 * size - 1);
   return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

static bool
matches(const struct element *element, uint64_t bits)
{
   if (element->any || bits == element->bits)
      return true;
   if (element->type->kind != SCALAR_FLOAT)
      return false;

   const unsigned size = element->type->size;
   const double expected = float_value(element->bits, size), actual = float_value(bits, size);
   if (!isfinite(expected) || !isfinite(actual))
      return isnan(expected) && isnan(actual);

   const uint64_t left = float_rank(element->bits, size), right = float_rank(bits, size);
   return (element->ulps && MAX(left, right) - MIN(left, right) <= element->ulps) ||
          fabs(expected - actual) < element->distance;
}

static void
print_value(const char *label, const struct scalar_type *type, uint64_t bits)
{
   if (type->kind == SCALAR_FLOAT)
      printf("%s %.*g", label, type->size == sizeof(double) ? 17 : 9, float_value(bits, type->size));
   else if (type->kind == SCALAR_SIGNED)
      printf("%s %" PRId64, label, sign_extend(bits, 8 * type->size));
   else
      printf("%s %" PRIu64, label, bits);
   printf(" (0x%" PRIx64 ")", bits);
}

uint32_t
data_compare(const struct data *data, const uint8_t *bytes)
{
   uint32_t mismatches = 0;
   array_for_each (element, &data->elements) {
      uint64_t bits = 0;
      memcpy(&bits, bytes, element.type->size);
      bytes += element.type->size;
      if (matches(&element, bits) || mismatches++ >= MISMATCHES_SHOWN)
         continue;
      printf("   element %u: %s", element_index, element.type->name);
      print_value("", element.type, bits);
      print_value(", expected", element.type, element.bits);
      printf("\n");
   }
   return mismatches;
}
