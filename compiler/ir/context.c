#include "compiler/ir/context.h"

#include <fenv.h>

/* For each arena. */
#define MEMORY_LIMIT ((size_t)3 << 30)

static void
fail_for_memory(struct arena *arena)
{
   ir_fail(arena->owner, COMPILER_OUT_OF_MEMORY, "out of memory (the compiler's limit is %zu MiB)",
           MEMORY_LIMIT >> 20);
}

void
ir_context_init(struct ir_context *context, const struct compiler_target *target,
                const struct compiler_inspection *inspection, struct text *log)
{
   static const struct compiler_inspection no_inspection;
   struct arena arena = {.exhausted = fail_for_memory, .owner = context, .limit = MEMORY_LIMIT};
   *context = (struct ir_context){
      .arena = arena,
      .scratch = arena,
      .target = target,
      .inspection = inspection ? inspection : &no_inspection,
      .log = log,
   };
}

void
ir_context_finish(struct ir_context *context)
{
   arena_finish(&context->scratch);
   arena_finish(&context->arena);
}

enum compiler_status
ir_context_run(struct ir_context *context, void (*job)(struct ir_context *, void *), void *data)
{
   /* Folding must neither depend on the application's rounding and denormal modes nor raise its flags. */
   fenv_t environment;
   fegetenv(&environment);
   fesetenv(FE_DFL_ENV);

   context->status = COMPILER_SUCCESS;
   if (!setjmp(context->failure))
      job(context, data);

   fesetenv(&environment);
   return context->status;
}

void
ir_fail(struct ir_context *context, enum compiler_status status, const char *format, ...)
{
   text_printf(context->log, "error: ");
   if (context->subject)
      text_printf(context->log, "%s: ", context->subject);

   va_list arguments;
   va_start(arguments, format);
   text_vprintf(context->log, format, arguments);
   va_end(arguments);
   text_printf(context->log, "\n");

   context->status = status;
   longjmp(context->failure, 1);
}
