/* Reads the declarations of types, and lays them out as OpenCL C does. */
#include "compiler/spirv/read/instructions.h"

#include <inttypes.h>

static const void *
find_shape(struct reader *reader, const struct type *type)
{
   bool has_element = type->element && type->kind != TYPE_POINTER;
   uint64_t member_count = type->members ? type->count : 0;
   uint64_t *key = arena_new_array(reader->scratch, uint64_t, 4 + member_count);

   key[0] = type->kind | (uint64_t)type->bits << 16 | (uint64_t)type->packed << 32;
   key[1] = type->storage | (uint64_t)type->image.type << 32 | (uint64_t)type->image.access << 48;
   key[2] = type->count;
   key[3] = has_element ? (uintptr_t)type->element->shape : 0;
   for (uint64_t i = 0; i < member_count; i++)
      key[4 + i] = (uintptr_t)type->members[i].type->shape;

   void **shape = map_insert(reader->scratch, &reader->shapes, key, (4 + member_count) * sizeof(*key));
   if (!*shape)
      *shape = key;
   return *shape;
}

static struct type *
create(struct reader *reader, struct type description)
{
   if (description.depth > SPIRV_MAX_TYPE_DEPTH)
      reader_refuse(reader, "types nest more than %u deep", SPIRV_MAX_TYPE_DEPTH);
   if (description.size > SPIRV_MAX_TYPE_SIZE)
      reader_refuse(reader, "the type is larger than %" PRIu64 " bytes", SPIRV_MAX_TYPE_SIZE);

   struct type *type = arena_copy(reader->scratch, &description, sizeof(description));
   type->lane = type->kind == TYPE_VECTOR ? type->element : type;
   type->alignment = MAX(type->alignment, 1);
   type->shape = find_shape(reader, type);
   return type;
}

static void
define(struct reader *reader, struct id *id, struct type description)
{
   id->type = create(reader, description);
   id->kind = ID_TYPE;
}

/* A bool takes a byte of memory. */
static struct type
scalar(enum type_kind kind, enum ir_type ir, uint32_t bits)
{
   uint32_t size = MAX(ir_type_size(ir), 1);
   return (struct type){
      .kind = kind,
      .ir = ir,
      .bits = bits,
      .size = size,
      .alignment = size,
      .leaf_count = 1,
   };
}

static struct type
integer(uint32_t bits)
{
   return scalar(TYPE_INTEGER, ir_integer_type(MAX(1u << bit_length(bits - 1), 8)), bits);
}

static void
add_member(struct type *whole, struct type *type)
{
   uint32_t alignment = whole->packed ? 1 : type->alignment;
   uint64_t offset = align_up(whole->size, alignment);

   whole->members[whole->count++] = (struct member){type, offset, whole->leaf_count};
   whole->size = offset + type->size;
   whole->alignment = MAX(whole->alignment, alignment);
   whole->leaf_count += type->leaf_count;
   whole->depth = MAX(whole->depth, type->depth + 1);
}

static struct type
start_struct(struct reader *reader, enum type_kind kind, uint32_t member_count)
{
   struct member *members = arena_new_array(reader->scratch, struct member, member_count);
   return (struct type){.kind = kind, .members = members, .alignment = 1};
}

static struct type *
sized_type_operand(struct reader *reader, uint32_t index)
{
   struct type *type = reader_type(reader, index);
   type_expect_sized(reader, type);
   return type;
}

void
read_simple_type(struct reader *reader)
{
   enum type_kind kind = reader->instruction.rule->operation;
   if (kind & TYPE_WITHOUT_VALUES)
      define(reader, reader->instruction.result, (struct type){.kind = kind});
   else
      define(reader, reader->instruction.result,
             kind == TYPE_BOOL ? scalar(kind, IR_BOOL, 1) : scalar(kind, IR_I64, 64));
}

void
read_image_type(struct reader *reader)
{
   struct type image = scalar(TYPE_IMAGE, IR_IMAGE, 64);
   image.image = image_read_form(reader);
   define(reader, reader->instruction.result, image);
}

void
read_sampled_image_type(struct reader *reader)
{
   struct type *image = reader_type(reader, 0);
   type_expect(reader, image, TYPE_IMAGE);

   struct type pair = start_struct(reader, TYPE_SAMPLED_IMAGE, 2);
   add_member(&pair, image);
   add_member(&pair, create(reader, scalar(TYPE_SAMPLER, IR_I64, 64)));
   pair.image = image->image;
   define(reader, reader->instruction.result, pair);
}

