/* Build options: how words are split, what each option sets, and which are refused. */
#include "tests/frontend/common.h"

#include <string.h>

static struct frontend_options
parse(const char *string, enum frontend_step step)
{
   struct frontend_options options;
   struct text log = {0};
   assert_int_equal(frontend_options_parse(&options, string, step, &log), COMPILER_SUCCESS);
   assert_int_equal(log.length, 0);
   return options;
}

/* The options without clang's arguments. */
static struct frontend_options
effects(const char *string, enum frontend_step step)
{
   struct frontend_options options = parse(string, step);
   frontend_options_finish(&options);
   return options;
}

static void
words_reach_clang_as_written(void **state)
{
   static const char *const cases[][2] = {
      {NULL, ""},
      {" \t\r\n", ""},
      {"-DA -D B=2\n-w", "-D|A|-D|B=2|-w|"},
      {"-I\"a b\" -I \"c d\"/e -I 'f g' -I h\\ i", "-I|a b|-I|c d/e|-I|f g|-I|h i|"},
      {"-DF(x,y)=x+y -D \"G(x)=x + 1\"", "-D|F(x,y)=x+y|-D|G(x)=x + 1|"},
      {"-DS=\\\"a\\n\\\" -DC='c'", "-D|S=\"a\\n\"|-D|C='c'|"},
      {"-D$(x);`y`", "-D|$(x);`y`|"},
      {"-I \"\" -I -w", "-I||-I|-w|"},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
      struct frontend_options options = parse(cases[i][0], FRONTEND_STEP_BUILD);
      for (size_t j = 0; j < options.arguments.length; j++) {
         if (!options.arguments.data[j])
            options.arguments.data[j] = '|';
      }
      assert_string_equal(text_string(&options.arguments), cases[i][1]);
      frontend_options_finish(&options);
   }
}

static void
options_take_effect(void **state)
{
   assert_int_equal(effects("", FRONTEND_STEP_BUILD).flags, 0);
   assert_int_equal(effects("-cl-fast-relaxed-math", FRONTEND_STEP_LINK).flags,
                    COMPILER_FLAG_MAD | COMPILER_FLAG_NO_SIGNED_ZEROS | COMPILER_FLAG_FINITE_MATH |
                       COMPILER_FLAG_UNSAFE_MATH);
   assert_true(effects("-cl-kernel-arg-info", FRONTEND_STEP_COMPILE).argument_info);
   assert_true(effects("-create-library", FRONTEND_STEP_LINK).create_library);
   assert_true(effects("-enable-link-options -create-library", FRONTEND_STEP_LINK).link_options);

   assert_true(effects("", FRONTEND_STEP_BUILD).uniform_groups);
   assert_false(effects("", FRONTEND_STEP_BUILD).uniform_option);
   assert_true(effects("-cl-uniform-work-group-size", FRONTEND_STEP_BUILD).uniform_option);
   assert_false(effects("-cl-std=CL3.0", FRONTEND_STEP_BUILD).uniform_groups);
   assert_true(effects("-cl-std=CL3.0 -cl-std=CL1.1", FRONTEND_STEP_BUILD).uniform_groups);
   assert_true(effects("-cl-uniform-work-group-size -cl-std=CL2.0", FRONTEND_STEP_BUILD).uniform_groups);
}

static void
bad_options_are_named(void **state)
{
   static const struct {
      const char *string;
      enum frontend_step step;
      const char *message;
   } cases[] = {
      {"-w -fplugin=x.so", FRONTEND_STEP_BUILD, "'-fplugin=x.so'"},
      {"-cl-std=CL9.9", FRONTEND_STEP_BUILD, "'-cl-std=CL9.9'"},
      {"stray", FRONTEND_STEP_COMPILE, "'stray'"},
      {"-create-library", FRONTEND_STEP_BUILD, "'-create-library'"},
      {"-DA", FRONTEND_STEP_LINK, "link option '-DA'"},
      {"-enable-link-options", FRONTEND_STEP_LINK, "needs '-create-library'"},
      {"-w -I ", FRONTEND_STEP_BUILD, "'-I' needs a value"},
      {"-I\"a b", FRONTEND_STEP_BUILD, "quote is not closed"},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
      struct frontend_options options;
      struct text log = {0};
      assert_int_equal(frontend_options_parse(&options, cases[i].string, cases[i].step, &log),
                       COMPILER_INVALID);
      assert_non_null(strstr(text_string(&log), cases[i].message));
      frontend_options_finish(&options);
      text_finish(&log);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(words_reach_clang_as_written),
      cmocka_unit_test(options_take_effect),
      cmocka_unit_test(bad_options_are_named),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
