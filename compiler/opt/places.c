/* Traces pointers to their root objects, and answers questions about aliasing from those. */
#include "compiler/opt/places.h"

#include "compiler/opt/edit.h"

#define MAX_WRITES_SEARCHED 64

struct opt_place
opt_place_of(const struct opt_places *places, struct ir_value *pointer)
{
   if (pointer->id < places->value_count && places->places[pointer->id].base)
      return places->places[pointer->id];
   return (struct opt_place){.root = pointer->opcode == IR_OP_ADDRESS ? pointer : NULL, .base = pointer};
}

/* The root that the inputs of a phi or select agree on, leaving out back edges if `forward_only`. */
static struct ir_value *
common_root(const struct opt_places *places, const struct ir_value *merge, bool forward_only)
{
   bool is_phi = merge->opcode == IR_OP_PHI;
   struct ir_value *common = NULL;
   for (uint32_t i = is_phi ? 0 : 1; i < merge->operand_count; i++) {
      struct ir_value *input = ir_operand(merge, i);
      if (input->opcode == IR_OP_UNDEFINED ||
          (is_phi && forward_only && merge->block->predecessors.items[i]->index >= merge->block->index))
         continue;
      struct ir_value *root = opt_place_of(places, input).root;
      if (!root || (common && root != common))
         return NULL;
      common = root;
   }
   return common;
}

static struct opt_place
trace_pointer(const struct opt_places *places, struct ir_value *pointer, bool is_hopeful)
{
   if (pointer->opcode == IR_OP_PHI || pointer->opcode == IR_OP_SELECT)
      return (struct opt_place){.root = common_root(places, pointer, is_hopeful), .base = pointer};
   if (pointer->opcode != IR_OP_PTR_ADD && pointer->opcode != IR_OP_PTR_CAST)
      return (struct opt_place){.base = pointer};

   struct opt_place place = opt_place_of(places, ir_operand(pointer, 0));
   if (opt_is_immediate(pointer, IR_OP_PTR_ADD))
      place.offset += opt_immediate(pointer);
   else if (pointer->opcode == IR_OP_PTR_ADD)
      place = (struct opt_place){.root = place.root, .base = pointer};
   return place;
}

/* Hope assumes that a pointer keeps its root around a loop. Returns whether what was assumed holds. */
static bool
trace_pointers(struct ir_function *function, struct opt_places *places, bool is_hopeful)
{
   places->places = ir_scratch_array(function, struct opt_place, function->value_count);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (ir_type_is_pointer(value->type))
            places->places[value->id] = trace_pointer(places, value, is_hopeful);
      }
   }
   ir_for_each_block (block, function) {
      ir_for_each_phi (phi, block) {
         const struct ir_value *root = places->places[phi->id].root;
         if (root && root != common_root(places, phi, false))
            return false;
      }
   }
   return true;
}

static void
note_use(struct opt_places *places, const struct ir_value *user, uint32_t index)
{
   struct opt_place place = opt_place_of(places, ir_operand(user, index));
   if (!place.root)
      return;

   struct opt_usage *usage = &places->usages[place.root->id];
   if (index >= opt_pointer_count(user)) {
      usage->escapes |= places->places[user->id].root != place.root;
      usage->is_merged |= user->opcode != IR_OP_PTR_ADD;
      return;
   }

   bool is_plain = user->opcode == IR_OP_LOAD || user->opcode == IR_OP_STORE;
   usage->is_indexed |= !is_plain || place.base != place.root;
   usage->is_pinned |= opt_is_volatile(user) || user->opcode == IR_OP_ATOMIC;
   if (index == 0 && opt_is_write(user))
      usage->write_count++;
   else
      usage->is_read = true;
}

static bool
may_share_memory(const struct ir_object *object)
{
   return object->argument >= 0 && !object->distinct && object->space == IR_GLOBAL;
}

