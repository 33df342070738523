/* Loads, stores and copies. An aggregate takes one access for each of its scalars and vectors. */
#include "compiler/spirv/read/instructions.h"

/* A constant with more leaves is stored by a copy from constant memory. */
#define MOST_STORED_CONSTANTS 64

static struct access
advance(struct reader *reader, struct access access, uint64_t offset)
{
   if (offset) {
      access.pointer = ir_immediate(&reader->builder, IR_OP_PTR_ADD, access.pointer, offset);
      access.alignment = MIN(access.alignment, offset & -offset);
   }
   return access;
}

static void
load(struct reader *reader, struct access access, enum ir_type type, unsigned lanes,
     struct ir_value **results)
{
   ir_load(&reader->builder, type, lanes, access.pointer, access.alignment, results)->flags = access.flags;
}

static void
store(struct reader *reader, struct access access, unsigned lanes, struct ir_value *const *values)
{
   ir_store(&reader->builder, access.pointer, access.alignment, lanes, values)->flags = access.flags;
}

/* An odd integer takes exactly the bytes that hold its bits, in parts whose sizes are powers of two. */
static unsigned
next_part(struct reader *reader, const struct type *type, unsigned done)
{
   if (type->kind == TYPE_VECTOR)
      reader_refuse(reader, "vectors of %u-bit integers are not supported in memory", type->bits);
   unsigned left = divide_up(type->bits, 8) - done;
   return left ? 1u << (bit_length(left) - 1) : 0;
}

static struct ir_value *
load_odd(struct reader *reader, struct access access, const struct type *type)
{
   struct ir_builder *builder = &reader->builder;
   struct ir_value *whole = ir_constant(builder->function, type->ir, 0);

   for (unsigned done = 0, size; (size = next_part(reader, type, done)); done += size) {
      struct ir_value *part;
      load(reader, advance(reader, access, done), ir_integer_type(8 * size), 1, &part);
      part = ir_immediate(builder, IR_OP_SHL, ir_resize(builder, type->ir, part, false), 8 * done);
      whole = ir_binary(builder, IR_OP_OR, whole, part);
   }
   return integer_wrap(reader, type, whole);
}

static void
store_odd(struct reader *reader, struct access access, const struct type *type, struct ir_value *value)
{
   for (unsigned done = 0, size; (size = next_part(reader, type, done)); done += size) {
      struct ir_value *part;
      ir_repack(&reader->builder, &value, done, ir_integer_type(8 * size), 1, &part);
      store(reader, advance(reader, access, done), 1, &part);
   }
}

static void
load_piece(struct reader *reader, struct access access, const struct type *type, struct ir_value **leaves)
{
   if (type_is_odd(type)) {
      leaves[0] = load_odd(reader, access, type);
      return;
   }

   load(reader, access, type->ir == IR_BOOL ? IR_I8 : type->ir, type->leaf_count, leaves);
   for (uint64_t i = 0; type->ir == IR_BOOL && i < type->leaf_count; i++)
      leaves[i] = ir_immediate(&reader->builder, IR_OP_NE, leaves[i], 0);
}

static void
store_piece(struct reader *reader, struct access access, const struct type *type, struct ir_value **leaves)
{
   struct ir_function *function = reader->builder.function;
   if (type_is_odd(type)) {
      store_odd(reader, access, type, leaves[0]);
      return;
   }

   struct ir_value *bytes[IR_MAX_LANES];
   for (uint64_t i = 0; type->ir == IR_BOOL && i < type->leaf_count; i++)
      bytes[i] = ir_select(&reader->builder, leaves[i], ir_constant(function, IR_I8, 1),
                           ir_constant(function, IR_I8, 0));
   store(reader, access, type->leaf_count, type->ir == IR_BOOL ? bytes : leaves);
}

void
memory_load(struct reader *reader, struct access access, struct type *type, struct ir_value **leaves)
{
   for (const struct member *piece = type_pieces(reader, type); piece->type; piece++)
      load_piece(reader, advance(reader, access, piece->offset), piece->type, leaves + piece->first_leaf);
}

void
memory_copy(struct reader *reader, struct access to, struct access from, struct ir_value *size)
{
   struct ir_value *copy = ir_emit(&reader->builder, IR_OP_COPY, IR_VOID, 3,
                                   (struct ir_value *[]){to.pointer, from.pointer, size});
   copy->alignment = MIN(to.alignment, from.alignment);
   copy->flags = to.flags | from.flags;
}

