/* Keeps in a register what a loop of one block stores to a fixed place, as in `c[i] += a[k]`: a phi takes the
 * place of the load, and the store waits until after the loop if nothing else can read it. */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"

#define MAX_WRITES 16

struct carry {
   struct ir_value *store;
   struct ir_value *load; /* Of the same lanes, earlier in the block; or null. */
   bool has_other_reader;
};

static bool
reads_same_lanes(const struct ir_value *value, const struct ir_value *store)
{
   return value->opcode == IR_OP_LOAD && !opt_is_volatile(value) &&
          ir_operand(value, 0) == ir_operand(store, 0) && value->type == ir_access_type(store) &&
          ir_access_lanes(value) == ir_access_lanes(store);
}

static bool
may_read(const struct opt_places *places, const struct ir_value *value, struct opt_place place, uint32_t size)
{
   if (value->opcode != IR_OP_LOAD)
      return ir_has_property(value, IR_READS | IR_WRITES) && value->opcode != IR_OP_STORE;
   return opt_may_overlap(places, place, size, opt_place_of(places, ir_operand(value, 0)),
                          opt_access_size(value));
}

static struct carry
find_readers(const struct opt_places *places, struct ir_value *store, struct opt_place place)
{
   struct carry carry = {store};
   bool is_earlier = true;
   ir_for_each_value (value, store->block) {
      is_earlier &= value != store;
      if (is_earlier && !carry.load && reads_same_lanes(value, store))
         carry.load = value;
      else
         carry.has_other_reader |= may_read(places, value, place, opt_access_size(store));
   }
   return carry;
}

static void
replace_load(struct ir_function *function, const struct ir_loop *loop, const struct carry *carry)
{
   struct ir_builder builder = ir_builder_before(function, loop->preheader->last);
   struct ir_value *load = carry->load, *lanes[IR_MAX_LANES];
   unsigned count = ir_access_lanes(load);
   ir_load(&builder, load->type, count, ir_operand(load, 0), load->alignment, lanes);
   for (unsigned i = 0; i < count; i++) {
      struct ir_value *phi = ir_phi(function, loop->header, load->type);
      ir_add_operand(function, phi, lanes[i]);
      ir_add_operand(function, phi, ir_operand(carry->store, 1 + i));
      lanes[i] = phi;
   }
   opt_replace_results(function, load, count, lanes);
}

static bool
carry_loop(struct ir_function *function, const struct opt_places *places, const struct ir_loop *loop)
{
   struct ir_block *block = loop->header, *after = NULL;
   uint32_t first = places->first_write[block->index], end = places->first_write[block->index + 1];
   bool changed = false;
   for (uint32_t i = first; i < end && end - first <= MAX_WRITES; i++) {
      struct ir_value *store = places->writes.items[i];
      if (store->opcode != IR_OP_STORE || opt_is_volatile(store) || ir_operand(store, 0)->block == block)
         continue;
      struct opt_place place = opt_place_of(places, ir_operand(store, 0));
      uint32_t size = opt_access_size(store);
      if (opt_may_change(places, place, size, first, i) || opt_may_change(places, place, size, i + 1, end))
         continue;

      struct carry carry = find_readers(places, store, place);
      if (carry.load)
         replace_load(function, loop, &carry);
      if (!carry.has_other_reader) {
         after =
            after ? after : ir_split_edge(function, block, block->successors[block->successors[0] == block]);
         opt_move_to(store, after);
      }
      changed |= carry.load || !carry.has_other_reader;
   }
   return changed;
}

bool
opt_carry(struct ir_function *function)
{
   ir_loop_list loops = ir_analyze_loops(function);
   if (!loops.count)
      return false;

   struct opt_places places = opt_find_places(function);
   bool changed = false;
   array_for_each (loop, &loops) {
      if (loop->header == loop->latch && loop->latch->successors[1])
         changed |= carry_loop(function, &places, loop);
   }
   if (changed)
      opt_forward_extracts(function);
   return changed;
}
