/* SPIR-V's types, with their OpenCL C layout and the way that they flatten into the IR's scalars.
 *
 * A value is a list of leaves: its scalars in order. An integer of an odd width is kept zero-extended in the
 * next wider IR type.
 */
#pragma once

#include "compiler/image.h"
#include "compiler/ir/type.h"
#include "compiler/spirv/read/grammar.h"

struct reader;

/* One bit each, so that a check can allow several. */
enum type_kind {
   TYPE_INTEGER = 1 << 0,
   TYPE_FLOAT = 1 << 1,
   TYPE_BOOL = 1 << 2,
   TYPE_POINTER = 1 << 3,
   TYPE_VECTOR = 1 << 4,
   TYPE_ARRAY = 1 << 5,
   TYPE_STRUCT = 1 << 6,
   TYPE_WIDE_INTEGER = 1 << 7, /* Past 64 bits: a struct of the low 64 and the rest. */
   TYPE_EVENT = 1 << 8,
   TYPE_VOID = 1 << 9,
   TYPE_OPAQUE = 1 << 10,
   TYPE_FUNCTION = 1 << 11,
   TYPE_IMAGE = 1 << 12,
   TYPE_SAMPLER = 1 << 13,
   TYPE_SAMPLED_IMAGE = 1 << 14, /* A struct of the two. */

   TYPE_NUMBER = TYPE_INTEGER | TYPE_FLOAT,
   TYPE_COMPOSITE = TYPE_VECTOR | TYPE_ARRAY | TYPE_STRUCT,
   TYPE_WITHOUT_VALUES = TYPE_VOID | TYPE_OPAQUE | TYPE_FUNCTION,
};

/* A part of a composite, with its place among the bytes and among the leaves of the whole. */
struct member {
   struct type *type;
   uint64_t offset;
   uint64_t first_leaf;
};

struct image_form {
   enum compiler_image_type type;
   uint32_t access; /* enum compiler_access */
};

struct type {
   enum type_kind kind;
   const void *shape; /* The same for types that differ in nothing but what their pointers point to. */

   struct type *lane; /* A vector's element; otherwise the type itself. */
   enum ir_type ir;   /* Of a scalar, or of a vector's lanes; otherwise void. */
   uint32_t bits;     /* Likewise, and of a wide integer. */

   struct type *element;   /* Also a pointer's pointee, once declared, and a function's result. */
   uint64_t count;         /* Of elements, members or parameters. */
   struct member *members; /* Also a function's parameters. */
   SpvStorageClass storage;
   bool packed;
   struct image_form image; /* Also of a sampled image. */

   uint64_t size;
   uint32_t alignment;
   uint64_t leaf_count;
   uint32_t depth;

   struct member *pieces; /* See type_pieces. */
};

struct member type_member(const struct type *composite, uint64_t index);
struct member type_checked_member(struct reader *reader, const struct type *type, uint64_t index);

/* The scalars and vectors of numbers that a value is made of, in order, up to one with a null type. */
const struct member *type_pieces(struct reader *reader, struct type *type);

/* An array with the IR type of each leaf. */
const enum ir_type *type_leaves(struct reader *reader, struct type *type);

/* Whether the type is an integer, or a vector of them, that does not fill its IR type. */
static inline bool
type_is_odd(const struct type *type)
{
   return type->lane->kind == TYPE_INTEGER && type->bits != ir_type_bits(type->ir);
}

/* SPIR-V has no such vectors, but translators write them for optimised code. */
static inline bool
type_is_pointer_vector(const struct type *type)
{
   return type->kind == TYPE_VECTOR && type->lane->kind == TYPE_POINTER;
}

/* Each of these fails the current instruction unless the type is what it asks for. */
void type_expect(struct reader *reader, const struct type *type, unsigned kinds);
void type_expect_same(struct reader *reader, const struct type *type, const struct type *expected);
void type_expect_not_odd(struct reader *reader, const struct type *type);
void type_expect_sized(struct reader *reader, const struct type *type);

/* A scalar or vector of these kinds that the target can compute with. A `count` of 0 allows any. */
void type_expect_lanes(struct reader *reader, const struct type *type, unsigned kinds, uint64_t count);

/* What a pointer type points to. */
struct type *type_pointee(struct reader *reader, const struct type *pointer);
