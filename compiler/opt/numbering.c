/* Value numbering in one hash table. Of equal values in unrelated blocks it keeps the latest, which is the
 * one that can dominate what follows in reverse postorder. */
#include "compiler/opt/numbering.h"

#include "compiler/ir/graph.h"

#define FIRST_CAPACITY 64
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

struct opt_numbered {
   struct ir_value *value;
   uint32_t hash;
};

/* Flags count: merging `add.nsw` with `add` would give one's users the other's promise. */
static uint32_t
hash_value(const struct ir_value *value)
{
   uint64_t hash = value->opcode | value->type << 8 | value->flags << 16;
   hash ^= (value->opcode == IR_OP_PHI ? value->block->index : value->bits) << 24;
   bool commutes = ir_has_property(value, IR_COMMUTATIVE);
   ir_for_each_operand (operand, value) {
      uint64_t mixed = (operand->id + 1) * GOLDEN_RATIO;
      hash = (commutes ? hash : hash * GOLDEN_RATIO) + (mixed ^ mixed >> 32);
   }
   return hash * GOLDEN_RATIO >> 32;
}

static bool
are_equal(const struct ir_value *a, const struct ir_value *b)
{
   if (a->opcode != b->opcode || a->type != b->type || a->flags != b->flags || a->lanes != b->lanes ||
       a->bits != b->bits || a->operand_count != b->operand_count ||
       (a->opcode == IR_OP_PHI && a->block != b->block))
      return false;
   if (ir_has_property(a, IR_COMMUTATIVE) && ir_operand(a, 0) == ir_operand(b, 1))
      return ir_operand(a, 1) == ir_operand(b, 0);
   for (uint32_t i = 0; i < a->operand_count; i++) {
      if (ir_operand(a, i) != ir_operand(b, i))
         return false;
   }
   return true;
}

/* The slot of the value's equal, or else a free one. */
static struct opt_numbered *
find_slot(const struct opt_numbering *numbering, const struct ir_value *value, uint32_t hash)
{
   for (uint32_t i = hash;; i++) {
      struct opt_numbered *slot = &numbering->slots[i & (numbering->capacity - 1)];
      if (!slot->value || (slot->hash == hash && are_equal(slot->value, value)))
         return slot;
   }
}

static void
grow(struct opt_numbering *numbering)
{
   struct opt_numbering old = *numbering;
   numbering->capacity = MAX(FIRST_CAPACITY, old.capacity * 4);
   numbering->slots = ir_scratch_array(numbering->function, struct opt_numbered, numbering->capacity);
   for (uint32_t i = 0; i < old.capacity; i++) {
      if (old.slots[i].value)
         *find_slot(numbering, old.slots[i].value, old.slots[i].hash) = old.slots[i];
   }
}

struct ir_value *
opt_find_equal(struct opt_numbering *numbering, struct ir_value *value)
{
   if (numbering->count * 2 >= numbering->capacity)
      grow(numbering);

   uint32_t hash = hash_value(value);
   struct opt_numbered *slot = find_slot(numbering, value, hash);
   if (slot->value && slot->value != value && slot->value->block &&
       ir_dominates(slot->value->block, value->block))
      return slot->value;
   numbering->count += !slot->value;
   *slot = (struct opt_numbered){value, hash};
   return NULL;
}
