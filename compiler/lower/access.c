#include "compiler/lower/access.h"

#define WIDEST_ACCESS 16
#define MOST_PIECES (IR_MAX_LANES * 8)

/* Bounds the look at how an offset is computed. */
#define SEARCH_DEPTH 5

/* A part of an access that Vulkan can do at once. */
struct piece {
   unsigned start; /* Bytes into the access. */
   enum ir_type type;
   unsigned lanes;
   unsigned alignment;
};

/* The factor by which an operation multiplies its first operand, or 1. */
static uint64_t
constant_factor(const struct ir_value *value)
{
   if ((value->opcode != IR_OP_MUL && value->opcode != IR_OP_SHL) || !ir_is_constant(ir_operand(value, 1)))
      return 1;
   uint64_t bits = ir_operand(value, 1)->bits;
   return value->opcode == IR_OP_MUL ? bits : UINT64_C(1) << bits % ir_type_bits(value->type);
}

static uint64_t
known_multiple(const struct ir_value *value, unsigned depth)
{
   uint64_t multiple = constant_factor(value);
   if (ir_is_constant(value)) {
      multiple = value->bits;
   } else if (depth > 0 && (value->opcode == IR_OP_ADD || value->opcode == IR_OP_SUB)) {
      multiple =
         known_multiple(ir_operand(value, 0), depth - 1) | known_multiple(ir_operand(value, 1), depth - 1);
   } else if (depth > 0 && (multiple != 1 || value->opcode == IR_OP_ZEXT || value->opcode == IR_OP_SEXT)) {
      multiple *= known_multiple(ir_operand(value, 0), depth - 1);
   }
   multiple |= WIDEST_ACCESS;
   return multiple & -multiple;
}

unsigned
lower_known_multiple(const struct ir_value *value)
{
   return known_multiple(value, SEARCH_DEPTH);
}

/* offset / size as an i32, for an i64 offset that is a multiple of size. Dividing each term where that is
 * exact gives back the index of the source, and spares the driver a shift down and up again. */
static struct ir_value *
divide_offset(struct ir_builder *builder, struct ir_value *offset, unsigned size, unsigned depth)
{
   uint64_t factor = constant_factor(offset);
   if (size > 1 && factor != 1 && factor % size == 0) {
      struct ir_value *index = ir_resize(builder, IR_I32, ir_operand(offset, 0), false);
      return ir_immediate(builder, IR_OP_MUL, index, factor / size);
   }
   if (size > 1 && depth > 0 && (offset->opcode == IR_OP_ADD || offset->opcode == IR_OP_SUB) &&
       (known_multiple(ir_operand(offset, 0), depth) >= size ||
        known_multiple(ir_operand(offset, 1), depth) >= size)) {
      struct ir_value *a = divide_offset(builder, ir_operand(offset, 0), size, depth - 1);
      return ir_binary(builder, offset->opcode, a,
                       divide_offset(builder, ir_operand(offset, 1), size, depth - 1));
   }

   /* A single term may be negative or large, so only a whole offset can be cut to 32 bits first. */
   if (depth == SEARCH_DEPTH)
      offset = ir_resize(builder, IR_I32, offset, false);
   return ir_resize(builder, IR_I32, ir_immediate(builder, IR_OP_LSHR, offset, trailing_zeros(size)), false);
}

static struct ir_value *
element(struct ir_builder *builder, struct ir_object *object, struct ir_value *index)
{
   return ir_emit(builder, IR_OP_ELEMENT, object->space, 2,
                  (struct ir_value *[]){ir_address(builder->function, object), index});
}

static struct ir_value *
piece_pointer(struct ir_builder *builder, struct lower_place place, const struct piece *piece)
{
   if (!place.object) {
      struct ir_value *address = ir_immediate(builder, IR_OP_ADD, place.offset, piece->start);
      return ir_emit(builder, IR_OP_INT_TO_PTR, IR_GLOBAL, 1, &address);
   }
   unsigned size = ir_type_size(piece->type) * piece->lanes;
   struct ir_value *index = divide_offset(builder, place.offset, size, SEARCH_DEPTH);
   return element(builder, place.object, ir_immediate(builder, IR_OP_ADD, index, piece->start / size));
}

/* Pieces only get smaller along an access, so each is aligned to its size. */
static struct piece
next_piece(struct lower_place place, const struct ir_value *access, unsigned start)
{
   unsigned lane_size = ir_type_size(ir_access_type(access));
   unsigned left = lane_size * ir_access_lanes(access) - start;
   unsigned size = WIDEST_ACCESS;
   while (size > left && size > 1)
      size /= 2;

   /* Only the start of an object is known to be aligned, not an address. */
   unsigned alignment = MAX(access->alignment, place.object ? lower_known_multiple(place.offset) : 1);
   alignment = MIN(alignment, size);

   bool is_array = place.object && place.object->element_type != IR_VOID;
   unsigned unit = MIN(alignment, is_array ? ir_type_size(place.object->element_type) : MAX(lane_size, 4));
   unsigned lanes = is_array ? 1 : place.object ? alignment / unit : MIN(size / unit, 4);
   return (struct piece){start, ir_integer_type(unit * 8), lanes, MIN(alignment, unit * lanes)};
}

