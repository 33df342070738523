#include "compiler/ir/calls.h"

enum visit {
   UNSEEN,
   OPEN,
   DONE,
};

/* A function whose calls are being followed, and how far that has come. */
struct frame {
   struct ir_function *function;
   uint32_t next_block;
   const struct ir_value *next_value;
};

static struct ir_function *
next_callee(struct frame *frame)
{
   for (;;) {
      while (!frame->next_value) {
         if (frame->next_block == frame->function->blocks.count)
            return NULL;
         frame->next_value = frame->function->blocks.items[frame->next_block++]->first;
      }
      const struct ir_value *value = frame->next_value;
      frame->next_value = value->next;
      if (value->opcode == IR_OP_CALL)
         return value->callee;
   }
}

static void
follow_calls(struct ir_function *entry, enum visit *visits, ir_function_list *order)
{
   struct ir_context *context = ir_context_of(entry);
   ARRAY(struct frame) stack = {0};
   array_push(&context->scratch, &stack, (struct frame){.function = entry});
   visits[entry->index] = OPEN;

   while (stack.count) {
      struct ir_function *caller = array_last(&stack).function;
      struct ir_function *callee = next_callee(&array_last(&stack));
      if (!callee) {
         visits[caller->index] = DONE;
         array_push(&context->arena, order, caller);
         stack.count--;
      } else if (visits[callee->index] == OPEN) {
         ir_fail(context, COMPILER_INVALID,
                 "recursion is not allowed: '%s' calls '%s', which leads back to it", caller->name,
                 callee->name);
      } else if (!callee->blocks.count) {
         ir_fail(context, COMPILER_INVALID, "'%s' calls '%s', which is not defined", caller->name,
                 callee->name);
      } else if (visits[callee->index] == UNSEEN) {
         visits[callee->index] = OPEN;
         array_push(&context->scratch, &stack, (struct frame){.function = callee});
      }
   }
}

ir_function_list
ir_order_calls(struct ir_module *module)
{
   ir_function_list order = {0};
   enum visit *visits = arena_new_array(&module->context->scratch, enum visit, module->functions.count);
   array_for_each (kernel, &module->kernels) {
      if (visits[kernel->entry->index] == UNSEEN)
         follow_calls(kernel->entry, visits, &order);
   }
   return order;
}
