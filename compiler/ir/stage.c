#include "compiler/ir/stage.h"

#include "compiler/ir/print.h"
#include "compiler/ir/validate.h"

#include <string.h>
#include <time.h>

static bool
list_contains(const char *list, const char *word)
{
   while (list && *list) {
      size_t length = strcspn(list, ",");
      if (length == strlen(word) && strncmp(list, word, length) == 0)
         return true;
      list += length + (list[length] == ',');
   }
   return false;
}

uint64_t
ir_stage_begin(const struct ir_context *context)
{
   struct timespec now = {0};
   if (context->inspection->timed)
      clock_gettime(CLOCK_MONOTONIC, &now);
   return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void
print_stage(const struct ir_module *module, const struct ir_function *function, const char *name)
{
   struct text *listing = module->context->inspection->listing;
   text_printf(listing, "; after %s\n", name);
   if (function)
      ir_print_function(function, listing);
   else
      ir_print_module(module, listing);
}

static void
validate_stage(struct ir_module *module, struct ir_function *function, const char *name)
{
   struct ir_context *context = module->context;
   const char *subject = context->subject;
   context->subject = arena_format(&context->scratch, "%s, after %s", subject ? subject : "program", name);
   if (function) {
      ir_validate(function);
   } else {
      array_for_each (each, &module->functions)
         ir_validate(each);
   }
   context->subject = subject;
}

void
ir_stage_end(struct ir_module *module, struct ir_function *function, const char *name, uint64_t begun)
{
   const struct compiler_inspection *inspection = module->context->inspection;
   if (inspection->timed)
      inspection->timed(inspection->data, name, ir_stage_begin(module->context) - begun);
   if (list_contains(inspection->print_after, name) || list_contains(inspection->print_after, "all"))
      print_stage(module, function, name);
   if (inspection->validate)
      validate_stage(module, function, name);
   arena_reset(&module->context->scratch);
}

bool
ir_run(struct ir_function *function, const char *name, ir_pass pass)
{
   uint64_t begun = ir_stage_begin(ir_context_of(function));
   bool changed = pass(function);
   ir_stage_end(function->module, function, name, begun);
   return changed;
}

bool
ir_run_optional(struct ir_function *function, const char *name, ir_pass pass)
{
   return !list_contains(ir_context_of(function)->inspection->skip, name) && ir_run(function, name, pass);
}
