/* The order of the passes. Rounds go on while they find something, up to a fixed number. */
#include "compiler/opt/opt.h"

#include "compiler/opt/passes.h"

#include <string.h>

#define MAX_SIMPLIFY_ROUNDS 8
#define MAX_OPTIMIZE_ROUNDS 6
#define MAX_NARROW_ROUNDS 3

#define RUN(name) ir_run_optional(function, #name, opt_##name)
#define RUN_REQUIRED(name) ir_run(function, #name, opt_##name)

ir_pass
opt_find_pass(const char *name)
{
#define OPT_ENTRY(identifier) {#identifier, opt_##identifier},
   static const struct {
      const char *name;
      ir_pass pass;
   } passes[] = {OPT_PASSES(OPT_ENTRY)};
#undef OPT_ENTRY

   for (size_t i = 0; i < ARRAY_LENGTH(passes); i++) {
      if (strcmp(passes[i].name, name) == 0)
         return passes[i].pass;
   }
   return NULL;
}

/* What a function holds, so that passes with nothing to work on cost nothing. */
struct census {
   bool has_private, has_generic, has_transfer;
};

static struct census
take_census(const struct ir_function *function)
{
   struct census census = {0};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         census.has_generic |= value->type == IR_GENERIC;
         census.has_transfer |= value->opcode == IR_OP_COPY || value->opcode == IR_OP_FILL;
         for (uint32_t i = 0; i < MIN(value->operand_count, 2); i++)
            census.has_private |= value->operands[i]->type == IR_PRIVATE;
      }
   }
   return census;
}

/* Returns whether another round may find more. */
static bool
simplify_round(struct ir_function *function)
{
   struct census census = take_census(function);
   bool changed = census.has_private && RUN(promote);
   changed |= census.has_generic && RUN(spaces);
   changed |= RUN(fold);
   RUN(dead);
   changed |= RUN(branches);
   changed |= RUN(flatten);

   /* Copies are split last, when the most is known about how their bytes are used. */
   return changed || (census.has_transfer && (RUN(borrow) || RUN(copies)));
}

static void
simplify(struct ir_function *function)
{
   for (unsigned round = 0; round < MAX_SIMPLIFY_ROUNDS && simplify_round(function);)
      round++;
}

void
opt_simplify(struct ir_function *function)
{
   RUN(branches);
   RUN_REQUIRED(irreducible);
   simplify(function);
}

static void
tidy(struct ir_function *function)
{
   RUN(branches);
   RUN(fold);
   RUN(dead);
   RUN(branches);
}

/* Each of these runs once, and late: a counter's range is known from a test at the top of its loop. */
static void
reshape_loops(struct ir_function *function)
{
   if (RUN(narrow))
      tidy(function);
   if (RUN(rotate)) {
      tidy(function);
      RUN(hoist);
   }
   if (RUN(carry)) {
      RUN(forward);
      tidy(function);
   }
   if (RUN(unroll_partly)) {
      RUN(forward);
      tidy(function);
   }
}

void
opt_optimize(struct ir_function *function)
{
   opt_simplify(function);
   for (unsigned round = 0; round < MAX_OPTIMIZE_ROUNDS; round++) {
      bool changed = RUN(forward);
      changed |= RUN(hoist);
      changed |= RUN(unroll);
      if (!changed)
         break;
      RUN(branches);
      simplify(function);
   }
   if (function->blocks.count > 1)
      reshape_loops(function);
   RUN(branches);
}

void
opt_finish(struct ir_function *function)
{
   /* Folding narrows comparisons and divisions, after which less is needed in 64 bits. */
   for (unsigned round = 0; round < MAX_NARROW_ROUNDS; round++) {
      RUN_REQUIRED(dead);
      if (!RUN(narrow) && round > 0)
         break;
      RUN(fold);
   }

   bool changed = RUN(divide);
   changed |= RUN(hoist_pure);
   if (changed)
      RUN(fold);
   RUN(branches);
   RUN(sink);
   RUN_REQUIRED(dead);
}
