/* Replaces a load by what an earlier access, which dominates it, read or wrote at the same place.
 *
 * Blocks are ordered so that every path between the two stays within the blocks between them, and the rest of
 * any loop that holds only the load. The writes to check are thus one stretch of a list.
 */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"

/* The last access to a lane. */
struct content {
   struct ir_value *access;
   uint32_t lane;
   uint32_t next_write; /* The first one after the access. */
};

struct key {
   uint32_t base, size;
   uint64_t offset;
};

struct forwarder {
   struct ir_function *function;
   struct opt_places places;
   struct map contents;
   uint32_t next_write;
};

static struct key
lane_key(const struct forwarder *forwarder, const struct ir_value *access, uint32_t lane)
{
   struct opt_place place = opt_place_of(&forwarder->places, ir_operand(access, 0));
   uint32_t size = ir_type_size(ir_access_type(access));
   return (struct key){place.base->id, size, place.offset + lane * size};
}

static void
remember(struct forwarder *forwarder, struct ir_value *access)
{
   struct arena *scratch = ir_scratch(forwarder->function);
   struct content *contents = arena_new_array(scratch, struct content, ir_access_lanes(access));
   for (uint32_t lane = 0; lane < ir_access_lanes(access); lane++) {
      struct key key = lane_key(forwarder, access, lane);
      contents[lane] = (struct content){access, lane, forwarder->next_write};
      *map_insert(scratch, &forwarder->contents, &key, sizeof(key)) = &contents[lane];
   }
}

static const struct content *
find_content(const struct forwarder *forwarder, const struct ir_value *load, uint32_t lane)
{
   struct key key = lane_key(forwarder, load, lane);
   const struct content *content = map_find(&forwarder->contents, &key, sizeof(key));
   if (!content || !ir_dominates(content->access->block, load->block))
      return NULL;

   uint32_t end = forwarder->next_write;
   for (const struct ir_loop *loop = load->block->loop;
        loop && !ir_loop_contains(loop, content->access->block); loop = loop->parent)
      end = forwarder->places.first_write[loop->latch->index + 1];

   struct opt_place place = opt_place_of(&forwarder->places, ir_operand(load, 0));
   place.offset = key.offset;
   return opt_may_change(&forwarder->places, place, key.size, content->next_write, end) ? NULL : content;
}

static struct ir_value *
read_content(struct ir_builder *builder, const struct content *content)
{
   struct ir_value *access = content->access;
   if (access->opcode == IR_OP_STORE)
      return ir_operand(access, 1 + content->lane);
   return ir_access_lanes(access) > 1 ? ir_extract(builder, access, content->lane) : access;
}

static bool
forward_load(const struct forwarder *forwarder, struct ir_value *load)
{
   const struct content *contents[IR_MAX_LANES];
   uint32_t count = ir_access_lanes(load);
   for (uint32_t lane = 0; lane < count; lane++) {
      if (!(contents[lane] = find_content(forwarder, load, lane)))
         return false;
   }

   struct ir_builder builder = ir_builder_before(forwarder->function, load);
   struct ir_value *lanes[IR_MAX_LANES];
   for (uint32_t lane = 0; lane < count; lane++)
      lanes[lane] = ir_reinterpret(&builder, load->type, read_content(&builder, contents[lane]));
   opt_replace_results(forwarder->function, load, count, lanes);
   return true;
}

bool
opt_forward(struct ir_function *function)
{
   ir_analyze_loops(function);
   struct forwarder forwarder = {.function = function, .places = opt_find_places(function)};
   bool changed = false;
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         forwarder.next_write += opt_is_write(value);
         if (opt_forward_extract(value) || opt_is_volatile(value))
            continue;
         if (value->opcode == IR_OP_LOAD && forward_load(&forwarder, value))
            changed = true;
         else if (value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE)
            remember(&forwarder, value);
      }
   }
   return changed;
}
