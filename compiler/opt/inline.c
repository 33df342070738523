/* Inlines every call of a kernel.
 *
 * A function with several call sites has its own calls inlined and is simplified first, so that its copies
 * are small. One with a single call site is simply copied, after its caller: going bottom-up through a long
 * chain of those would take quadratic time.
 */
#include "compiler/ir/calls.h"
#include "compiler/ir/stage.h"
#include "compiler/opt/cloner.h"
#include "compiler/opt/opt.h"

#define MAX_INLINED_VALUES 4000000

struct inliner {
   struct ir_function *function;
   struct map cloners;   /* By callee. */
   opt_value_list calls; /* Taken from the end, so that splitting a block moves each value once. */
};

static void
find_calls(struct inliner *inliner, const struct ir_block *block)
{
   ir_for_each_value (value, block) {
      if (value->opcode == IR_OP_CALL && value->callee->blocks.count)
         array_push(ir_scratch(inliner->function), &inliner->calls, value);
   }
}

static struct opt_cloner *
cloner_for(struct inliner *inliner, struct ir_function *callee)
{
   struct arena *scratch = ir_scratch(inliner->function);
   void **slot = map_insert(scratch, &inliner->cloners, &callee->index, sizeof(callee->index));
   if (!*slot) {
      struct opt_cloner cloner = opt_cloner_create(callee, inliner->function);
      *slot = arena_copy(scratch, &cloner, sizeof(cloner));
   }
   return *slot;
}

/* Turns the copied returns into jumps to `after`, and gives the call their operands as its results. */
static void
connect_returns(struct ir_function *function, const struct opt_cloner *cloner, struct ir_value *call,
                struct ir_block *after)
{
   uint32_t count = call->callee->results.count;
   struct ir_value **results = ir_scratch_array(function, struct ir_value *, count);
   for (uint32_t i = 0; i < count; i++)
      results[i] = ir_phi(function, after, call->callee->results.items[i]);

   array_for_each (original, &cloner->copied) {
      struct ir_builder builder = ir_builder_at_end(function, cloner->blocks[original->index]);
      if (builder.block->last->opcode != IR_OP_RETURN)
         continue;
      for (uint32_t i = 0; i < count; i++)
         ir_add_operand(function, results[i], ir_operand(builder.block->last, i));
      ir_remove_terminator(builder.block);
      ir_jump(&builder, after);
   }
   opt_replace_results(function, call, count, results);
}

static void
inline_call(struct inliner *inliner, struct ir_value *call)
{
   struct ir_function *function = inliner->function, *callee = call->callee;
   struct opt_cloner *cloner = cloner_for(inliner, callee);
   array_for_each (parameter, &callee->parameters)
      cloner->values[parameter->id] = ir_operand(call, parameter_index);

   struct ir_builder builder = ir_builder_at_end(function, call->block);
   struct ir_block *after = ir_split_block(function, call->next);
   ir_jump(&builder, opt_clone_region(cloner, callee->blocks.items[0], array_last(&callee->blocks)));
   connect_returns(function, cloner, call, after);
   array_for_each (original, &cloner->copied)
      find_calls(inliner, cloner->blocks[original->index]);
}

bool
opt_inline_calls(struct ir_function *function)
{
   struct inliner inliner = {.function = function};
   ir_for_each_block (block, function)
      find_calls(&inliner, block);
   if (!inliner.calls.count)
      return false;

   while (inliner.calls.count)
      inline_call(&inliner, array_pop(&inliner.calls));
   opt_forward_extracts(function);
   ir_analyze_dominance(function);
   return true;
}

/* Returns the number of call sites of each function. Fails if inlining would give too much. */
static uint32_t *
survey_calls(struct ir_module *module, const ir_function_list *order)
{
   uint32_t *sites = arena_new_array(&module->context->arena, uint32_t, module->functions.count);
   uint32_t *sizes = arena_new_array(&module->context->scratch, uint32_t, module->functions.count);
   array_for_each (function, order) {
      uint64_t size = 0;
      ir_for_each_block (block, function) {
         ir_for_each_value (value, block) {
            size++;
            if (value->opcode == IR_OP_CALL) {
               size += sizes[value->callee->index];
               sites[value->callee->index]++;
            }
         }
      }
      if (size > MAX_INLINED_VALUES) {
         ir_fail(module->context, COMPILER_UNSUPPORTED,
                 "with its calls inlined, function '%s' has more than %d operations", function->name,
                 MAX_INLINED_VALUES);
      }
      sizes[function->index] = size;
   }
   return sites;
}

void
opt_inline_kernel(struct ir_module *module)
{
   struct ir_function *entry = module->kernels.items[0]->entry;
   ir_function_list order = ir_order_calls(module);
   const uint32_t *sites = survey_calls(module, &order);
   array_for_each (function, &order) {
      if (sites[function->index] > 1) {
         ir_run(function, "inline", opt_inline_calls);
         opt_simplify(function);
      }
   }
   ir_run(entry, "inline", opt_inline_calls);

   entry->index = 0;
   module->functions.items[0] = entry;
   module->functions.count = 1;
}
