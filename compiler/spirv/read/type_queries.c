/* The parts of a type, and checks that operands have the types that an instruction needs. */
#include "compiler/spirv/read/reader.h"

#include <inttypes.h>

struct member
type_member(const struct type *composite, uint64_t index)
{
   if (composite->members)
      return composite->members[index];

   struct type *element = composite->element;
   return (struct member){element, index * element->size, index * element->leaf_count};
}

struct member
type_checked_member(struct reader *reader, const struct type *type, uint64_t index)
{
   type_expect(reader, type, TYPE_COMPOSITE);
   if (index >= type->count)
      reader_fail(reader, "index %" PRIu64 " is out of range for %" PRIu64 " members", index, type->count);
   return type_member(type, index);
}

static struct member *
list_pieces(struct reader *reader, struct member whole, struct member *next)
{
   reader_spend(reader, 1);
   if (whole.type->ir != IR_VOID && !type_is_pointer_vector(whole.type)) {
      *next = whole;
      return next + 1;
   }

   for (uint64_t i = 0; whole.type->leaf_count && i < whole.type->count; i++) {
      struct member part = type_member(whole.type, i);
      part.offset += whole.offset;
      part.first_leaf += whole.first_leaf;
      next = list_pieces(reader, part, next);
   }
   return next;
}

const struct member *
type_pieces(struct reader *reader, struct type *type)
{
   if (!type->pieces) {
      type->pieces = arena_new_array(reader->scratch, struct member, type->leaf_count + 1);
      list_pieces(reader, (struct member){type}, type->pieces);
   }
   return type->pieces;
}

const enum ir_type *
type_leaves(struct reader *reader, struct type *type)
{
   if (type->leaf_count == 1 && type->ir != IR_VOID)
      return &type->ir;

   enum ir_type *leaves = arena_new_array(reader->scratch, enum ir_type, type->leaf_count);
   for (const struct member *piece = type_pieces(reader, type); piece->type; piece++) {
      for (uint64_t lane = 0; lane < piece->type->leaf_count; lane++)
         leaves[piece->first_leaf + lane] = piece->type->ir;
   }
   return leaves;
}

static const char *
kind_name(unsigned kinds)
{
   static const char *const names[] = {
      "an integer",     "a float",         "a bool",         "a pointer", "a vector",
      "an array",       "a struct",        "a wide integer", "an event",  "void",
      "an opaque type", "a function type", "an image",       "a sampler", "a sampled image",
   };
   assert(trailing_zeros(kinds) < ARRAY_LENGTH(names));
   return names[trailing_zeros(kinds)];
}

static const char *
describe(struct reader *reader, const struct type *type)
{
   const char *name = kind_name(type->kind);
   if (type->kind & (TYPE_NUMBER | TYPE_WIDE_INTEGER))
      return arena_format(reader->scratch, "%s of %u bits", name, type->bits);
   if (type->kind == TYPE_POINTER)
      return arena_format(reader->scratch, "%s to %s", name, spirv_storage_class_name(type->storage));
   if (type->kind == TYPE_VECTOR)
      return arena_format(reader->scratch, "%s of %" PRIu64 " %s", name, type->count, ir_type_name(type->ir));
   if (type->kind & TYPE_COMPOSITE)
      return arena_format(reader->scratch, "%s of %" PRIu64 " bytes", name, type->size);
   return name;
}

void
type_expect(struct reader *reader, const struct type *type, unsigned kinds)
{
   if (type->kind & kinds)
      return;
   if (type->kind == TYPE_WIDE_INTEGER && (kinds & TYPE_INTEGER))
      reader_refuse(reader, "not supported for %s", describe(reader, type));
   reader_fail(reader, "expected %s%s, found %s", kind_name(kinds),
               is_power_of_two(kinds) ? "" : " or the like", describe(reader, type));
}

void
type_expect_same(struct reader *reader, const struct type *type, const struct type *expected)
{
   if (type->shape != expected->shape)
      reader_fail(reader, "types differ: expected %s, found %s", describe(reader, expected),
                  describe(reader, type));
}

void
type_expect_not_odd(struct reader *reader, const struct type *type)
{
   if (type_is_odd(type))
      reader_refuse(reader, "not supported for integers of %u bits", type->bits);
}

void
type_expect_sized(struct reader *reader, const struct type *type)
{
   if (type->kind & TYPE_WITHOUT_VALUES)
      reader_fail(reader, "expected a type with a size, found %s", describe(reader, type));
}

void
type_expect_lanes(struct reader *reader, const struct type *type, unsigned kinds, uint64_t count)
{
   type_expect(reader, type->lane, kinds);
   if (count && type->leaf_count != count)
      reader_fail(reader, "expected %" PRIu64 " lanes, found %s", count, describe(reader, type));
   if (type->ir == IR_F16 && !ir_target_has(reader->context, COMPILER_FEATURE_FP16))
      reader_refuse(reader, "the device has no half-precision arithmetic (capability Float16)");
}

struct type *
type_pointee(struct reader *reader, const struct type *pointer)
{
   type_expect(reader, pointer, TYPE_POINTER);
   if (!pointer->element)
      reader_fail(reader, "uses a forward pointer whose OpTypePointer has not come");
   return pointer->element;
}
