/* Replaces private objects by SSA values, and drops the writes to those that nothing reads.
 *
 * An object qualifies if it is only loaded and stored at constant offsets. It is cut wherever a lane of an
 * access begins or ends, and each piece is a variable, so unions and casts need no special case.
 */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"
#include "compiler/opt/ssa.h"

#define MAX_OBJECT_SIZE 8192
#define MAX_ROUNDS 16

struct byte {
   bool is_cut;       /* A lane begins here, or ends just before. */
   enum ir_type type; /* Of the piece that begins here; until the pieces are made, of a lane that does. */
   struct opt_variable *variable;
};

struct promotion {
   struct ir_function *function;
   struct opt_places places;
   struct opt_ssa ssa;
   struct byte **bytes; /* By the id of the address. */
   uint32_t *extents;   /* Likewise: the end of the last access, which may be past that of the object. */
   bool changed, found_pointer, met_escape;
};

/* The address of the private object that the value accesses, if all accesses to that are in plain sight. */
static struct ir_value *
private_root(struct promotion *promotion, const struct ir_value *value)
{
   if (!opt_pointer_count(value))
      return NULL;
   struct ir_value *root = opt_place_of(&promotion->places, ir_operand(value, 0)).root;
   if (!root || root->type != IR_PRIVATE)
      return NULL;
   const struct opt_usage *usage = &promotion->places.usages[root->id];
   promotion->met_escape |= usage->escapes;
   return usage->escapes || usage->is_pinned ? NULL : root;
}

static uint64_t
offset_of(const struct promotion *promotion, const struct ir_value *access)
{
   return opt_place_of(&promotion->places, ir_operand(access, 0)).offset;
}

struct planned {
   struct ir_value *access, *root;
   uint64_t offset;
};

typedef ARRAY(struct planned) plan;

static plan
find_accesses(struct promotion *promotion)
{
   plan accesses = {0};
   ir_for_each_block (block, promotion->function) {
      ir_for_each_value (value, block) {
         struct ir_value *root = private_root(promotion, value);
         if (!root)
            continue;
         const struct opt_usage *usage = &promotion->places.usages[root->id];
         if (!usage->is_read) {
            ir_remove(value);
            promotion->changed = true;
         } else if (!usage->is_indexed && root->object->size <= MAX_OBJECT_SIZE) {
            uint64_t offset = offset_of(promotion, value);
            array_push(ir_scratch(promotion->function), &accesses, (struct planned){value, root, offset});
            if (offset < root->object->size)
               promotion->extents[root->id] =
                  MAX(promotion->extents[root->id], offset + opt_access_size(value));
         }
      }
   }
   return accesses;
}

static void
cut(struct promotion *promotion, struct planned planned)
{
   struct byte **bytes = &promotion->bytes[planned.root->id];
   if (!*bytes)
      *bytes = ir_scratch_array(promotion->function, struct byte, promotion->extents[planned.root->id] + 1);

   enum ir_type type = ir_access_type(planned.access);
   struct byte *byte = *bytes + planned.offset;
   byte->is_cut = true;
   for (unsigned lane = ir_access_lanes(planned.access); lane; lane--) {
      /* The order of the types prefers pointers, whose roots matter, and then floats. */
      byte->type = MAX(byte->type, type);
      byte += ir_type_size(type);
      byte->is_cut = true;
   }
}

/* Makes the piece that begins at a byte on its first use. */
static struct opt_variable *
piece_at(struct promotion *promotion, struct byte *byte)
{
   if (!byte->variable) {
      unsigned size = 1;
      while (!byte[size].is_cut)
         size++;
      size = 1U << opt_log2(size);
      if (ir_type_size(byte->type) != size)
         byte->type = ir_integer_type(size * 8);
      byte->variable = opt_ssa_variable(&promotion->ssa, byte->type);
      promotion->found_pointer |= ir_type_is_pointer(byte->type);
   }
   return byte->variable;
}

/* `bytes` is null if the load is outside its object. */
static void
promote_load(struct promotion *promotion, struct ir_value *load, struct byte *bytes)
{
   struct ir_builder builder = ir_builder_before(promotion->function, load);
   struct ir_value *results[IR_MAX_LANES];
   unsigned lanes = ir_access_lanes(load), size = ir_type_size(load->type);
   for (unsigned lane = 0; lane < lanes; lane++) {
      if (!bytes) {
         results[lane] = ir_undefined(promotion->function, load->type);
         continue;
      }
      struct ir_value *pieces[8];
      for (unsigned i = 0, end = 0; end < size; i++) {
         pieces[i] =
            opt_ssa_read(&promotion->ssa, piece_at(promotion, &bytes[lane * size + end]), load->block);
         end += ir_type_size(pieces[i]->type);
      }
      ir_repack(&builder, pieces, 0, load->type, 1, &results[lane]);
   }
   opt_replace_results(promotion->function, load, lanes, results);
}

static void
promote_store(struct promotion *promotion, struct ir_value *store, struct byte *bytes)
{
   struct ir_builder builder = ir_builder_before(promotion->function, store);
   for (uint32_t i = 1; bytes && i < store->operand_count; i++) {
      struct ir_value *lane = ir_operand(store, i);
      unsigned size = ir_type_size(lane->type);
      for (unsigned offset = 0; offset < size; offset += ir_type_size(bytes[offset].type)) {
         struct opt_variable *variable = piece_at(promotion, &bytes[offset]);
         struct ir_value *piece;
         ir_repack(&builder, &lane, offset, bytes[offset].type, 1, &piece);
         opt_ssa_write(&promotion->ssa, variable, store->block, piece);
      }
      bytes += size;
   }
   ir_remove(store);
}

static void
promote_round(struct promotion *promotion)
{
   plan accesses = find_accesses(promotion);
   if (!accesses.count)
      return;

   array_for_each (planned, &accesses) {
      if (planned.offset < planned.root->object->size)
         cut(promotion, planned);
   }
   array_for_each (planned, &accesses) {
      bool is_inside = planned.offset < planned.root->object->size;
      struct byte *bytes = is_inside ? promotion->bytes[planned.root->id] + planned.offset : NULL;
      (planned.access->opcode == IR_OP_LOAD ? promote_load : promote_store)(promotion, planned.access, bytes);
   }
   opt_ssa_finish(&promotion->ssa);
   opt_forward_extracts(promotion->function);
   promotion->changed = true;
}

bool
opt_promote(struct ir_function *function)
{
   ir_analyze_dominance(function);
   bool changed = false;

   /* An object whose address was kept in a variable comes into sight once that variable is gone. */
   for (unsigned round = 0; round < MAX_ROUNDS; round++) {
      struct promotion promotion = {
         .function = function,
         .places = opt_find_places(function),
         .ssa = {.function = function},
         .bytes = ir_scratch_array(function, struct byte *, function->value_count),
         .extents = ir_scratch_array(function, uint32_t, function->value_count),
      };
      promote_round(&promotion);
      changed |= promotion.changed;
      if (!promotion.found_pointer || !promotion.met_escape)
         break;
   }
   return changed;
}
