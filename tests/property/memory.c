/* Statements about memory. A work-item touches only its own slices, except between two barriers. */
#include "tests/property/generator.h"

/* Moves a pointer forward by at most `slack` bytes, in steps that are its new alignment. */
static struct place
wander(struct generator *generator, struct place place, unsigned slack)
{
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   unsigned bound = slack / place.alignment + 1, bits = random_width(generator);
   uint32_t index = one_in(random, 2) ? integer(assembler, bits, random_below(random, bound))
                                      : random_index(generator, bits, bound);

   if (one_in(random, 8)) {
      uint32_t detour =
         convert(assembler, SpvOpSConvert, integer_type(assembler, 64), random_integer(generator, 16, 1));
      place.pointer = advance(generator, place.space, place.pointer, place.alignment, detour);
      index = binary(assembler, SpvOpISub, resize(assembler, 64, index), detour);
   }
   place.pointer = advance(generator, place.space, place.pointer, place.alignment, index);
   return place;
}

/* A pointer with as much room and alignment as the pointer variable. */
static uint32_t
random_base(struct generator *generator, enum space space)
{
   const struct space_use *use = &generator->spaces[space];
   if (space == SPACE_GENERIC && one_in(&generator->random, 2))
      return to_generic(generator, random_base(generator, random_space(generator, SPACE_GENERIC)));
   if (space == SPACE_GENERIC || !generator->results || one_in(&generator->random, 3))
      return generator->variables.ids[VARIABLE_POINTERS + space];

   struct place place = {space, random_item(&generator->random, use->slices), use->alignment};
   return one_in(&generator->random, 3) ? wander(generator, place, SLICE_SIZE - ROOM).pointer : place.pointer;
}

static struct place
random_place(struct generator *generator, enum space space, unsigned size)
{
   const struct space_use *use = &generator->spaces[space];
   unsigned alignment = 1u << random_below(&generator->random, 6);
   struct place place = {space, random_base(generator, space),
                         MIN(MAX(alignment, use->access_bits / 8), use->alignment)};
   return wander(generator, place, ROOM - size);
}

struct access {
   unsigned bits, lanes;
   uint32_t lane_type, type;
   struct place place;
};

/* The place is that of a byte in front of the value. */
static void
enter_packed_struct(struct generator *generator, struct access *access)
{
   struct assembler *assembler = generator->assembler;
   uint32_t members[] = {integer_type(assembler, 8), access->type};
   uint32_t packed = append_result(assembler, &assembler->declarations, SpvOpTypeStruct, 0, members, 2);
   decorate(assembler, packed, SpvDecorationCPacked);

   struct place *place = &access->place;
   uint32_t pointer = pointer_to(generator, place->space, packed, place->pointer);
   place->pointer = emit_value(assembler, SpvOpInBoundsAccessChain,
                               pointer_type(assembler, storage_classes[place->space], access->type), pointer,
                               integer(assembler, 32, 1));
   place->alignment = 1;
}

static struct access
random_access(struct generator *generator, enum space space)
{
   static const unsigned lane_counts[] = {1, 1, 1, 1, 1, 2, 3, 4, 4, 8, 16};
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   unsigned only_bits = generator->spaces[space].access_bits;

   struct access access = {.bits = only_bits ? only_bits : random_width(generator)};
   access.lanes = random_item(random, lane_counts);
   access.lanes = MIN(access.lanes, ROOM * 8 / access.bits);
   access.lane_type = access.bits == 32 && one_in(random, 3) ? declare_type(assembler, SpvOpTypeFloat, 32)
                                                             : integer_type(assembler, access.bits);
   access.type = access.lanes > 1 ? declare_type(assembler, SpvOpTypeVector, access.lane_type, access.lanes)
                                  : access.lane_type;

   unsigned size = (access.lanes == 3 ? 4 : access.lanes) * access.bits / 8;
   bool is_packed = !only_bits && size < ROOM && one_in(random, 8);
   access.place = random_place(generator, space, size + is_packed);
   if (is_packed)
      enter_packed_struct(generator, &access);
   access.place.pointer = pointer_to(generator, space, access.type, access.place.pointer);
   return access;
}

static uint32_t
random_memory_operand(struct generator *generator)
{
   return SpvMemoryAccessAlignedMask | (one_in(&generator->random, 20) ? SpvMemoryAccessVolatileMask : 0);
}

