/* The memory and the failure path of one build or compile.
 *
 * Everything is allocated in the context's arenas, so a failure anywhere simply jumps back to ir_context_run
 * and no pass has an error path. Code that runs under it must hold no other resource.
 */
#pragma once

#include "compiler/compiler.h"
#include "util/arena.h"

#include <setjmp.h>

struct ir_context {
   struct arena arena;   /* The IR. */
   struct arena scratch; /* Temporaries; reset after each stage. */
   const struct compiler_target *target;
   const struct compiler_inspection *inspection; /* Never null. */
   struct text *log;
   const char *subject; /* What a failure is about, such as "kernel 'saxpy'"; may be null. */

   enum compiler_status status;
   jmp_buf failure;
};

/* `inspection` may be null. The context must not move. */
void ir_context_init(struct ir_context *context, const struct compiler_target *target,
                     const struct compiler_inspection *inspection, struct text *log);
void ir_context_finish(struct ir_context *context);

/* Calls `job` and returns the status that it failed with, if any. */
enum compiler_status ir_context_run(struct ir_context *context, void (*job)(struct ir_context *, void *),
                                    void *data);

/* Logs "error: SUBJECT: MESSAGE" as a line and ends the job. */
_Noreturn void ir_fail(struct ir_context *context, enum compiler_status status, const char *format, ...)
   PRINTF_LIKE(3);

static inline bool
ir_target_has(const struct ir_context *context, enum compiler_feature feature)
{
   return (context->target->features & feature) == feature;
}
