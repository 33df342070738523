/* Formats the records of a printf buffer. The kernel wrote them, so nothing in them is trusted, and the C
 * library only ever sees conversions that are rebuilt here.
 */
#include "compiler/printf.h"

#include "compiler/ir/evaluate.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For a field's width and precision. */
#define LONGEST_FIELD 4096

struct decoder {
   const uint32_t *next, *end; /* The rest of the record. */
   const struct compiler_data_segment *data;
   uint64_t data_address;
   struct text *output;
};

struct value {
   unsigned size, count;
   bool is_float;
   uint64_t lanes[IR_MAX_LANES];
};

struct conversion {
   char flags[8];
   int width, precision; /* The precision is negative if there is none. */
   unsigned size;        /* Of an integer, in bytes. */
   char letter;
};

static bool
read_value(struct decoder *decoder, struct value *value)
{
   if (decoder->next == decoder->end)
      return false;

   uint32_t descriptor = *decoder->next++;
   *value = (struct value){
      .size = descriptor & (COMPILER_PRINTF_FLOAT - 1),
      .count = descriptor >> COMPILER_PRINTF_LANES_SHIFT,
      .is_float = descriptor & COMPILER_PRINTF_FLOAT,
   };
   unsigned words = divide_up(value->size, 4);
   if (!is_power_of_two(value->size) || value->size > 8 || (value->is_float && value->size == 1) ||
       value->count > IR_MAX_LANES || value->count * words > decoder->end - decoder->next)
      return false;

   for (unsigned i = 0; i < value->count; i++, decoder->next += words)
      memcpy(&value->lanes[i], decoder->next, value->size);
   return true;
}

/* Null unless the address is that of a string in the data segment. */
static const char *
find_string(const struct decoder *decoder, uint64_t address)
{
   uint64_t offset = address - decoder->data_address;
   if (offset >= decoder->data->size)
      return NULL;
   const char *string = (const char *)decoder->data->bytes + offset;
   return memchr(string, '\0', decoder->data->size - offset) ? string : NULL;
}

/* A width or a precision: digits, or a star that takes the next value. */
static int
parse_field(struct decoder *decoder, const char **format)
{
   long number = 0;
   struct value value;
   if (**format == '*') {
      ++*format;
      number = read_value(decoder, &value) ? (int32_t)value.lanes[0] : 0;
   }
   for (; **format >= '0' && **format <= '9'; ++*format)
      number = MIN(number * 10 + (**format - '0'), LONGEST_FIELD);
   return MAX(MIN(number, LONGEST_FIELD), -LONGEST_FIELD);
}

/* Reads what follows a percent sign. The number of lanes is taken from the value, not from the format. */
static struct conversion
parse_conversion(struct decoder *decoder, const char **format)
{
   static const struct {
      const char *name;
      unsigned size;
   } lengths[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"z", 8}, {"", 4}};
   struct conversion conversion = {.precision = -1};

   for (unsigned count = 0; **format && strchr("-+ #0", **format); ++*format) {
      if (!strchr(conversion.flags, **format))
         conversion.flags[count++] = **format;
   }
   conversion.width = parse_field(decoder, format);
   if (**format == '.') {
      ++*format;
      conversion.precision = parse_field(decoder, format);
   }
   if (**format == 'v')
      *format += 1 + strspn(*format + 1, "0123456789");

   unsigned i = 0;
   while (strncmp(*format, lengths[i].name, strlen(lengths[i].name)) != 0)
      i++;
   *format += strlen(lengths[i].name);
   conversion.size = lengths[i].size;
   conversion.letter = **format;
   *format += conversion.letter != '\0';
   return conversion;
}

static void
print_lane(struct decoder *decoder, const struct conversion *conversion, const struct value *value,
           uint64_t bits)
{
   struct text *output = decoder->output;
   int width = conversion->width, precision = conversion->precision;
   char letter = conversion->letter, format[24];
   snprintf(format, sizeof(format), "%%%s*.*%s%c", conversion->flags, strchr("diouxX", letter) ? "ll" : "",
            letter);
   unsigned integer_bits = 8 * MIN(conversion->size, value->size);

   if (strchr("di", letter)) {
      text_printf(output, format, width, precision, (long long)sign_extend(bits, integer_bits));
   } else if (strchr("ouxX", letter)) {
      text_printf(output, format, width, precision, (unsigned long long)(bits & low_bits(integer_bits)));
   } else if (strchr("fFeEgGaA", letter)) {
      double number =
         value->is_float ? ir_float_from_bits(ir_float_type(value->size * 8), bits) : (double)bits;
      text_printf(output, format, width, precision, number);
   } else if (letter == 's') {
      const char *string = find_string(decoder, bits);
      text_printf(output, format, width, precision, string ? string : "(null)");
   } else {
      width = strchr(conversion->flags, '-') ? -abs(width) : width;
      if (letter == 'c')
         text_printf(output, "%*c", width, (unsigned char)bits);
      else
         text_printf(output, "%#*llx", width, (unsigned long long)bits);
   }
}

/* A conversion that is unknown, or has no value, is printed as it stands. */
static void
print_record(struct decoder *decoder)
{
   struct value value;
   const char *format = read_value(decoder, &value) ? find_string(decoder, value.lanes[0]) : NULL;

   while (format && *format) {
      const char *start = format;
      if (*format++ != '%') {
         format += strcspn(format, "%");
         text_append(decoder->output, start, format - start);
         continue;
      }

      struct conversion conversion = parse_conversion(decoder, &format);
      if (conversion.letter == '%') {
         text_append(decoder->output, "%", 1);
      } else if (conversion.letter && strchr("diouxXfFeEgGaAcsp", conversion.letter) &&
                 read_value(decoder, &value)) {
         for (unsigned i = 0; i < value.count; i++) {
            text_append(decoder->output, ",", i > 0);
            print_lane(decoder, &conversion, &value, value.lanes[i]);
         }
      } else {
         text_append(decoder->output, start, format - start);
      }
   }
}

void
compiler_printf_decode(const void *buffer, const struct compiler_data_segment *data, uint64_t data_address,
                       struct text *output)
{
   const uint32_t *record = (const uint32_t *)buffer + 1;
   const uint32_t *end = record + MIN(record[-1], COMPILER_PRINTF_BUFFER_SIZE - 4) / 4;

   /* The decimal point is a point whatever the application's locale. */
   locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
   locale_t previous = uselocale(plain);

   for (; record < end && *record >= 4 && *record / 4 <= end - record; record += *record / 4)
      print_record(&(struct decoder){record + 1, record + *record / 4, data, data_address, output});

   uselocale(previous);
   if (plain)
      freelocale(plain);
}