void
read_integer_type(struct reader *reader)
{
   uint32_t bits = reader_word(reader, 0);
   if (bits == 0 || bits > 128)
      reader_refuse(reader, "integers of %u bits are not supported", bits);
   if (bits <= 64) {
      define(reader, reader->instruction.result, integer(bits));
      return;
   }

   struct type wide = start_struct(reader, TYPE_WIDE_INTEGER, 2);
   add_member(&wide, create(reader, integer(64)));
   add_member(&wide, create(reader, scalar(TYPE_INTEGER, IR_I64, bits - 64)));
   wide.bits = bits;
   define(reader, reader->instruction.result, wide);
}

void
read_float_type(struct reader *reader)
{
   uint32_t bits = reader_word(reader, 0);
   if ((bits != 16 && bits != 32 && bits != 64) || reader->instruction.operand_count > 1)
      reader_refuse(reader, "this float format of %u bits is not supported", bits);
   define(reader, reader->instruction.result, scalar(TYPE_FLOAT, ir_float_type(bits), bits));
}

void
read_vector_type(struct reader *reader)
{
   struct type *lane = reader_type(reader, 0);
   uint32_t count = reader_word(reader, 1);
   type_expect(reader, lane, TYPE_NUMBER | TYPE_BOOL | TYPE_POINTER);
   if (count < 2 || count > IR_MAX_LANES)
      reader_refuse(reader, "vectors of %u elements are not supported", count);

   struct type vector = scalar(TYPE_VECTOR, lane->ir, lane->bits);
   vector.element = lane;
   vector.count = vector.leaf_count = count;
   vector.size = vector.alignment = lane->size << bit_length(count - 1);
   define(reader, reader->instruction.result, vector);
}

/* Translators write a runtime array for an array of no elements. */
void
read_array_type(struct reader *reader)
{
   struct type *element = sized_type_operand(reader, 0);
   uint64_t count = reader->instruction.opcode == SpvOpTypeArray ? reader_integer_constant(reader, 1) : 0;
   bool fits = count <= SPIRV_MAX_TYPE_SIZE / MAX(element->size, 1);

   define(reader, reader->instruction.result,
          (struct type){
             .kind = TYPE_ARRAY,
             .element = element,
             .count = count,
             .size = fits ? count * element->size : UINT64_MAX,
             .alignment = element->alignment,
             .leaf_count = count * element->leaf_count,
             .depth = element->depth + 1,
          });
}

void
read_struct_type(struct reader *reader)
{
   struct type type = start_struct(reader, TYPE_STRUCT, reader->instruction.operand_count);
   type.packed = id_has(reader->instruction.result, DECORATION_PACKED);
   for (uint32_t i = 0; i < reader->instruction.operand_count; i++)
      add_member(&type, sized_type_operand(reader, i));

   type.size = align_up(type.size, type.alignment);
   define(reader, reader->instruction.result, type);
}

static enum ir_type
address_space(struct reader *reader, uint32_t storage)
{
   switch (storage) {
   case SpvStorageClassFunction: return IR_PRIVATE;
   case SpvStorageClassWorkgroup: return IR_LOCAL;
   case SpvStorageClassCrossWorkgroup: return IR_GLOBAL;
   case SpvStorageClassUniformConstant:
   case SpvStorageClassInput: return IR_CONSTANT;
   case SpvStorageClassGeneric: return IR_GENERIC;
   default: reader_refuse(reader, "storage class %s is not supported", spirv_storage_class_name(storage));
   }
}

static void
declare_pointer(struct reader *reader, struct id *id, uint32_t storage)
{
   if (id->kind == ID_UNREAD) {
      struct type pointer = scalar(TYPE_POINTER, address_space(reader, storage), 64);
      pointer.storage = storage;
      define(reader, id, pointer);
   } else if (id->type->storage != storage) {
      reader_fail(reader, "the storage class differs from that of the pointer's other declaration");
   }
}

void
read_forward_pointer(struct reader *reader)
{
   struct id *id = reader_any_id(reader, 0);
   if (spirv_opcode(reader->words[id->offset]) != SpvOpTypePointer)
      reader_fail(reader, "%%%u is not a pointer type", reader_word(reader, 0));
   declare_pointer(reader, id, reader_word(reader, 1));
}

void
read_pointer_type(struct reader *reader)
{
   struct type *pointee = reader_type(reader, 1);
   declare_pointer(reader, reader->instruction.result, reader_word(reader, 0));
   reader->instruction.result->type->element = pointee;
}

void
read_function_type(struct reader *reader)
{
   struct type type = start_struct(reader, TYPE_FUNCTION, reader->instruction.operand_count - 1);
   type.element = reader_type(reader, 0);
   for (uint32_t i = 1; i < reader->instruction.operand_count; i++)
      add_member(&type, sized_type_operand(reader, i));
   define(reader, reader->instruction.result, type);
}
