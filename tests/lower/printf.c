/* Decoding of printf buffers, also of those that a faulty kernel has scribbled on. */
#include "compiler/printf.h"

#include "tests/support/random.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* After what it needs. */
#include <cmocka.h>

#define ADDRESS 0x5000
#define SCALAR(size) ((size) | 1 << COMPILER_PRINTF_LANES_SHIFT)
#define VECTOR(size, lanes) ((size) | (lanes) << COMPILER_PRINTF_LANES_SHIFT)
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__})

static void
assert_prints(const char *expected, const char *format, const uint32_t *values, size_t size)
{
   uint32_t buffer[32] = {16 + size, 16 + size, SCALAR(8), ADDRESS};
   memcpy(buffer + 5, values, size);

   struct text output = {0};
   compiler_printf_decode(buffer, &(struct compiler_data_segment){format, strlen(format) + 1}, ADDRESS,
                          &output);
   assert_string_equal(text_string(&output), expected);
   text_finish(&output);
}

static void
conversions(void **state)
{
   assert_prints("[-7   ] 0x1f 100%", "[%-5d] %#x 100%%", WORDS(SCALAR(4), -7, SCALAR(4), 31));
   assert_prints("-1 255", "%hhd %hhu", WORDS(SCALAR(4), 255, SCALAR(4), -1));
   assert_prints("-1,2", "%v2hd", WORDS(VECTOR(2, 2), 0xffff, 2));
   assert_prints("4294967297", "%lu", WORDS(SCALAR(8), 1, 1));
   assert_prints("1.50,-2.00", "%.2v2hlf",
                 WORDS(VECTOR(4 | COMPILER_PRINTF_FLOAT, 2), 0x3fc00000, 0xc0000000));
   assert_prints("  x|42  ", "%3c|%*d", WORDS(SCALAR(4), 'x', SCALAR(4), -4, SCALAR(4), 42));
   assert_prints("tai tail", "%.3s tail", WORDS(SCALAR(8), ADDRESS + 5, 0));
}

static void
faulty_formats_stay_text(void **state)
{
   assert_prints("%n 1 %d %", "%n %d %d %", WORDS(SCALAR(4), 1));
   assert_prints("(null)", "%s", WORDS(SCALAR(8), 12345, 0));
}

static void
scribbled_records_keep_the_ones_before(void **state)
{
   static const char format[] = "ok%s%*.*v4hlf%c";
   const uint32_t plausible[] = {
      0, 4, 24, 64, ADDRESS, SCALAR(8), VECTOR(4, 16), SCALAR(2 | COMPILER_PRINTF_FLOAT), UINT32_MAX};
   struct random random = {1};

   for (unsigned round = 0; round < 2000; round++) {
      uint32_t buffer[64] = {sizeof(buffer) - 4, 16, SCALAR(8), ADDRESS};
      for (unsigned i = 5; i < ARRAY_LENGTH(buffer); i++)
         buffer[i] = plausible[random_below(&random, ARRAY_LENGTH(plausible))];

      struct text output = {0};
      compiler_printf_decode(buffer, &(struct compiler_data_segment){format, sizeof(format)}, ADDRESS,
                             &output);
      assert_memory_equal(output.data, format, sizeof(format) - 1);
      text_finish(&output);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(conversions),
      cmocka_unit_test(faulty_formats_stay_text),
      cmocka_unit_test(scribbled_records_keep_the_ones_before),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