static bool
is_within_element(struct lower_place place, const struct piece *piece)
{
   return place.object && ir_type_size(piece->type) < ir_type_size(place.object->element_type);
}

/* The array element that holds a narrower piece, and the piece's position in it in bits. */
static struct ir_value *
enclosing_element(struct ir_builder *builder, struct lower_place place, const struct piece *piece,
                  struct ir_value **shift)
{
   enum ir_type type = place.object->element_type;
   struct ir_value *offset =
      ir_immediate(builder, IR_OP_ADD, ir_resize(builder, IR_I32, place.offset, false), piece->start);
   struct ir_value *byte = ir_immediate(builder, IR_OP_AND, offset, ir_type_size(type) - 1);
   *shift = ir_resize(builder, type, ir_immediate(builder, IR_OP_SHL, byte, 3), false);
   return element(builder, place.object,
                  ir_immediate(builder, IR_OP_LSHR, offset, trailing_zeros(ir_type_size(type))));
}

static void
load_piece(struct ir_builder *builder, struct lower_place place, const struct piece *piece, uint8_t flags,
           struct ir_value **values)
{
   if (!is_within_element(place, piece)) {
      struct ir_value *pointer = piece_pointer(builder, place, piece);
      ir_load(builder, piece->type, piece->lanes, pointer, piece->alignment, values)->flags = flags;
      return;
   }
   enum ir_type type = place.object->element_type;
   struct ir_value *shift, *pointer = enclosing_element(builder, place, piece, &shift);
   struct ir_value *whole = ir_load(builder, type, 1, pointer, ir_type_size(type), NULL);
   whole->flags = flags;
   values[0] = ir_resize(builder, piece->type, ir_binary(builder, IR_OP_LSHR, whole, shift), false);
}

/* Other work-items may be writing the rest of an element, so a part of one is changed by two atomics. */
static void
store_piece(struct ir_builder *builder, struct lower_place place, const struct piece *piece, uint8_t flags,
            struct ir_value *const *values)
{
   if (!is_within_element(place, piece)) {
      ir_store(builder, piece_pointer(builder, place, piece), piece->alignment, piece->lanes, values)->flags =
         flags;
      return;
   }
   enum ir_type type = place.object->element_type;
   struct ir_value *shift, *pointer = enclosing_element(builder, place, piece, &shift);
   struct ir_value *ones = ir_constant(builder->function, type, low_bits(ir_type_bits(piece->type)));
   struct ir_value *others = ir_not(builder, ir_binary(builder, IR_OP_SHL, ones, shift));
   struct ir_value *bits = ir_binary(builder, IR_OP_SHL, ir_resize(builder, type, values[0], false), shift);
   ir_atomic(builder, IR_ATOMIC_AND, 0, type, pointer, others, NULL);
   ir_atomic(builder, IR_ATOMIC_OR, 0, type, pointer, bits, NULL);
}

void
lower_load(struct ir_builder *builder, const struct ir_value *access, struct lower_place place,
           enum ir_type type, struct ir_value **lanes)
{
   struct ir_value *values[MOST_PIECES];
   for (unsigned start = 0, count = 0; start < ir_type_size(type) * access->lanes;) {
      struct piece piece = next_piece(place, access, start);
      load_piece(builder, place, &piece, access->flags, values + count);
      count += piece.lanes;
      start += ir_type_size(piece.type) * piece.lanes;
   }
   ir_repack(builder, values, 0, type, access->lanes, lanes);
}

void
lower_store(struct ir_builder *builder, const struct ir_value *access, struct lower_place place,
            struct ir_value *const *lanes)
{
   for (unsigned start = 0; start < ir_type_size(lanes[0]->type) * ir_access_lanes(access);) {
      struct piece piece = next_piece(place, access, start);
      struct ir_value *values[4];
      ir_repack(builder, lanes, start, piece.type, piece.lanes, values);
      store_piece(builder, place, &piece, access->flags, values);
      start += ir_type_size(piece.type) * piece.lanes;
   }
}

struct ir_value *
lower_atomic_pointer(struct ir_builder *builder, const struct ir_value *atomic, struct lower_place place)
{
   if (place.object && place.object->space == IR_PRIVATE)
      ir_fail(ir_context_of(builder->function), COMPILER_INVALID, "an atomic acts on private memory");
   return piece_pointer(builder, place, &(struct piece){.type = ir_access_type(atomic), .lanes = 1});
}