static void
copy_constant(struct reader *reader, struct access access, const struct id *constant)
{
   struct ir_function *function = reader->builder.function;
   struct ir_object *object = variable_create(reader, constant, IR_CONSTANT, constant->type);
   constant_initialize(reader, object, constant);

   struct access from = {ir_address(function, object), object->alignment};
   memory_copy(reader, access, from, ir_constant(function, IR_I64, object->size));
}

void
memory_store_operand(struct reader *reader, struct access access, struct type *type, uint32_t index)
{
   const struct id *id = reader_any_id(reader, index);
   if (id->kind == ID_CONSTANT && type->leaf_count > MOST_STORED_CONSTANTS) {
      type_expect_same(reader, id->type, type);
      copy_constant(reader, access, id);
      return;
   }

   struct ir_value **leaves = reader_value_of(reader, index, type);
   for (const struct member *piece = type_pieces(reader, type); piece->type; piece++)
      store_piece(reader, advance(reader, access, piece->offset), piece->type, leaves + piece->first_leaf);
}

void
memory_expect_writable(struct reader *reader, const struct ir_value *pointer)
{
   if (pointer->type == IR_CONSTANT)
      reader_fail(reader, "writes to read-only memory");
}

/* An access through a pointer operand, as it is without memory operands. */
static struct access
pointer_operand(struct reader *reader, uint32_t index, struct type **pointee)
{
   struct ir_value *pointer = reader_scalar(reader, index, TYPE_POINTER);
   const struct id *id = reader_any_id(reader, index);
   *pointee = type_pointee(reader, id->type);

   uint32_t alignment = id->unaligned ? 1 : (*pointee)->alignment;
   if (id->decorations->alignment)
      alignment = MIN(alignment, id->decorations->alignment);
   return (struct access){pointer, alignment, id_has(id, DECORATION_VOLATILE) ? IR_FLAG_VOLATILE : 0};
}

/* Applies the memory operands at `index`, if there are any, and returns the index after them. */
static uint32_t
apply_memory_operands(struct reader *reader, uint32_t index, struct access *access)
{
   const uint32_t known =
      SpvMemoryAccessVolatileMask | SpvMemoryAccessAlignedMask | SpvMemoryAccessNontemporalMask;
   if (index == reader->instruction.operand_count)
      return index;

   uint32_t mask = reader_word(reader, index++);
   if (mask & ~known)
      reader_refuse(reader, "memory operands %#x are not supported", mask & ~known);
   if (mask & SpvMemoryAccessVolatileMask)
      access->flags |= IR_FLAG_VOLATILE;
   if (!(mask & SpvMemoryAccessAlignedMask))
      return index;

   /* Translators write zero where LLVM does not know. */
   uint32_t alignment = MAX(reader_word(reader, index), 1);
   if (!is_power_of_two(alignment))
      reader_fail(reader, "alignment %u is not a power of two", alignment);
   access->alignment = MIN(alignment, SPIRV_MAX_ALIGNMENT);
   return index + 1;
}

void
read_load(struct reader *reader)
{
   if (reader_any_id(reader, 0)->kind == ID_INPUT) {
      read_input_load(reader);
      return;
   }

   struct type *type;
   struct access access = pointer_operand(reader, 0, &type);
   type_expect_same(reader, reader->instruction.type, type);
   reader_expect_operands(reader, apply_memory_operands(reader, 1, &access));
   memory_load(reader, access, type, reader_results(reader));
}

void
read_store(struct reader *reader)
{
   struct type *type;
   struct access access = pointer_operand(reader, 0, &type);
   memory_expect_writable(reader, access.pointer);
   reader_expect_operands(reader, apply_memory_operands(reader, 2, &access));
   memory_store_operand(reader, access, type, 1);
}

void
read_memory_copy(struct reader *reader)
{
   struct type *to_type, *from_type;
   struct access to = pointer_operand(reader, 0, &to_type), from = pointer_operand(reader, 1, &from_type);
   memory_expect_writable(reader, to.pointer);

   bool is_sized = reader->instruction.opcode == SpvOpCopyMemorySized;
   if (!is_sized) {
      type_expect_sized(reader, to_type);
      type_expect_same(reader, from_type, to_type);
   }
   struct ir_value *size = is_sized ? integer_operand(reader, 2, false)
                                    : ir_constant(reader->builder.function, IR_I64, to_type->size);

   /* One set of memory operands stands for both sides. */
   uint32_t first = is_sized ? 3 : 2, second = apply_memory_operands(reader, first, &to);
   bool has_two = second < reader->instruction.operand_count;
   reader_expect_operands(reader, apply_memory_operands(reader, has_two ? second : first, &from));
   memory_copy(reader, to, from, size);
}
