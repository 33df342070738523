/* The choice of local sizes, and the splitting of dispatches. */
#include "runtime/grid.h"

#include "tests/runtime/unit.h"
#include "tests/support/random.h"

static const struct grid_limits gpu = {{65535, 65535, 65535}, {1024, 1024, 64}, 128, 32, 4};

static void
good_local_sizes(void **state)
{
   const struct {
      size_t size[3];
      uint32_t local_size[3];
   } cases[] = {
      {{1 << 20, 1, 1}, {128, 1, 1}}, {{1920, 1080, 1}, {128, 1, 1}},
      {{16, 1024, 1}, {16, 8, 1}},    {{1, 1, 4096}, {1, 1, 64}},
      {{1000000, 1, 1}, {64, 1, 1}}, /* 125 would leave lanes idle. */
      {{999, 1, 1}, {111, 1, 1}},     {{10007, 1, 1}, {1, 1, 1}},
      {{256, 1, 1}, {64, 1, 1}}, /* A group for each compute unit. */
      {{5, 1, 1}, {5, 1, 1}},         {{SIZE_MAX / 2 + 1, SIZE_MAX, SIZE_MAX}, {128, 1, 1}},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
      uint32_t local_size[3];
      grid_choose_local_size(&gpu, cases[i].size, local_size);
      assert_memory_equal(local_size, cases[i].local_size, sizeof(local_size));
   }
}

static void
local_sizes_are_legal(void **state)
{
   struct random random = {3};
   for (int i = 0; i < 5000; i++) {
      size_t size[3];
      for (int axis = 0; axis < 3; axis++)
         size[axis] = 1 + random_below(&random, 1 << random_below(&random, 14));
      uint32_t local_size[3];
      grid_choose_local_size(&gpu, size, local_size);
      assert_in_range(local_size[0] * local_size[1] * local_size[2], 1, gpu.preferred_group_size);
      for (int axis = 0; axis < 3; axis++) {
         assert_in_range(local_size[axis], 1, gpu.max_local_size[axis]);
         assert_int_equal(size[axis] % local_size[axis], 0);
      }
   }
}

static void
dispatches_cover_each_group_once(void **state)
{
   const struct grid_limits limits = {{4, 3, 2}};
   for (int shape = 0; shape < 9 * 9 * 9; shape++) {
      uint64_t count[3] = {1 + shape % 9, 1 + shape / 9 % 9, 1 + shape / 81}, total = 0, dispatches = 0;
      bool seen[9][9][9] = {0};
      for (struct grid_dispatch dispatch = {0}; grid_next_dispatch(&limits, count, &dispatch); dispatches++) {
         const uint32_t *size = dispatch.count;
         for (int axis = 0; axis < 3; axis++)
            assert_in_range(size[axis], 1,
                            MIN(limits.max_group_count[axis], count[axis] - dispatch.base[axis]));
         for (uint32_t i = 0; i < size[0] * size[1] * size[2]; i++, total++) {
            bool *group = &seen[dispatch.base[0] + i % size[0]][dispatch.base[1] + i / size[0] % size[1]]
                               [dispatch.base[2] + i / size[0] / size[1]];
            assert_false(*group);
            *group = true;
         }
      }
      assert_int_equal(total, count[0] * count[1] * count[2]);
      assert_int_equal(dispatches, divide_up(count[0], 4) * divide_up(count[1], 3) * divide_up(count[2], 2));
   }
}

static void
regions_cover_a_range_that_groups_do_not_divide(void **state)
{
   struct grid_region regions[GRID_MAX_REGIONS];
   assert_int_equal(grid_split((size_t[]){8, 6, 1}, (uint32_t[]){4, 3, 1}, regions), 1);
   assert_int_equal(grid_split((size_t[]){9, 7, 3}, (uint32_t[]){4, 3, 2}, regions), 8);

   /* In y, there is not even one whole group. */
   assert_int_equal(grid_split((size_t[]){9, 2, 4}, (uint32_t[]){4, 3, 2}, regions), 2);
   const struct grid_region expected[] = {{{4, 2, 2}, {0, 0, 0}, {2, 1, 2}},
                                          {{1, 2, 2}, {2, 0, 0}, {1, 1, 2}}};
   for (int i = 0; i < 2 * 3; i++) {
      assert_int_equal(regions[i / 3].local_size[i % 3], expected[i / 3].local_size[i % 3]);
      assert_int_equal(regions[i / 3].first_group[i % 3], expected[i / 3].first_group[i % 3]);
      assert_int_equal(regions[i / 3].group_count[i % 3], expected[i / 3].group_count[i % 3]);
   }
}

static void
no_dispatch_overflows_32_bits(void **state)
{
   const uint64_t count[3] = {UINT64_C(1) << 17, 65535, 3};
   uint64_t total = 0;
   for (struct grid_dispatch dispatch = {0}; grid_next_dispatch(&gpu, count, &dispatch);) {
      uint64_t groups = (uint64_t)dispatch.count[0] * dispatch.count[1] * dispatch.count[2];
      assert_in_range(groups, 1, INT32_MAX);
      total += groups;
   }
   assert_int_equal(total, count[0] * count[1] * count[2]);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(good_local_sizes),
      cmocka_unit_test(local_sizes_are_legal),
      cmocka_unit_test(dispatches_cover_each_group_once),
      cmocka_unit_test(regions_cover_a_range_that_groups_do_not_divide),
      cmocka_unit_test(no_dispatch_overflows_32_bits),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
