/* Ballots: a bit for each lane of a sub-group, in four words. */
#include "compiler/spirv/read/instructions.h"

#define BALLOT_WORDS 4
#define WORD_BITS 32

static struct ir_value *
number(struct reader *reader, uint32_t value)
{
   return ir_constant(reader->builder.function, IR_I32, value);
}

/* The words that can have a lane on this target. */
static uint32_t
used_words(const struct reader *reader)
{
   const struct compiler_target *target = reader->context->target;
   uint32_t sizes = target->subgroup_size | target->subgroup_sizes | 1;
   return MIN(divide_up(1u << (bit_length(sizes) - 1), WORD_BITS), BALLOT_WORDS);
}

/* One word of the ballot that has the lanes below `end`. */
static struct ir_value *
lanes_below(struct reader *reader, struct ir_value *end, struct ir_value *word)
{
   struct ir_builder *builder = &reader->builder;
   struct ir_value *count =
      ir_binary(builder, IR_OP_SUB, end, ir_immediate(builder, IR_OP_MUL, word, WORD_BITS));
   count = ir_immediate(builder, IR_OP_SMAX, count, 0);
   struct ir_value *some = ir_not(builder, ir_binary(builder, IR_OP_SHL, number(reader, UINT32_MAX), count));
   return ir_select(builder, ir_immediate(builder, IR_OP_ULT, count, WORD_BITS), some,
                    number(reader, UINT32_MAX));
}

struct ir_value *
ballot_mask(struct reader *reader, SpvBuiltIn mask, struct ir_value *word)
{
   struct ir_builder *builder = &reader->builder;
   struct ir_value *lane = group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);
   struct ir_value *before = lanes_below(reader, lane, word);
   struct ir_value *through = lanes_below(reader, ir_immediate(builder, IR_OP_ADD, lane, 1), word);
   struct ir_value *all = lanes_below(reader, group_system_value(reader, IR_SYSTEM_MAX_SUBGROUP_SIZE), word);

   switch (mask) {
   case SpvBuiltInSubgroupLtMask: return before;
   case SpvBuiltInSubgroupLeMask: return through;
   case SpvBuiltInSubgroupGeMask: return ir_binary(builder, IR_OP_XOR, all, before);
   case SpvBuiltInSubgroupGtMask: return ir_binary(builder, IR_OP_XOR, all, through);
   default: return ir_binary(builder, IR_OP_XOR, through, before);
   }
}

static void
take_ballot(struct reader *reader, struct ir_value *vote, struct ir_value **words)
{
   struct ir_value *ballot = ir_emit(&reader->builder, IR_OP_SUBGROUP_BALLOT, IR_I32, 1, &vote);
   ballot->lanes = BALLOT_WORDS;
   for (uint32_t i = 0; i < BALLOT_WORDS; i++)
      words[i] = i < used_words(reader) ? ir_extract(&reader->builder, ballot, i) : number(reader, 0);
}

static struct ir_value *
find_lane(struct reader *reader, struct ir_value *const *words, bool lowest)
{
   struct ir_builder *builder = &reader->builder;
   struct ir_value *found = NULL;

   /* The word that takes precedence comes last. */
   for (uint32_t step = 0; step < used_words(reader); step++) {
      uint32_t i = lowest ? used_words(reader) - 1 - step : step;
      struct ir_value *zeros = ir_unary(builder, lowest ? IR_OP_CTZ : IR_OP_CLZ, words[i]);
      struct ir_value *lane =
         ir_immediate(builder, IR_OP_XOR, zeros, i * WORD_BITS + (lowest ? 0 : WORD_BITS - 1));
      found = found ? ir_select(builder, ir_immediate(builder, IR_OP_NE, words[i], 0), lane, found) : lane;
   }
   return found;
}

struct ir_value *
ballot_first_active(struct reader *reader)
{
   struct ir_value *words[BALLOT_WORDS];
   take_ballot(reader, ir_constant(reader->builder.function, IR_BOOL, true), words);
   return find_lane(reader, words, true);
}

static void
expect_ballot(struct reader *reader, const struct type *type)
{
   group_is_subgroup(reader);
   type_expect_lanes(reader, type, TYPE_INTEGER, BALLOT_WORDS);
   if (type->bits != WORD_BITS)
      reader_fail(reader, "a ballot is four integers of 32 bits");
}

/* Fills `words` with a ballot operand, less the lanes from `end` on. */
static void
ballot_operand(struct reader *reader, uint32_t index, struct ir_value *end, struct ir_value **words)
{
   struct value ballot = reader_value(reader, index);
   expect_ballot(reader, ballot.type);
   for (uint32_t i = 0; i < BALLOT_WORDS; i++)
      words[i] = ir_binary(&reader->builder, IR_OP_AND, ballot.leaves[i],
                           lanes_below(reader, end, number(reader, i)));
}

static void
set_integer(struct reader *reader, struct ir_value *value)
{
   const struct type *type = reader->instruction.type;
   type_expect(reader, type, TYPE_INTEGER);
   reader_results(reader)[0] =
      integer_wrap(reader, type, ir_resize(&reader->builder, type->ir, value, false));
}

void
read_election(struct reader *reader)
{
   group_is_subgroup(reader);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);
   struct ir_value *lane = group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);
   reader_results(reader)[0] = ir_binary(&reader->builder, IR_OP_EQ, lane, ballot_first_active(reader));
}

void
read_ballot(struct reader *reader)
{
   expect_ballot(reader, reader->instruction.type);
   take_ballot(reader, reader_scalar(reader, 1, TYPE_BOOL), reader_results(reader));
}

/* Without a lane operand, this is the inverse ballot. */
void
read_ballot_bit(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   struct value ballot = reader_value(reader, 1);
   expect_ballot(reader, ballot.type);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);
   struct ir_value *lane = reader->instruction.operand_count > 2
                              ? integer_lane_operand(reader, 2)
                              : group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);

   struct ir_value *word = ballot.leaves[0];
   for (uint32_t i = 1; i < used_words(reader); i++)
      word =
         ir_select(builder, ir_immediate(builder, IR_OP_ULT, lane, i * WORD_BITS), word, ballot.leaves[i]);
   struct ir_value *bit = ir_immediate(builder, IR_OP_AND, ir_binary(builder, IR_OP_LSHR, word, lane), 1);
   reader_results(reader)[0] = ir_immediate(builder, IR_OP_NE, bit, 0);
}

void
read_ballot_count(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_scan scan = group_scan_operand(reader);
   struct ir_value *end = group_system_value(reader, scan == IR_SCAN_REDUCE ? IR_SYSTEM_MAX_SUBGROUP_SIZE
                                                                            : IR_SYSTEM_SUBGROUP_LOCAL_ID);
   struct ir_value *words[BALLOT_WORDS], *count = number(reader, 0);
   ballot_operand(reader, 2, ir_immediate(builder, IR_OP_ADD, end, scan == IR_SCAN_INCLUSIVE), words);

   for (uint32_t i = 0; i < used_words(reader); i++)
      count = ir_binary(builder, IR_OP_ADD, count, ir_unary(builder, IR_OP_POPCOUNT, words[i]));
   set_integer(reader, count);
}

void
read_ballot_search(struct reader *reader)
{
   struct ir_value *words[BALLOT_WORDS];
   ballot_operand(reader, 1, group_system_value(reader, IR_SYSTEM_MAX_SUBGROUP_SIZE), words);
   set_integer(reader, find_lane(reader, words, reader->instruction.rule->operation == IR_OP_CTZ));
}
