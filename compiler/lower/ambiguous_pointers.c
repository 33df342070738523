/* An access whose kind of memory is only known at run time becomes a chain of tests, each with its own
 * access.
 *
 * A generic pointer is tested by its tag. On a device without addresses, a global pointer that has no single
 * root is tested against the range of each buffer.
 */
#include "compiler/ir/clone.h"
#include "compiler/lower/control.h"
#include "compiler/lower/lanes.h"
#include "compiler/lower/roots.h"

struct choice {
   struct ir_builder builder; /* Where the next test goes. */
   struct ir_value *access;
   struct ir_value *address;
   struct ir_value *results[IR_MAX_LANES]; /* Phis, in the block of the access. */
   unsigned result_count;
};

typedef ARRAY(struct ir_object *) object_list;

/* Adds a case that uses `pointer` if `condition` holds. The last case has no condition. */
static void
add_case(struct choice *choice, struct ir_value *condition, struct ir_value *pointer)
{
   struct ir_function *function = choice->builder.function;
   struct ir_builder taken = choice->builder;
   if (condition) {
      struct ir_block *otherwise = ir_block_create(function);
      taken.block = ir_block_create(function);
      ir_branch(&choice->builder, condition, taken.block, otherwise);
      choice->builder.block = otherwise;
   }

   struct ir_value *access = ir_clone_value(function, choice->access);
   access->operands[0] = pointer;
   ir_insert(taken.block, NULL, access);
   for (unsigned i = 0; i < choice->result_count; i++)
      ir_add_operand(function, choice->results[i],
                     access->lanes > 1 ? ir_extract(&taken, access, i) : access);
   ir_jump(&taken, choice->access->block);
}

static void
add_tagged_case(struct choice *choice, enum ir_type space, uint64_t tag)
{
   struct ir_builder *builder = &choice->builder;
   struct ir_value *found = ir_immediate(builder, IR_OP_LSHR, choice->address, IR_TAG_SHIFT);
   add_case(choice, ir_immediate(builder, IR_OP_EQ, found, tag),
            ir_reinterpret(builder, space, choice->address));
}

static void
add_buffer_cases(struct choice *choice, const object_list *buffers)
{
   struct ir_builder *builder = &choice->builder;
   array_for_each (buffer, buffers) {
      if (buffer->space == IR_CONSTANT && (lower_access_kind(choice->access) & COMPILER_ACCESS_WRITE))
         continue;
      struct ir_value *start = ir_address(builder->function, buffer);
      struct ir_value *offset =
         ir_binary(builder, IR_OP_SUB, choice->address, ir_reinterpret(builder, IR_I64, start));
      struct ir_value *size =
         ir_resize(builder, IR_I64, ir_emit(builder, IR_OP_BINDING_SIZE, IR_I32, 1, &start), false);
      add_case(choice, ir_binary(builder, IR_OP_ULT, offset, size),
               ir_binary(builder, IR_OP_PTR_ADD, start, offset));
   }
   add_case(choice, NULL, ir_undefined(builder->function, IR_GLOBAL));
}

/* `buffers` is null if the device has addresses. Returns the lanes of the result. */
static struct ir_value **
expand_access(struct ir_function *function, struct ir_value *access, const object_list *buffers)
{
   struct choice *choice = arena_new(ir_scratch(function), struct choice);
   choice->builder = lower_open_gap(function, access);
   choice->access = access;

   choice->address = ir_reinterpret(&choice->builder, IR_I64, ir_operand(access, 0));
   choice->result_count = access->type == IR_VOID ? 0 : access->lanes;
   for (unsigned i = 0; i < choice->result_count; i++)
      choice->results[i] = ir_phi(function, access->block, access->type);

   if (ir_operand(access, 0)->type == IR_GENERIC) {
      add_tagged_case(choice, IR_LOCAL, IR_TAG_LOCAL);
      if (access->opcode != IR_OP_ATOMIC)
         add_tagged_case(choice, IR_PRIVATE, IR_TAG_PRIVATE);
   }
   if (buffers)
      add_buffer_cases(choice, buffers);
   else
      add_case(choice, NULL, ir_reinterpret(&choice->builder, IR_GLOBAL, choice->address));
   return choice->results;
}

void
lower_ambiguous_pointers(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   struct roots roots = lower_find_roots(function);
   bool has_addresses = ir_target_has(ir_context_of(function), COMPILER_FEATURE_DEVICE_ADDRESSES);

   object_list buffers = {0};
   array_for_each (object, &function->module->objects) {
      if (lower_is_buffer_space(object->space) && (object->argument >= 0 || object == lowering->data_segment))
         array_push(ir_scratch(function), &buffers, object);
   }

   /* Backwards, each access is seen as it was analysed.
    */
   struct lower_lanes lanes = lower_lanes_create(function);
   array_for_each_reverse (block, &function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (!lower_is_access(value) || lower_root_of(&roots, ir_operand(value, 0)) != &lower_many_roots)
            continue;
         enum ir_type space = ir_operand(value, 0)->type;
         if (space == IR_GENERIC || (lower_is_buffer_space(space) && !has_addresses))
            lower_lanes_replace(&lanes, value,
                                expand_access(function, value, has_addresses ? NULL : &buffers));
      }
   }
   lower_lanes_finish(&lanes);
}
