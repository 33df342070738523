#include "tests/frontend/common.h"

#include <string.h>

struct result
compile(struct frontend_input input, const char *options)
{
   struct result result = {0};
   struct frontend_options parsed;
   result.status = frontend_options_parse(&parsed, options, FRONTEND_STEP_BUILD, &result.log);
   input.options = &parsed;
   input.source_size = strlen(input.source);
   if (result.status == COMPILER_SUCCESS)
      result.status = frontend_compile(&input, &result.output, &result.log);
   frontend_options_finish(&parsed);
   return result;
}

void
result_finish(struct result *result)
{
   frontend_output_finish(&result->output);
   text_finish(&result->log);
}

void
assert_compiles(struct frontend_input input, const char *options)
{
   struct result result = compile(input, options);
   assert_string_equal(text_string(&result.log), "");
   assert_int_equal(result.status, COMPILER_SUCCESS);
   result_finish(&result);
}

void
assert_rejected(struct frontend_input input, const char *options, const char *message)
{
   struct result result = compile(input, options);
   if (!strstr(text_string(&result.log), message))
      fail_msg("'%s' is not in the log: %s", message, text_string(&result.log));
   assert_int_equal(result.status, COMPILER_INVALID);
   result_finish(&result);
}
