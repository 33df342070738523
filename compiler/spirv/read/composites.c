/* Instructions that only rearrange the leaves of values. */
#include "compiler/spirv/read/instructions.h"

#include <inttypes.h>
#include <string.h>

#define UNDEFINED_COMPONENT UINT32_MAX

static void
copy_leaves(struct ir_value **to, struct ir_value *const *from, const struct type *type)
{
   memcpy(to, from, type->leaf_count * sizeof(*to));
}

void
read_copy(struct reader *reader)
{
   if (input_forward(reader))
      return;

   const struct type *type = reader->instruction.type;
   copy_leaves(reader_results(reader), reader_value_of(reader, 0, type), type);
   reader->instruction.result->unaligned = reader_any_id(reader, 0)->unaligned;
}

/* The two types may differ in their layout, which leaves do not have. */
void
read_logical_copy(struct reader *reader)
{
   struct ir_value **results = reader_results(reader);
   struct value a = reader_value(reader, 0);
   const struct member *from = type_pieces(reader, a.type),
                       *to = type_pieces(reader, reader->instruction.type);

   for (; from->type && to->type; from++, to++)
      type_expect_same(reader, from->type, to->type);
   if (from->type || to->type)
      reader_fail(reader, "the operand and the result have different members");
   copy_leaves(results, a.leaves, a.type);
}

void
read_select(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   struct value condition = reader_value(reader, 0);
   bool by_lane = condition.type->kind == TYPE_VECTOR;
   if (by_lane)
      type_expect(reader, type, TYPE_VECTOR);
   type_expect_lanes(reader, condition.type, TYPE_BOOL, by_lane ? type->count : 1);

   struct ir_value **a = reader_value_of(reader, 1, type), **b = reader_value_of(reader, 2, type);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = ir_select(&reader->builder, condition.leaves[by_lane ? i : 0], a[i], b[i]);
}

static void
construct_vector(struct reader *reader, const struct type *type, struct ir_value **results)
{
   uint64_t filled = 0;
   for (uint32_t i = 0; i < reader->instruction.operand_count; i++) {
      struct value part = reader_value(reader, i);
      type_expect_same(reader, part.type->lane, type->lane);
      if (filled + part.type->leaf_count <= type->count)
         copy_leaves(results + filled, part.leaves, part.type);
      filled += part.type->leaf_count;
   }
   if (filled != type->count)
      reader_fail(reader, "gives %" PRIu64 " lanes to a vector of %" PRIu64, filled, type->count);
}

void
read_construct(struct reader *reader)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_COMPOSITE);
   struct ir_value **results = reader_results(reader);
   if (type->kind == TYPE_VECTOR) {
      construct_vector(reader, type, results);
      return;
   }

   reader_expect_operands(reader, type->count);
   for (uint32_t i = 0; i < type->count; i++) {
      struct member member = type_member(type, i);
      copy_leaves(results + member.first_leaf, reader_value_of(reader, i, member.type), member.type);
   }
}

/* Follows the literal indexes that start at operand `first`. */
static struct member
find_member(struct reader *reader, struct type *type, uint32_t first)
{
   struct member found = {type};
   for (uint32_t i = first; i < reader->instruction.operand_count; i++) {
      struct member inner = type_checked_member(reader, found.type, reader_word(reader, i));
      found = (struct member){inner.type, .first_leaf = found.first_leaf + inner.first_leaf};
   }
   return found;
}

/* The built-in variable whose whole value the first operand is, or null. Translators turn any dimension that
 * a work-item function is given into an index, and past the third those functions still have a value. */
static const struct id *
indexed_input(struct reader *reader)
{
   const struct id *input = reader_any_id(reader, 0)->input;
   if (input)
      type_expect_same(reader, reader->instruction.type, reader_any_id(reader, 0)->type->lane);
   return input;
}

void
read_extract(struct reader *reader)
{
   struct value whole = reader_value(reader, 0);
   struct ir_value **results = reader_results(reader);
   const struct id *input = indexed_input(reader);
   if (input) {
      reader_expect_operands(reader, 2);
      results[0] =
         input_lane(reader, input, ir_constant(reader->builder.function, IR_I32, reader_word(reader, 1)));
      return;
   }

   struct member member = find_member(reader, whole.type, 1);
   type_expect_same(reader, reader->instruction.type, member.type);
   copy_leaves(results, whole.leaves + member.first_leaf, member.type);
}

void
read_insert(struct reader *reader)
{
   struct type *type = reader->instruction.type;
   struct ir_value **results = reader_results(reader);
   struct member member = find_member(reader, type, 2);

   copy_leaves(results, reader_value_of(reader, 1, type), type);
   copy_leaves(results + member.first_leaf, reader_value_of(reader, 0, member.type), member.type);
}

static struct value
vector_operand(struct reader *reader, uint32_t index, const struct type *lane)
{
   struct value vector = reader_value(reader, index);
   type_expect(reader, vector.type, TYPE_VECTOR);
   type_expect_same(reader, vector.type->lane, lane);
   return vector;
}

void
read_shuffle(struct reader *reader)
{
   struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_VECTOR);
   reader_expect_operands(reader, 2 + type->count);
   struct value a = vector_operand(reader, 0, type->lane), b = vector_operand(reader, 1, type->lane);

   struct ir_value **results = reader_results(reader);
   for (uint32_t i = 0; i < type->count; i++) {
      uint32_t component = reader_word(reader, 2 + i);
      if (component == UNDEFINED_COMPONENT)
         results[i] = constant_leaves(reader, &(struct constant){.undefined = true}, type->lane)[0];
      else if (component < a.type->count)
         results[i] = a.leaves[component];
      else if (component < a.type->count + b.type->count)
         results[i] = b.leaves[component - a.type->count];
      else
         reader_fail(reader, "component %u is out of range", component);
   }
}

void
read_dynamic_extract(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   struct value vector = vector_operand(reader, 0, reader->instruction.type);
   struct ir_value *index = integer_lane_operand(reader, 1);

   const struct id *input = indexed_input(reader);
   struct ir_value *result = input ? input_lane(reader, input, index) : vector.leaves[0];
   for (uint64_t i = 1; !input && i < vector.type->count; i++)
      result = ir_select(builder, ir_immediate(builder, IR_OP_EQ, index, i), vector.leaves[i], result);
   reader_results(reader)[0] = result;
}

void
read_dynamic_insert(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_VECTOR);
   struct ir_value **old = reader_value_of(reader, 0, type),
                   *lane = reader_value_of(reader, 1, type->lane)[0];
   struct ir_value *index = integer_lane_operand(reader, 2), **results = reader_results(reader);

   for (uint64_t i = 0; i < type->count; i++)
      results[i] = ir_select(builder, ir_immediate(builder, IR_OP_EQ, index, i), lane, old[i]);
}
