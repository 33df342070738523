/* Spans never overlap, and all that is given back merges again. */
#include "runtime/suballocator.h"

#include "tests/runtime/unit.h"
#include "tests/support/random.h"

#define UNITS 4096

static struct suballocator allocator;

static int
add_block(void **state)
{
   suballocator_init(&allocator);
   suballocator_give_back(&allocator, suballocator_adopt(&allocator, UNITS));
   return 0;
}

static int
expect_whole_block(void **state)
{
   struct span *span = suballocator_take(&allocator, UNITS);
   assert_non_null(span);
   assert_true(span_is_whole_block(span));
   suballocator_disown(&allocator, suballocator_give_back(&allocator, span));
   assert_null(suballocator_take(&allocator, 1));
   return 0;
}

static void
fills_a_block_exactly(void **state)
{
   assert_null(suballocator_take(&allocator, UNITS + 1));
   struct span *spans[4];
   for (int i = 0; i < 4; i++) {
      spans[i] = suballocator_take(&allocator, UNITS / 4);
      assert_int_equal(spans[i]->offset, i * UNITS / 4);
   }
   assert_null(suballocator_take(&allocator, 1));

   suballocator_give_back(&allocator, spans[0]);
   suballocator_give_back(&allocator, spans[2]);
   assert_null(suballocator_take(&allocator, UNITS / 2));
   assert_int_equal(suballocator_give_back(&allocator, spans[1])->size, 3 * UNITS / 4);
   suballocator_give_back(&allocator, spans[3]);
}

static void
mark(bool *taken, const struct span *span, bool value)
{
   assert_true(span->offset + span->size <= UNITS);
   for (uint64_t i = span->offset; i < span->offset + span->size; i++) {
      assert_true(taken[i] != value);
      taken[i] = value;
   }
}

static void
random_use(void **state)
{
   static bool taken[UNITS];
   struct span *spans[128] = {0};
   struct random random = {2};
   int successes = 0;
   for (int i = 0; i < 20000; i++) {
      struct span **span = &spans[random_below(&random, ARRAY_LENGTH(spans))];
      uint64_t size = 1 + random_below(&random, 100);
      if (*span) {
         mark(taken, *span, false);
         suballocator_give_back(&allocator, *span);
         *span = NULL;
      } else if ((*span = suballocator_take(&allocator, size))) {
         assert_int_equal((*span)->size, size);
         mark(taken, *span, true);
         successes++;
      }
   }
   assert_true(successes > 9000);
   for (size_t i = 0; i < ARRAY_LENGTH(spans); i++) {
      if (spans[i])
         suballocator_give_back(&allocator, spans[i]);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(fills_a_block_exactly, add_block, expect_whole_block),
      cmocka_unit_test_setup_teardown(random_use, add_block, expect_whole_block),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
