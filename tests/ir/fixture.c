#include "tests/ir/fixture.h"

#include "compiler/ir/parse.h"
#include "compiler/ir/validate.h"

#include <string.h>

void
fixture_run(fixture_job job, void *data, const char *message)
{
   static const struct compiler_target target;
   struct ir_context context;
   struct text log = {0};
   ir_context_init(&context, &target, NULL, &log);
   enum compiler_status status = ir_context_run(&context, job, data);
   ir_context_finish(&context);

   if (message ? !strstr(text_string(&log), message) : status != COMPILER_SUCCESS)
      fail_msg("expected '%s', but the log is '%s'", message ? message : "", text_string(&log));
   text_finish(&log);
}

void
fixture_run_state(void **state)
{
   fixture_run(*(fixture_job *)*state, NULL, NULL);
}

struct ir_module *
fixture_parse(struct ir_context *context, const char *text)
{
   struct ir_module *module = ir_parse(context, text, strlen(text));
   array_for_each (function, &module->functions)
      ir_validate(function);
   return module;
}
