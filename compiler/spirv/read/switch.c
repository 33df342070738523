/* OpSwitch as a balanced tree of two-way branches.
 *
 * The tree reaches each target through one landing block, so a phi has one operand for the whole switch
 * however many cases lead to it.
 */
#include "compiler/spirv/read/instructions.h"

#include <inttypes.h>
#include <stdlib.h>

struct switch_case {
   uint64_t value;
   struct ir_block *target;
};

struct tree {
   struct ir_function *function;
   struct ir_value *selector;
   struct ir_block *otherwise;
};

/* The sorted cases that are left once the selector is known to lie between two values. */
struct range {
   const struct switch_case *cases;
   uint32_t count;
   uint64_t lowest, highest;
};

static struct ir_block *
landing(struct reader *reader, uint32_t index)
{
   struct block *target = block_target(reader, index);
   if (target->mark != reader->instruction.offset) {
      target->mark = reader->instruction.offset;
      target->landing = ir_block_create(reader->builder.function);
      struct ir_builder builder = ir_builder_at_end(reader->builder.function, target->landing);
      ir_jump(&builder, target->ir);
   }
   return target->landing;
}

static void
branch(const struct tree *tree, struct ir_block *block, enum ir_opcode comparison, uint64_t value,
       struct ir_block *if_true, struct ir_block *if_false)
{
   struct ir_builder builder = ir_builder_at_end(tree->function, block);
   struct ir_value *operands[] = {tree->selector, ir_constant(tree->function, tree->selector->type, value)};
   ir_branch(&builder, ir_emit(&builder, comparison, IR_BOOL, 2, operands), if_true, if_false);
}

/* Returns the block that handles the range. Each level of the recursion halves it. */
static struct ir_block *
build_range(const struct tree *tree, struct range range)
{
   if (range.count == 0)
      return tree->otherwise;
   if (range.lowest == range.highest)
      return range.cases->target;

   struct ir_block *block = ir_block_create(tree->function);
   if (range.count == 1) {
      branch(tree, block, IR_OP_EQ, range.cases->value, range.cases->target, tree->otherwise);
      return block;
   }

   uint32_t half = range.count / 2;
   uint64_t pivot = range.cases[half].value;
   struct ir_block *below = build_range(tree, (struct range){range.cases, half, range.lowest, pivot - 1});
   struct ir_block *above =
      build_range(tree, (struct range){range.cases + half, range.count - half, pivot, range.highest});
   branch(tree, block, IR_OP_ULT, pivot, below, above);
   return block;
}

static int
compare_cases(const void *a, const void *b)
{
   const struct switch_case *x = a, *y = b;
   return (x->value > y->value) - (x->value < y->value);
}

/* The selector has not been read yet, so its type comes from the instruction that defines it. */
static const struct type *
selector_type(struct reader *reader)
{
   struct instruction current = reader->instruction;
   reader_enter(reader, reader_any_id(reader, 0)->offset);
   const struct type *type = reader->instruction.type;

   reader->instruction = current;
   if (!type)
      reader_fail(reader, "%%%u is not a value", reader_word(reader, 0));
   type_expect(reader, type, TYPE_INTEGER);
   return type;
}

void
switch_build(struct reader *reader, struct block *block)
{
   const struct type *type = selector_type(reader);
   uint32_t case_words = divide_up(type->bits, 32) + 1;
   uint32_t count = divide_up(reader->instruction.operand_count - 2, case_words);

   struct switch_case *cases = arena_new_array(reader->scratch, struct switch_case, count);
   for (uint32_t i = 0; i < count; i++) {
      cases[i].value = reader_literal(reader, 2 + i * case_words, type->bits);
      cases[i].target = landing(reader, 1 + (i + 1) * case_words);
   }

   qsort(cases, count, sizeof(*cases), compare_cases);
   for (uint32_t i = 1; i < count; i++) {
      if (cases[i].value == cases[i - 1].value)
         reader_fail(reader, "has two cases for %" PRIu64, cases[i].value);
   }

   block->selector = ir_value_create(reader->builder.function, IR_OP_UNDEFINED, type->ir, 0);
   struct tree tree = {reader->builder.function, block->selector, landing(reader, 1)};
   ir_jump(&reader->builder, build_range(&tree, (struct range){cases, count, 0, UINT64_MAX}));
}
