/* The work-items of a group take turns, each running up to its next barrier.
 *
 * There is no recursion, so every value of the module has fixed registers and a work-item needs no stack.
 */
#include "compiler/ir/interpret.h"

#include "compiler/ir/evaluate.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/identity.h"
#include "compiler/ir/interpret_memory.h"

#include <string.h>

#define UNDEFINED_BITS UINT64_C(0xdeadbeefdeadbeef)

struct work_item {
   uint64_t local_id[3];
   uint64_t *registers;
   uint8_t *private_bytes;

   const struct ir_function *function;
   const struct ir_value *next; /* Null once the work-item has returned. */
   struct return_address {
      const struct ir_function *function;
      const struct ir_value *call;
   } *callers; /* For each function. */
};

struct interpreter {
   struct ir_context *context;
   struct interpreter_memory memory;
   uint64_t steps_left;

   uint32_t **first_register; /* For each function, by id. */
   uint32_t register_count;
   uint64_t *operands; /* Of the current value, or of a block's phis. In the end, the results. */

   struct ir_interpreter_range range;
   uint64_t group_id[3];
};

static uint32_t
result_count(const struct ir_value *value)
{
   return value->opcode == IR_OP_CALL ? value->callee->results.count : value->lanes;
}

/* Returns how many operands the function can need at once. */
static uint32_t
assign_registers(struct interpreter *interpreter, const struct ir_function *function)
{
   uint32_t *first = ir_scratch_array(function, uint32_t, function->value_count);
   uint32_t most_operands = function->value_count;
   interpreter->first_register[function->index] = first;

   array_for_each (parameter, &function->parameters)
      first[parameter->id] = interpreter->register_count++;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         first[value->id] = interpreter->register_count;
         interpreter->register_count += result_count(value);
         most_operands = MAX(most_operands, value->operand_count);
      }
   }
   return most_operands;
}

static struct interpreter
create_interpreter(struct interpreter_memory memory, const struct ir_interpreter_range *range,
                   uint64_t step_limit)
{
   struct ir_context *context = memory.module->context;
   struct interpreter interpreter = {
      .context = context,
      .memory = memory,
      .steps_left = step_limit,
      .first_register = arena_new_array(&context->scratch, uint32_t *, memory.module->functions.count),
      .range = *range,
   };
   for (unsigned i = range->dimensions; i < 3; i++) {
      interpreter.range.offset[i] = 0;
      interpreter.range.size[i] = interpreter.range.local_size[i] = 1;
   }

   uint32_t most_operands = 0;
   array_for_each (function, &memory.module->functions) {
      uint32_t operands = assign_registers(&interpreter, function);
      most_operands = MAX(most_operands, operands);
   }
   interpreter.operands = arena_new_array(&context->scratch, uint64_t, most_operands);
   return interpreter;
}

static struct work_item
create_work_item(const struct interpreter *interpreter)
{
   struct arena *scratch = &interpreter->context->scratch;
   return (struct work_item){
      .registers = arena_new_array(scratch, uint64_t, interpreter->register_count),
      .private_bytes = arena_new_array(scratch, uint8_t, interpreter->memory.private_size),
      .callers = arena_new_array(scratch, struct return_address, interpreter->memory.module->functions.count),
   };
}

static uint64_t *
registers_of(const struct interpreter *interpreter, const struct work_item *item,
             const struct ir_value *value)
{
   return &item->registers[interpreter->first_register[item->function->index][value->id]];
}

static uint64_t
bits_of(const struct interpreter *interpreter, const struct work_item *item, const struct ir_value *value)
{
   switch (value->opcode) {
   case IR_OP_CONSTANT: return value->bits;
   case IR_OP_UNDEFINED: return UNDEFINED_BITS & low_bits(ir_type_bits(value->type));
   case IR_OP_ADDRESS: return interpreter->memory.regions[value->object->index].address;
   default: return *registers_of(interpreter, item, value);
   }
}

static uint64_t
group_size(const struct interpreter *interpreter, unsigned dimension)
{
   uint64_t enqueued = interpreter->range.local_size[dimension];
   return MIN(enqueued, interpreter->range.size[dimension] - interpreter->group_id[dimension] * enqueued);
}