void
load_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   struct access access = random_access(generator, random_space(generator, SPACE_COUNT));
   uint32_t value = emit_value(assembler, SpvOpLoad, access.type, access.place.pointer,
                               random_memory_operand(generator), access.place.alignment);

   for (unsigned i = 0; i < access.lanes; i += 1 + random_below(&generator->random, access.lanes / 2 + 1)) {
      uint32_t lane =
         access.lanes > 1 ? emit_value(assembler, SpvOpCompositeExtract, access.lane_type, value, i) : value;
      absorb(generator, convert(assembler, SpvOpBitcast, integer_type(assembler, access.bits), lane));
   }
}

void
store_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   struct access access = random_access(generator, random_space(generator, SPACE_CONSTANT));
   uint32_t lanes[16] = {0};
   for (unsigned i = 0; i < access.lanes; i++)
      lanes[i] = convert(assembler, SpvOpBitcast, access.lane_type,
                         random_integer(generator, access.bits, access.lanes < 4));

   uint32_t value = access.lanes > 1 ? append_result(assembler, &assembler->code, SpvOpCompositeConstruct,
                                                     access.type, lanes, access.lanes)
                                     : lanes[0];
   emit(assembler, SpvOpStore, access.place.pointer, value, random_memory_operand(generator),
        access.place.alignment);
}

/* Between two spaces, for the ends must not overlap. */
void
copy_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   struct random *random = &generator->random;
   enum space to_space = random_space(generator, SPACE_CONSTANT),
              from_space = random_space(generator, SPACE_COUNT);
   from_space = from_space == to_space || from_space == SPACE_GENERIC || to_space == SPACE_GENERIC
                   ? SPACE_CONSTANT
                   : from_space;
   unsigned size = one_in(random, 2) ? 1 + random_below(random, ROOM) : 4u << random_below(random, 3);

   struct place to = random_place(generator, to_space, size),
                from = random_place(generator, from_space, size);
   copy(generator, to, from,
        one_in(random, 4) ? random_index(generator, 64, size + 1) : integer(assembler, 64, size));
}

void
clear_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   enum space space = random_space(generator, SPACE_CONSTANT);
   unsigned size = 1 + random_below(&generator->random, ROOM);
   struct place place = random_place(generator, space, size);
   uint32_t type = array_type(assembler, integer_type(assembler, 8), size);
   emit(assembler, SpvOpStore, pointer_to(generator, space, type, place.pointer),
        intern(assembler, SpvOpConstantNull, type, NULL, 0), SpvMemoryAccessAlignedMask, place.alignment);
}

void
atomic_statement(struct generator *generator)
{
   static const SpvOp opcodes[] = {
      SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicExchange, SpvOpAtomicAnd,  SpvOpAtomicOr,
      SpvOpAtomicXor,  SpvOpAtomicUMin, SpvOpAtomicUMax,     SpvOpAtomicSMin, SpvOpAtomicSMax,
   };
   struct assembler *assembler = generator->assembler;
   enum space space = random_space(generator, SPACE_PRIVATE);
   uint32_t type = integer_type(assembler, 32), value = random_integer(generator, 32, 1);
   uint32_t scope = integer(assembler, 32, space == SPACE_GLOBAL ? SpvScopeDevice : SpvScopeWorkgroup);
   uint32_t relaxed = integer(assembler, 32, SpvMemorySemanticsMaskNone);

   if (generator->spaces[space].alignment >= 4) {
      struct place place =
         wander(generator, (struct place){space, random_base(generator, space), 4}, ROOM - 4);
      uint32_t pointer = pointer_to(generator, space, type, place.pointer);
      absorb(generator, emit_value(assembler, random_item(&generator->random, opcodes), type, pointer, scope,
                                   relaxed, value));
   } else if (space == SPACE_GLOBAL && generator->results) {
      uint32_t shared =
         advance(generator, space, generator->results, 8, integer(assembler, 64, ITEM_COUNT * INTEGER_COUNT));
      emit_value(assembler, SpvOpAtomicIAdd, type, pointer_to(generator, space, type, shared), scope, relaxed,
                 value);
   }
}

void
pointer_statement(struct generator *generator)
{
   enum space space = random_space(generator, SPACE_COUNT);
   uint32_t pointer = random_base(generator, space);
   if (one_in(&generator->random, 2)) {
      uint32_t condition = random_condition(generator, 1), other = random_base(generator, space);
      pointer = emit_value(generator->assembler, SpvOpSelect, byte_pointer_type(generator, space), condition,
                           pointer, other);
   }
   generator->variables.ids[VARIABLE_POINTERS + space] = pointer;
}

