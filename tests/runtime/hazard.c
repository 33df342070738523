/* Barrier placement, apart from any device. */
#include "runtime/hazard.h"

#include "tests/runtime/unit.h"
#include "tests/support/random.h"

#include <string.h>

enum {
   READ = COMPILER_ACCESS_READ,
   WRITE = COMPILER_ACCESS_WRITE
};

static void
pairs_of_commands(void **state)
{
   const struct {
      const char *name;
      struct hazard_access first, second;
      bool barrier;
   } cases[] = {
      {"read after read", {0, 64, READ}, {0, 64, READ}, false},
      {"read after write", {0, 64, WRITE}, {0, 64, READ}, true},
      {"write after read", {0, 64, READ}, {0, 64, WRITE}, true},
      {"write after write", {0, 64, WRITE}, {0, 64, WRITE}, true},
      {"read after update", {0, 64, READ | WRITE}, {0, 64, READ}, true},
      {"one shared byte above", {0, 64, WRITE}, {63, 128, READ}, true},
      {"one shared byte below", {64, 128, READ}, {0, 65, WRITE}, true},
      {"inside", {0, 128, WRITE}, {32, 33, WRITE}, true},
      {"around", {32, 33, WRITE}, {0, 128, READ}, true},
      {"adjacent above", {0, 64, WRITE}, {64, 128, WRITE}, false},
      {"adjacent below", {64, 128, WRITE}, {0, 64, WRITE}, false},
      {"unused argument", {0, 64, WRITE}, {0, 64, 0}, false},
      {"after an unused argument", {0, 64, 0}, {0, 64, WRITE}, false},
      {"empty range", {0, 64, WRITE}, {32, 32, WRITE}, false},
      {"unknown read after write", {0, 64, WRITE}, hazard_anywhere(READ), true},
      {"unknown write after read", {0, 64, READ}, hazard_anywhere(WRITE), true},
      {"read after unknown write", hazard_anywhere(WRITE), {0, 64, READ}, true},
      {"write after unknown read", hazard_anywhere(READ), {0, 64, WRITE}, true},
      {"read after unknown read", hazard_anywhere(READ), {0, 64, READ}, false},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
      struct hazard_tracker tracker = {0};
      assert_false(hazard_admit(&tracker, &cases[i].first, 1));
      if (hazard_admit(&tracker, &cases[i].second, 1) != cases[i].barrier)
         fail_msg("%s", cases[i].name);
   }
}

static void
a_command_does_not_conflict_with_itself(void **state)
{
   struct hazard_tracker tracker = {0};
   assert_false(hazard_admit(&tracker, (struct hazard_access[]){{0, 64, WRITE}, {0, 64, READ}}, 2));
}

static void
a_barrier_covers_all_that_came_before(void **state)
{
   struct hazard_tracker tracker = {0};
   assert_false(hazard_admit(&tracker, (struct hazard_access[]){{0, 64, WRITE}, {128, 192, WRITE}}, 2));
   assert_true(hazard_admit(&tracker, &(struct hazard_access){0, 64, READ}, 1));
   assert_false(hazard_admit(&tracker, &(struct hazard_access){128, 192, READ}, 1));
   assert_true(hazard_admit(&tracker, &(struct hazard_access){0, 64, WRITE}, 1));
}

static void
settling_covers_the_host_and_the_next_batch(void **state)
{
   for (uint32_t access = READ; access <= WRITE; access++) {
      struct hazard_tracker tracker = {0};
      assert_false(hazard_settle(&tracker));
      hazard_admit(&tracker, &(struct hazard_access){0, 64, access}, 1);
      assert_true(hazard_settle(&tracker));
      assert_false(hazard_admit(&tracker, &(struct hazard_access){0, 64, WRITE}, 1));
   }
}

/* The model notes what has happened to each byte. Ranges are sparse enough that the tracker's sets fill up.
 */
static void
no_conflict_is_missed(void **state)
{
   static uint8_t touched[1 << 14];
   struct random random = {1};
   struct hazard_tracker tracker = {0};
   int full_sets = 0;
   for (int i = 0; i < 50000; i++) {
      uint64_t begin = random_below(&random, sizeof(touched) - 4);
      struct hazard_access access = {begin, begin + 1 + random_below(&random, 4),
                                     random_below(&random, 2) ? READ : WRITE};
      bool conflict = false;
      for (uint64_t byte = access.begin; byte < access.end; byte++)
         conflict |= touched[byte] && ((touched[byte] | access.access) & WRITE);

      full_sets += tracker.written.count == HAZARD_MAX_RANGES;
      if (hazard_admit(&tracker, &access, 1))
         memset(touched, 0, sizeof(touched));
      else
         assert_false(conflict);
      for (uint64_t byte = access.begin; byte < access.end; byte++)
         touched[byte] |= access.access;
   }
   assert_true(full_sets > 100);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(pairs_of_commands),
      cmocka_unit_test(a_command_does_not_conflict_with_itself),
      cmocka_unit_test(a_barrier_covers_all_that_came_before),
      cmocka_unit_test(settling_covers_the_host_and_the_next_batch),
      cmocka_unit_test(no_conflict_is_missed),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