static uint64_t
system_value(const struct interpreter *interpreter, const struct work_item *item, enum ir_system_value which,
             uint64_t dimension)
{
   const struct ir_interpreter_range *range = &interpreter->range;
   if (which == IR_SYSTEM_DIMENSIONS)
      return range->dimensions;
   if (which > IR_SYSTEM_DIMENSIONS)
      ir_fail(interpreter->context, COMPILER_UNSUPPORTED, "sub-groups cannot be interpreted");
   if (dimension > 2)
      return which >= IR_SYSTEM_GLOBAL_SIZE && which <= IR_SYSTEM_GROUP_COUNT;

   uint64_t group = interpreter->group_id[dimension], enqueued = range->local_size[dimension];
   const uint64_t values[] = {
      [IR_SYSTEM_GLOBAL_ID] = range->offset[dimension] + group * enqueued + item->local_id[dimension],
      [IR_SYSTEM_LOCAL_ID] = item->local_id[dimension],
      [IR_SYSTEM_GROUP_ID] = group,
      [IR_SYSTEM_GLOBAL_SIZE] = range->size[dimension],
      [IR_SYSTEM_LOCAL_SIZE] = group_size(interpreter, dimension),
      [IR_SYSTEM_ENQUEUED_LOCAL_SIZE] = enqueued,
      [IR_SYSTEM_GROUP_COUNT] = divide_up(range->size[dimension], enqueued),
      [IR_SYSTEM_GLOBAL_OFFSET] = range->offset[dimension],
   };
   return values[which];
}

static void
enter_function(const struct interpreter *interpreter, struct work_item *item,
               const struct ir_function *function, const uint64_t *arguments)
{
   if (!function->blocks.count)
      ir_fail(interpreter->context, COMPILER_INVALID, "function '%s' has no body", function->name);
   item->function = function;
   item->next = function->blocks.items[0]->first;
   array_for_each (parameter, &function->parameters)
      *registers_of(interpreter, item, parameter) = arguments[parameter_index];
}

static void
call(const struct interpreter *interpreter, struct work_item *item, const struct ir_value *value)
{
   struct return_address *caller = &item->callers[value->callee->index];
   if (caller->call)
      ir_fail(interpreter->context, COMPILER_INVALID, "function '%s' is recursive", value->callee->name);
   *caller = (struct return_address){item->function, value};
   enter_function(interpreter, item, value->callee, interpreter->operands);
}

static void
leave_function(const struct interpreter *interpreter, struct work_item *item)
{
   struct return_address *caller = &item->callers[item->function->index];
   if (!caller->call)
      return;

   item->function = caller->function;
   item->next = caller->call->next;
   memcpy(registers_of(interpreter, item, caller->call), interpreter->operands,
          result_count(caller->call) * sizeof(uint64_t));
   caller->call = NULL;
}

/* All phis read before any is written, for one may be the operand of another. */
static void
follow_edge(const struct interpreter *interpreter, struct work_item *item, const struct ir_block *from,
            const struct ir_block *to)
{
   uint32_t edge = ir_predecessor_index(to, from);
   uint64_t *incoming = interpreter->operands;
   ir_for_each_phi (phi, to)
      *incoming++ = bits_of(interpreter, item, ir_operand(phi, edge));

   incoming = interpreter->operands;
   for (item->next = to->first; item->next->opcode == IR_OP_PHI; item->next = item->next->next)
      *registers_of(interpreter, item, item->next) = *incoming++;
}

static void
execute(const struct interpreter *interpreter, struct work_item *item, const struct ir_value *value)
{
   uint64_t *operands = interpreter->operands, *result = registers_of(interpreter, item, value);
   for (uint32_t i = 0; i < value->operand_count; i++)
      operands[i] = bits_of(interpreter, item, ir_operand(value, i));

   switch (value->opcode) {
   case IR_OP_SELECT: *result = operands[0] ? operands[1] : operands[2]; break;
   case IR_OP_EXTRACT: *result = registers_of(interpreter, item, ir_operand(value, 0))[value->index]; break;
   case IR_OP_SYSTEM: *result = system_value(interpreter, item, value->index, operands[0]); break;
   case IR_OP_LOAD:
   case IR_OP_STORE:
   case IR_OP_COPY:
   case IR_OP_FILL:
   case IR_OP_ATOMIC: interpreter_access(&interpreter->memory, value, operands, result); break;
   case IR_OP_GROUP_SCAN:
   case IR_OP_GROUP_BROADCAST:
   case IR_OP_BARRIER:
   case IR_OP_FENCE: break;
   case IR_OP_CALL: call(interpreter, item, value); break;
   case IR_OP_RETURN: leave_function(interpreter, item); break;
   case IR_OP_JUMP: follow_edge(interpreter, item, value->block, value->block->successors[0]); break;
   case IR_OP_BRANCH:
      follow_edge(interpreter, item, value->block, value->block->successors[!operands[0]]);
      break;
   case IR_OP_UNREACHABLE:
      ir_fail(interpreter->context, COMPILER_INVALID, "function '%s' reaches 'unreachable'",
              item->function->name);
   default:
      if (!ir_can_evaluate(value->opcode))
         ir_fail(interpreter->context, COMPILER_UNSUPPORTED, "'%s' cannot be interpreted",
                 ir_opcodes[value->opcode].name);
      *result = ir_evaluate(value->opcode, value->type, ir_operand(value, 0)->type, operands);
   }
}

