#include "compiler/ir/clone.h"

/* Functions and objects are copied when first met, and completed from these lists. */
struct cloner {
   struct ir_module *module;
   struct arena *scratch;
   struct ir_function **functions; /* By the index of the original. */
   struct ir_object **objects;
   ARRAY(const struct ir_function *) reached_functions;
   ARRAY(const struct ir_object *) reached_objects;
};

struct ir_value *
ir_clone_value(struct ir_function *function, const struct ir_value *value)
{
   struct ir_value *copy = ir_value_create(function, value->opcode, value->type, value->operand_count);
   copy->lanes = value->lanes;
   copy->flags = value->flags;
   copy->bits = value->bits;
   for (uint32_t i = 0; i < value->operand_count; i++)
      copy->operands[i] = ir_operand(value, i);
   return copy;
}

static struct ir_function *
reach_function(struct cloner *cloner, const struct ir_function *original)
{
   struct ir_function **copy = &cloner->functions[original->index];
   if (!*copy) {
      *copy = ir_function_create(cloner->module, original->name);
      array_push(cloner->scratch, &cloner->reached_functions, original);
   }
   return *copy;
}

static struct ir_object *
reach_object(struct cloner *cloner, const struct ir_object *original)
{
   struct ir_object **copy = &cloner->objects[original->index];
   if (!*copy) {
      *copy = ir_object_create(cloner->module, NULL, original->space, 0, 0);
      uint32_t index = (*copy)->index;
      **copy = *original;
      (*copy)->index = index;
      array_push(cloner->scratch, &cloner->reached_objects, original);
   }
   return *copy;
}

static struct ir_value *
translate_operand(struct cloner *cloner, struct ir_function *function, struct ir_value *const *values,
                  const struct ir_value *operand)
{
   switch (operand->opcode) {
   case IR_OP_CONSTANT: return ir_constant(function, operand->type, operand->bits);
   case IR_OP_UNDEFINED: return ir_undefined(function, operand->type);
   case IR_OP_ADDRESS: return ir_address(function, reach_object(cloner, operand->object));
   case IR_OP_PARAMETER: return function->parameters.items[operand->index];
   default: return values[operand->id];
   }
}

/* The copied values still have the original's operands. */
static void
copy_block(struct cloner *cloner, struct ir_function *function, const struct ir_block *original,
           struct ir_value **values)
{
   struct ir_block **blocks = function->blocks.items, *block = blocks[original->index];
   block->unroll = original->unroll;
   array_for_each (predecessor, &original->predecessors)
      array_push(ir_arena(function), &block->predecessors, blocks[predecessor->index]);
   for (unsigned i = 0; i < 2 && original->successors[i]; i++)
      block->successors[i] = blocks[original->successors[i]->index];

   ir_for_each_value (value, original) {
      struct ir_value *copy = values[value->id] = ir_clone_value(function, value);
      if (value->opcode == IR_OP_CALL)
         copy->callee = reach_function(cloner, value->callee);
      ir_insert(block, NULL, copy);
   }
}

static void
complete_function(struct cloner *cloner, const struct ir_function *original)
{
   struct ir_function *function = cloner->functions[original->index];
   array_for_each (parameter, &original->parameters)
      ir_add_parameter(function, parameter->type);
   array_for_each (type, &original->results)
      array_push(ir_arena(function), &function->results, type);
   while (function->blocks.count < original->blocks.count)
      ir_block_create(function);

   struct ir_value **values = ir_scratch_array(function, struct ir_value *, original->value_count);
   ir_for_each_block (block, original)
      copy_block(cloner, function, block, values);

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         for (uint32_t i = 0; i < value->operand_count; i++)
            value->operands[i] = translate_operand(cloner, function, values, value->operands[i]);
      }
   }
}

static void
complete_object(struct cloner *cloner, const struct ir_object *original)
{
   struct ir_object *object = cloner->objects[original->index];
   object->relocations = (__typeof__(object->relocations)){0};
   array_for_each (relocation, &original->relocations) {
      relocation.target = reach_object(cloner, relocation.target);
      array_push(&cloner->module->context->arena, &object->relocations, relocation);
   }
}

struct ir_module *
ir_clone_kernel(struct ir_context *context, const struct ir_module *source, const struct ir_kernel *kernel)
{
   struct cloner cloner = {
      .module = ir_module_create(context),
      .scratch = &context->scratch,
      .functions = arena_new_array(&context->scratch, struct ir_function *, source->functions.count),
      .objects = arena_new_array(&context->scratch, struct ir_object *, source->objects.count),
   };
   struct ir_kernel *copy = arena_copy(&context->arena, kernel, sizeof(*kernel));
   copy->entry = reach_function(&cloner, kernel->entry);
   array_push(&context->arena, &cloner.module->kernels, copy);

   array_for_each (function, &cloner.reached_functions)
      complete_function(&cloner, function);
   array_for_each (object, &cloner.reached_objects)
      complete_object(&cloner, object);
   return cloner.module;
}
