/* Splits copies and fills of a small constant size into loads and stores, which the other passes see through.
 *
 * The pieces follow the types with which the same bytes are accessed elsewhere, so that a struct's pointers
 * stay pointers and an array of floats stays one.
 */
#include "compiler/opt/edit.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/places.h"

#define MAX_SHARED_SIZE 128
#define MAX_PRIVATE_SIZE 1024 /* Splitting may let the whole object leave memory. */
#define MAX_WIDE_SIZE 16

struct layout {
   uint8_t *types;       /* Of the lane that begins at each byte of a private object; else IR_VOID. */
   enum ir_type element; /* The type of the first access. */
   bool is_mixed;        /* Some access has another. */
};

struct splitter {
   struct ir_function *function;
   struct opt_places places;
   struct layout *layouts; /* By the id of the address. */
};

static bool
is_small_private(const struct ir_value *root)
{
   return root && root->type == IR_PRIVATE && root->object->size <= MAX_PRIVATE_SIZE;
}

/* The entry of the layout for the byte `offset` past a pointer, or null if it has none. */
static uint8_t *
type_slot(const struct splitter *splitter, struct ir_value *pointer, uint64_t offset)
{
   struct opt_place place = opt_place_of(&splitter->places, pointer);
   offset += place.offset;
   if (!is_small_private(place.root) || place.base != place.root || offset >= place.root->object->size)
      return NULL;
   struct layout *layout = &splitter->layouts[place.root->id];
   if (!layout->types)
      layout->types = ir_scratch_array(splitter->function, uint8_t, place.root->object->size);
   return &layout->types[offset];
}

static void
note_access(const struct splitter *splitter, const struct ir_value *access)
{
   struct ir_value *pointer = ir_operand(access, 0);
   const struct ir_value *root = opt_place_of(&splitter->places, pointer).root;
   if (!root)
      return;

   enum ir_type type = ir_access_type(access);
   struct layout *layout = &splitter->layouts[root->id];
   if (!layout->element)
      layout->element = type;
   layout->is_mixed |= layout->element != type;
   for (uint32_t offset = 0; offset < opt_access_size(access); offset += ir_type_size(type)) {
      uint8_t *slot = type_slot(splitter, pointer, offset);
      if (slot)
         *slot = MAX(*slot, type);
   }
}

/* What is known about one side of a copy holds for the other. */
static void
share_layouts(const struct splitter *splitter, const struct ir_value *copy)
{
   for (uint64_t offset = 0; copy->opcode == IR_OP_COPY && offset < ir_operand(copy, 2)->bits; offset++) {
      uint8_t *to = type_slot(splitter, ir_operand(copy, 0), offset);
      uint8_t *from = type_slot(splitter, ir_operand(copy, 1), offset);
      if (!to || !from)
         return;
      *to = *from = MAX(*to, *from);
   }
}

/* The type with which other code accesses the bytes at `offset`, or IR_VOID. */
static enum ir_type
usual_type(const struct splitter *splitter, const struct ir_value *transfer, uint64_t offset)
{
   enum ir_type element = IR_VOID;
   for (unsigned i = 0; i < opt_pointer_count(transfer); i++) {
      const uint8_t *slot = type_slot(splitter, ir_operand(transfer, i), offset);
      if (slot && *slot)
         return *slot;
      const struct ir_value *root = opt_place_of(&splitter->places, ir_operand(transfer, i)).root;
      if (root && !element && !splitter->layouts[root->id].is_mixed)
         element = splitter->layouts[root->id].element;
   }
   return element;
}

static enum ir_type
choose_type(const struct splitter *splitter, const struct ir_value *transfer, uint64_t offset)
{
   uint64_t left = ir_operand(transfer, 2)->bits - offset;
   unsigned room =
      MIN(opt_alignment_at(transfer->alignment, offset), 1U << opt_log2(MIN(left, MAX_WIDE_SIZE)));
   enum ir_type type = usual_type(splitter, transfer, offset);
   return type && ir_type_size(type) <= room ? type : ir_integer_type(MIN(room, 4) * 8);
}

static void
transfer_lanes(struct ir_builder *builder, const struct ir_value *transfer, uint64_t offset,
               enum ir_type type, unsigned count)
{
   uint32_t alignment = opt_alignment_at(transfer->alignment, offset);
   struct ir_value *source = ir_operand(transfer, 1), *lanes[IR_MAX_LANES];
   if (transfer->opcode == IR_OP_COPY) {
      struct ir_value *from = ir_immediate(builder, IR_OP_PTR_ADD, source, offset);
      ir_load(builder, type, count, from, alignment, lanes)->flags = transfer->flags;
   } else {
      struct ir_value *byte = ir_resize(builder, ir_integer_type(ir_type_bits(type)), source, false);
      struct ir_value *pattern = ir_immediate(builder, IR_OP_MUL, byte, UINT64_MAX / 0xff);
      lanes[0] = ir_reinterpret(builder, type, pattern);
      for (unsigned i = 1; i < count; i++)
         lanes[i] = lanes[0];
   }
   struct ir_value *to = ir_immediate(builder, IR_OP_PTR_ADD, ir_operand(transfer, 0), offset);
   ir_store(builder, to, alignment, count, lanes)->flags = transfer->flags;
}

static void
split(const struct splitter *splitter, struct ir_value *transfer)
{
   struct ir_builder builder = ir_builder_before(splitter->function, transfer);
   uint64_t size = ir_operand(transfer, 2)->bits;
   for (uint64_t offset = 0, end; offset < size; offset = end) {
      enum ir_type type = choose_type(splitter, transfer, offset);
      end = offset + ir_type_size(type);
      while (end < size && end % MAX_WIDE_SIZE && end - offset < MAX_WIDE_SIZE &&
             choose_type(splitter, transfer, end) == type)
         end += ir_type_size(type);
      transfer_lanes(&builder, transfer, offset, type, (end - offset) / ir_type_size(type));
   }
   ir_remove(transfer);
}

static bool
is_worth_splitting(const struct splitter *splitter, const struct ir_value *transfer)
{
   uint64_t limit = MAX_SHARED_SIZE;
   for (unsigned i = 0; i < opt_pointer_count(transfer); i++) {
      if (is_small_private(opt_place_of(&splitter->places, ir_operand(transfer, i)).root))
         limit = MAX_PRIVATE_SIZE;
   }
   return ir_is_constant(ir_operand(transfer, 2)) && ir_operand(transfer, 2)->bits <= limit;
}

bool
opt_copies(struct ir_function *function)
{
   ir_analyze_dominance(function);
   struct splitter splitter = {
      .function = function,
      .places = opt_find_places(function),
      .layouts = ir_scratch_array(function, struct layout, function->value_count),
   };
   opt_value_list transfers = {0};
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_LOAD || value->opcode == IR_OP_STORE)
            note_access(&splitter, value);
         if ((value->opcode == IR_OP_COPY || value->opcode == IR_OP_FILL) &&
             is_worth_splitting(&splitter, value))
            array_push(ir_scratch(function), &transfers, value);
      }
   }

   array_for_each (transfer, &transfers)
      share_layouts(&splitter, transfer);
   array_for_each_reverse (transfer, &transfers)
      share_layouts(&splitter, transfer);
   array_for_each (transfer, &transfers)
      split(&splitter, transfer);
   return transfers.count;
}