/* Runs past the next value at which the group meets, and returns that, or null at the end. */
static const struct ir_value *
take_turn(struct interpreter *interpreter, struct work_item *item)
{
   interpreter->memory.private_bytes = item->private_bytes;
   for (const struct ir_value *value; (value = item->next);) {
      if (interpreter->steps_left-- == 0)
         ir_fail(interpreter->context, COMPILER_INVALID, "the run is past its limit of steps");
      item->next = value->next;
      execute(interpreter, item, value);
      if (ir_has_property(value, IR_CONVERGENT) && value->opcode != IR_OP_CALL)
         return value;
   }
   return NULL;
}

static void
broadcast(const struct interpreter *interpreter, struct work_item *items, uint64_t count,
          const struct ir_value *value)
{
   for (uint64_t i = 0; i < count; i++) {
      uint64_t source = bits_of(interpreter, &items[i], ir_operand(value, 1));
      if (source >= count)
         ir_fail(interpreter->context, COMPILER_INVALID, "a broadcast comes from outside the work-group");
      *registers_of(interpreter, &items[i], value) =
         bits_of(interpreter, &items[source], ir_operand(value, 0));
   }
}

static void
scan(const struct interpreter *interpreter, struct work_item *items, uint64_t count,
     const struct ir_value *value)
{
   uint64_t total = ir_identity(value->combine, value->type);
   for (uint64_t i = 0; i < count; i++) {
      const uint64_t operands[] = {total, bits_of(interpreter, &items[i], ir_operand(value, 0))};
      total = i ? ir_evaluate(value->combine, value->type, value->type, operands) : operands[1];
      *registers_of(interpreter, &items[i], value) = value->scan == IR_SCAN_EXCLUSIVE ? operands[0] : total;
   }
   for (uint64_t i = 0; i < count && value->scan == IR_SCAN_REDUCE; i++)
      *registers_of(interpreter, &items[i], value) = total;
}

/* The coordinates of element `index` in a box. Returns false past its end. */
static bool
find_coordinates(uint64_t index, const uint64_t extent[3], uint64_t coordinates[3])
{
   for (unsigned i = 0; i < 3; i++) {
      if (!extent[i])
         return false;
      coordinates[i] = index % extent[i];
      index /= extent[i];
   }
   return index == 0;
}

static void
run_group(struct interpreter *interpreter, const struct ir_function *entry, const uint64_t *arguments,
          struct work_item *items)
{
   const uint64_t size[3] = {group_size(interpreter, 0), group_size(interpreter, 1),
                             group_size(interpreter, 2)};
   uint64_t count = size[0] * size[1] * size[2];
   for (uint64_t i = 0; i < count; i++) {
      find_coordinates(i, size, items[i].local_id);
      enter_function(interpreter, &items[i], entry, arguments);
   }

   while (items[0].next) {
      const struct ir_value *meeting = take_turn(interpreter, &items[0]);
      for (uint64_t i = 1; i < count; i++) {
         if (take_turn(interpreter, &items[i]) != meeting)
            ir_fail(interpreter->context, COMPILER_INVALID, "only part of a work-group reaches a barrier");
      }
      if (meeting && meeting->opcode != IR_OP_BARRIER)
         (meeting->opcode == IR_OP_GROUP_SCAN ? scan : broadcast)(interpreter, items, count, meeting);
   }
}

void
ir_interpret_kernel(const struct ir_kernel *kernel, const struct ir_interpreter_range *range,
                    const struct ir_interpreter_argument *arguments, uint64_t step_limit)
{
   struct interpreter interpreter = create_interpreter(
      interpreter_create_memory(kernel->entry->module, arguments, kernel->description.argument_count), range,
      step_limit);

   uint64_t item_count = 1, group_count[3];
   for (unsigned i = 0; i < 3; i++) {
      item_count *= interpreter.range.local_size[i];
      group_count[i] = divide_up(interpreter.range.size[i], interpreter.range.local_size[i]);
   }
   struct work_item *items = ir_scratch_array(kernel->entry, struct work_item, item_count);
   for (uint64_t i = 0; i < item_count; i++)
      items[i] = create_work_item(&interpreter);

   for (uint64_t group = 0; find_coordinates(group, group_count, interpreter.group_id); group++)
      run_group(&interpreter, kernel->entry, interpreter.operands, items);
}

void
ir_interpret_function(const struct ir_function *function, const uint64_t *arguments, uint64_t *results,
                      uint64_t step_limit)
{
   static const struct ir_interpreter_range range = {.dimensions = 1, .size = {1}, .local_size = {1}};
   struct interpreter interpreter =
      create_interpreter(interpreter_create_memory(function->module, NULL, 0), &range, step_limit);
   struct work_item item = create_work_item(&interpreter);

   run_group(&interpreter, function, arguments, &item);
   for (uint32_t i = 0; i < function->results.count; i++)
      results[i] = interpreter.operands[i];
}
