/* Where headers are found, and when a cached compile may stand for a new one. Each test has a new folder. */
#include "tests/frontend/common.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXPECT_VALUE "#include \"value.h\"\n#if VALUE != EXPECTED\n#error\n#endif\n"

static int
enter_new_folder(void **state)
{
   char *folder = *state = strdup(P_tmpdir "/clinker test XXXXXX");
   return !mkdtemp(folder) || chdir(folder) || mkdir("a b", 0700) || mkdir("c", 0700);
}

static int
remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
   return remove(path);
}

static int
remove_folder(void **state)
{
   int error = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
   free(*state);
   return error;
}

static void
write_file(const char *path, const char *contents)
{
   FILE *file = fopen(path, "w");
   assert_true(file && fputs(contents, file) >= 0 && !fclose(file));
}

static bool
holds(const struct result *result)
{
   assert_int_equal(result->status, COMPILER_SUCCESS);
   return frontend_dependencies_hold(result->output.dependencies.data, result->output.dependencies.length);
}

static void
each_build_has_the_callers_folder(void **state)
{
   write_file("a b/value.h", "#define VALUE 1");
   write_file("c/value.h", "#define VALUE 2");
   assert_rejected(SOURCE(EXPECT_VALUE), NULL, "'value.h' file not found");
   assert_compiles(SOURCE(EXPECT_VALUE), "-I\"a b\" -Ic -DEXPECTED=1");
   assert_compiles(SOURCE(EXPECT_VALUE, .name = "c/kernel.cl"), "-DEXPECTED=2");
   assert_int_equal(chdir("c"), 0);
   assert_compiles(SOURCE(EXPECT_VALUE), "-DEXPECTED=2");
}

static void
embedded_headers_come_first(void **state)
{
   const struct frontend_header headers[] = {
      {"value.h", "#include <new/inner.h>"},
      {"new/inner.h", "#include \"last.h\""},
      {"last.h", "#define VALUE 3"},
      {"last.h", "#define VALUE 4"},
   };
   write_file("value.h", "#define VALUE 1");
   write_file("c/last.h", "#define VALUE 2");
   assert_compiles(SOURCE(EXPECT_VALUE, .headers = headers, .header_count = ARRAY_LENGTH(headers)),
                   "-Ic -DEXPECTED=3");
}

static void
any_change_to_a_header_is_noticed(void **state)
{
   write_file("c/value.h", "#define VALUE 1");
   struct result result = compile(SOURCE(EXPECT_VALUE), "-Inew -I'a b' -Ic -DEXPECTED=1");
   assert_true(holds(&result));

   write_file("c/value.h", "#define VALUE 2");
   assert_false(holds(&result));
   write_file("c/value.h", "#define VALUE 1");
   assert_true(holds(&result));

   write_file("a b/value.h", "");
   assert_false(holds(&result));
   remove("a b/value.h");
   assert_int_equal(mkdir("new", 0700), 0);
   write_file("new/value.h", "");
   assert_false(holds(&result));
   result_finish(&result);
}

static void
only_the_clock_outdates_a_lone_source(void **state)
{
   struct result lone = compile(SOURCE("kernel void k() {} /* __TIME__ */"), NULL);
   struct result timed = compile(SOURCE("#define NOW __TIME__\nconstant char now[] = NOW;"), NULL);
   assert_int_equal(chdir("c"), 0);
   assert_true(holds(&lone));
   assert_false(holds(&timed));
   assert_false(frontend_dependencies_hold(timed.output.dependencies.data, 5));
   result_finish(&lone);
   result_finish(&timed);
}

static void
a_pipe_is_not_waited_for(void **state)
{
   assert_int_equal(mkfifo("value.h", 0600), 0);
   assert_rejected(SOURCE(EXPECT_VALUE), NULL, "'value.h' file not found");
}

static void
every_part_of_the_input_changes_the_key(void **state)
{
   struct frontend_options none = {0}, some = {.arguments = {"-w", 3}};
   const struct frontend_input inputs[] = {
      {"a", 1, .options = &none},
      {"b", 1, .options = &none},
      {"a", 1, .options = &some},
      {"a", 1, .options = &none, .name = "n"},
      {"a", 1, .options = &none, .features = "n"},
      {"a", 1, .options = &none, .header_count = 1, .headers = &(struct frontend_header){"ab", "c"}},
      {"a", 1, .options = &none, .header_count = 1, .headers = &(struct frontend_header){"a", "bc"}},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(inputs); i++) {
      for (size_t j = 0; j <= i; j++) {
         struct text first = {0}, second = {0};
         frontend_append_key(&inputs[i], &first);
         frontend_append_key(&inputs[j], &second);
         assert_int_equal(first.length == second.length && !memcmp(first.data, second.data, first.length),
                          i == j);
         text_finish(&first);
         text_finish(&second);
      }
   }
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      IN_FOLDER(each_build_has_the_callers_folder), IN_FOLDER(embedded_headers_come_first),
      IN_FOLDER(any_change_to_a_header_is_noticed), IN_FOLDER(only_the_clock_outdates_a_lone_source),
      IN_FOLDER(a_pipe_is_not_waited_for),          cmocka_unit_test(every_part_of_the_input_changes_the_key),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