void
stored_pointer_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   if (!generator->results)
      return;
   enum space space = random_space(generator, SPACE_COUNT);
   uint32_t slot = pointer_slot(generator, space, random_index(generator, 32, 2));
   if (one_in(&generator->random, 3))
      emit(assembler, SpvOpStore, slot, random_base(generator, space));
   else
      generator->variables.ids[VARIABLE_POINTERS + space] =
         emit_value(assembler, SpvOpLoad, byte_pointer_type(generator, space), slot);
}

/* Addresses differ between runs, so only equality and differences within an object reach the results. */
void
pointer_number_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   enum space space = random_space(generator, SPACE_COUNT);
   uint32_t type = integer_type(assembler, 64), base = random_base(generator, space);
   uint32_t number = emit_value(assembler, SpvOpConvertPtrToU, type, base), other;

   switch (random_below(&generator->random, 3)) {
   case 0:
      other = emit_value(assembler, SpvOpConvertPtrToU, type, random_base(generator, space));
      generator->variables.ids[VARIABLE_FLAG] =
         emit_value(assembler, SpvOpIEqual, bool_type(assembler), number, other);
      break;
   case 1:
      other = emit_value(assembler, SpvOpConvertPtrToU, type,
                         wander(generator, (struct place){space, base, 1}, ROOM - 1).pointer);
      absorb(generator, binary(assembler, SpvOpISub, other, number));
      break;
   default:
      generator->variables.ids[VARIABLE_POINTERS + space] =
         emit_value(assembler, SpvOpConvertUToPtr, byte_pointer_type(generator, space), number);
   }
}

/* As to_local() and its kin: the generic pointer becomes the pointer of a space, if it is in that space. */
void
space_test_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   if (!generator->spaces[SPACE_GENERIC].is_used)
      return;
   enum space space = random_space(generator, SPACE_GENERIC);
   uint32_t type = byte_pointer_type(generator, space), *ids = generator->variables.ids;
   uint32_t named = emit_value(assembler, SpvOpGenericCastToPtrExplicit, type,
                               random_base(generator, SPACE_GENERIC), storage_classes[space]);
   uint32_t number = emit_value(assembler, SpvOpConvertPtrToU, integer_type(assembler, 64), named);
   ids[VARIABLE_FLAG] =
      emit_value(assembler, SpvOpINotEqual, bool_type(assembler), number, integer(assembler, 64, 0));
   ids[VARIABLE_POINTERS + space] =
      emit_value(assembler, SpvOpSelect, type, ids[VARIABLE_FLAG], named, ids[VARIABLE_POINTERS + space]);
}

/* Reads from the slice of another work-item in the group. */
void
exchange_statement(struct generator *generator)
{
   struct assembler *assembler = generator->assembler;
   enum space space = random_space(generator, SPACE_PRIVATE);
   uint32_t scope = integer(assembler, 32, SpvScopeWorkgroup);
   uint32_t order = integer(assembler, 32,
                            SpvMemorySemanticsSequentiallyConsistentMask |
                               (space == SPACE_GLOBAL ? SpvMemorySemanticsCrossWorkgroupMemoryMask
                                                      : SpvMemorySemanticsWorkgroupMemoryMask));

   uint32_t item = random_index(generator, 64, GROUP_SIZE);
   if (space == SPACE_GLOBAL) {
      item = binary(assembler, SpvOpIAdd, item, load_id(generator, generator->global_id));
      item = binary(assembler, SpvOpISub, item, load_id(generator, generator->local_id));
   }

   const struct space_use *use = &generator->spaces[space];
   unsigned bits = use->access_bits ? use->access_bits : 64;
   struct place place = {space, slice_of(generator, space, random_below(&generator->random, 2), item),
                         use->alignment};
   uint32_t type = integer_type(assembler, bits);
   uint32_t pointer = pointer_to(generator, space, type, wander(generator, place, ROOM).pointer);

   emit(assembler, SpvOpControlBarrier, scope, scope, order);
   absorb(generator,
          emit_value(assembler, SpvOpLoad, type, pointer, SpvMemoryAccessAlignedMask, place.alignment));
   emit(assembler, SpvOpControlBarrier, scope, scope, order);
}