/* The spaces, as bits, in which a pointer may reach the same memory as one with another root or none. */
static unsigned
exposed_spaces(const struct opt_places *places, struct opt_place place)
{
   enum ir_type space = (place.root ? place.root : place.base)->type;
   if (space == IR_GENERIC)
      return 1U << IR_PRIVATE | 1U << IR_LOCAL | 1U << IR_GLOBAL;
   if (place.root && space != IR_GLOBAL && !places->usages[place.root->id].escapes)
      return 0;
   return 1U << space;
}

static void
note_write(struct ir_function *function, struct opt_places *places, struct ir_value *write)
{
   array_push(ir_scratch(function), &places->writes, write);

   /* Acquiring for the whole device may show what something other than this kernel wrote. */
   if (ir_has_property(write, IR_ORDERS) && write->order & IR_ORDER_ACQUIRE && write->order & IR_ORDER_DEVICE)
      places->written_spaces |= 1U << IR_GLOBAL;

   if (write->opcode == IR_OP_CALL) {
      places->written_spaces = ~0U;
   } else if (opt_pointer_count(write)) {
      struct opt_place place = opt_place_of(places, ir_operand(write, 0));
      if (!place.root || may_share_memory(place.root->object))
         places->written_spaces |= exposed_spaces(places, place);
   }
}

struct opt_places
opt_find_places(struct ir_function *function)
{
   struct opt_places places = {
      .value_count = function->value_count,
      .usages = ir_scratch_array(function, struct opt_usage, function->value_count),
      .first_write = ir_scratch_array(function, uint32_t, function->blocks.count + 1),
   };
   if (!trace_pointers(function, &places, true))
      trace_pointers(function, &places, false);

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         for (uint32_t i = 0; i < value->operand_count; i++) {
            if (ir_type_is_pointer(value->operands[i]->type))
               note_use(&places, value, i);
         }
         if (opt_is_write(value))
            note_write(function, &places, value);
      }
      places.first_write[block->index + 1] = places.writes.count;
   }
   return places;
}

bool
opt_may_overlap(const struct opt_places *places, struct opt_place a, uint64_t a_size, struct opt_place b,
                uint64_t b_size)
{
   if (a.base == b.base)
      return b.offset - a.offset < a_size || a.offset - b.offset < b_size;
   if (a.root && b.root)
      return a.root == b.root || (may_share_memory(a.root->object) && may_share_memory(b.root->object));
   return exposed_spaces(places, a) & exposed_spaces(places, b);
}

static bool
may_write(const struct opt_places *places, const struct ir_value *write, struct opt_place place,
          uint32_t size)
{
   bool is_private = (place.root ? place.root : place.base)->type == IR_PRIVATE;
   if (write->opcode == IR_OP_CALL)
      return !is_private || exposed_spaces(places, place);
   if (ir_has_property(write, IR_ORDERS) && !is_private)
      return true;
   if (!opt_pointer_count(write))
      return false;

   uint64_t written = write->opcode == IR_OP_STORE ? opt_access_size(write) : INT64_MAX;
   return opt_may_overlap(places, place, size, opt_place_of(places, ir_operand(write, 0)), written);
}

/* Every work-item runs this code, so what it never writes is the same on both sides of a barrier. */
static bool
is_never_written(const struct opt_places *places, struct opt_place place)
{
   enum ir_type space = (place.root ? place.root : place.base)->type;
   if (space == IR_CONSTANT || space == IR_ARGUMENTS)
      return true;
   return place.root && !places->usages[place.root->id].write_count &&
          !(places->written_spaces & 1U << space);
}

bool
opt_may_change(const struct opt_places *places, struct opt_place place, uint32_t size, uint32_t first,
               uint32_t end)
{
   if (is_never_written(places, place))
      return false;
   if (end - first > MAX_WRITES_SEARCHED)
      return true;
   for (uint32_t i = first; i < end; i++) {
      if (may_write(places, places->writes.items[i], place, size))
         return true;
   }
   return false;
}
