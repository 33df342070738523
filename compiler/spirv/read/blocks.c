/* Function bodies.
 *
 * Translators do not always put a block after those that dominate it, so the graph is built first, from the
 * labels and terminators alone. The blocks are then filled in reverse postorder, and the phis last.
 * What cannot be reached is not read.
 */
#include "compiler/ir/graph.h"
#include "compiler/spirv/read/instructions.h"

struct phi {
   uint32_t offset;
   struct block *block;
};

struct body {
   struct reader *reader;
   struct ir_function *ir;
   ARRAY(struct block *) blocks;
   ARRAY(struct block *) owners; /* By the id of a terminator; a switch makes several IR blocks. */
   ARRAY(struct phi) phis;
};

static struct block *
open_block(struct body *body)
{
   struct reader *reader = body->reader;
   struct block *block = arena_new(reader->scratch, struct block);
   *block = (struct block){
      .function = reader->function,
      .label = reader->words[reader->instruction.offset + 1],
      .first = reader->instruction.next,
      .ir = ir_block_create(body->ir),
   };
   reader->instruction.result->kind = ID_BLOCK;
   reader->instruction.result->block = block;
   array_push(reader->scratch, &body->blocks, block);
   return block;
}

static void
find_blocks(struct body *body)
{
   struct reader *reader = body->reader;
   struct block *open = NULL;

   for (uint32_t offset = reader->function->body;; offset = reader->instruction.next) {
      reader_seek(reader, offset);
      bool is_end = offset == reader->function->end;
      bool is_label = reader->instruction.opcode == SpvOpLabel;
      if (open && (is_label || is_end))
         reader_fail(reader, "block %%%u has no terminator", open->label);
      if (is_end && !body->blocks.count)
         reader_fail(reader, "the function has no block");
      if (is_end)
         return;

      if (is_label) {
         open = open_block(body);
      } else if (!open) {
         instruction_read(reader, offset, RULE_IN_GAPS);
      } else if (reader_rule_has(reader, RULE_TERMINATES)) {
         open->terminator = offset;
         open = NULL;
      }
   }
}

static struct block *
block_operand(struct reader *reader, uint32_t index)
{
   struct block *block = reader_id(reader, index, ID_BLOCK)->block;
   if (block->function != reader->function)
      reader_fail(reader, "%%%u belongs to another function", block->label);
   return block;
}

struct block *
block_target(struct reader *reader, uint32_t index)
{
   struct block *block = block_operand(reader, index);
   if (block->ir == reader->builder.function->blocks.items[0])
      reader_fail(reader, "%%%u is the function's first block, which may not be a target", block->label);
   return block;
}

static void
build_terminator(struct reader *reader, struct block *block)
{
   struct ir_builder *builder = &reader->builder;
   switch (reader->instruction.opcode) {
   case SpvOpBranch: ir_jump(builder, block_target(reader, 0)->ir); break;
   case SpvOpBranchConditional:
      block->selector = ir_value_create(builder->function, IR_OP_UNDEFINED, IR_BOOL, 0);
      ir_branch(builder, block->selector, block_target(reader, 1)->ir, block_target(reader, 2)->ir);
      break;
   case SpvOpSwitch: switch_build(reader, block); break;
   case SpvOpUnreachable: ir_emit(builder, IR_OP_UNREACHABLE, IR_VOID, 0, NULL); break;
   default: ir_emit(builder, IR_OP_RETURN, IR_VOID, 0, NULL); break;
   }
}

static void
build_graph(struct body *body)
{
   struct reader *reader = body->reader;

   array_for_each (block, &body->blocks) {
      reader_seek(reader, block->terminator);
      reader->builder = ir_builder_at_end(body->ir, block->ir);
      build_terminator(reader, block);
      while (body->owners.count < body->ir->value_count)
         array_push(reader->scratch, &body->owners, block);
   }
   ir_analyze_dominance(body->ir);
}

static struct block *
owner(const struct body *body, const struct ir_block *ir)
{
   assert(ir->last->id < body->owners.count);
   return body->owners.items[ir->last->id];
}

static void
move_to(struct reader *reader, struct block *block, struct ir_value *before)
{
   reader->block = block;
   reader->builder = ir_builder_before(reader->function->ir, before);
}

static void
fill_block(struct body *body, struct block *block)
{
   struct reader *reader = body->reader;
   bool past_phis = false;
   block->reached = true;
   move_to(reader, block, block->ir->first);

   for (uint32_t offset = block->first; offset <= block->terminator; offset = reader->instruction.next) {
      instruction_read(reader, offset, RULE_IN_BLOCK);
      if (reader->instruction.opcode != SpvOpPhi)
         past_phis |= !reader_rule_has(reader, RULE_IN_GAPS);
      else if (past_phis)
         reader_fail(reader, "must come before the other instructions of its block");
      else
         array_push(reader->scratch, &body->phis, (struct phi){offset, block});
   }
}

/* Notes in each parent which operand comes from it. LLVM lists a switch once for each of its edges. */
static void
mark_parents(struct reader *reader, const struct block *block)
{
   const struct instruction *phi = &reader->instruction;
   uint32_t reached = 0;

   for (uint32_t i = 0; i < phi->operand_count; i += 2) {
      struct block *parent = block_operand(reader, i + 1);
      if (parent->mark != phi->offset)
         reached += parent->reached;
      else if (reader_word(reader, parent->incoming) != reader_word(reader, i))
         reader_fail(reader, "has two values for parent %%%u", parent->label);
      parent->mark = phi->offset;
      parent->incoming = i;
   }
   if (reached > block->ir->predecessors.count)
      reader_fail(reader, "names a parent that does not branch to block %%%u", block->label);
}

static void
fill_phi(struct body *body, struct phi phi)
{
   struct reader *reader = body->reader;
   reader_enter(reader, phi.offset);
   mark_parents(reader, phi.block);
   const struct id *result = reader->instruction.result;

   array_for_each (predecessor, &phi.block->ir->predecessors) {
      struct block *parent = owner(body, predecessor);
      if (parent->mark != phi.offset)
         reader_fail(reader, "has no value for parent %%%u", parent->label);

      move_to(reader, parent, predecessor->last);
      struct ir_value **leaves = reader_value_of(reader, parent->incoming, result->type);
      for (uint64_t i = 0; i < result->type->leaf_count; i++)
         ir_add_operand(body->ir, result->leaves[i], leaves[i]);
   }
}

void
blocks_read(struct reader *reader, struct function *function)
{
   struct body body = {.reader = reader, .ir = function->ir};
   reader->function = function;
   reader->block = NULL;
   find_blocks(&body);
   build_graph(&body);

   for (uint64_t i = 0; i < function->type->count; i++) {
      function->parameters[i].id->kind = ID_VALUE;
      function->parameters[i].id->block = body.blocks.items[0];
   }

   ir_for_each_block (ir, body.ir) {
      struct block *block = owner(&body, ir);
      if (block->ir == ir)
         fill_block(&body, block);
   }
   array_for_each (phi, &body.phis)
      fill_phi(&body, phi);
}

void
read_phi(struct reader *reader)
{
   struct type *type = reader->instruction.type;
   struct ir_value **results = reader_results(reader);
   const enum ir_type *leaves = type_leaves(reader, type);

   reader_spend(reader, type->leaf_count * reader->block->ir->predecessors.count);
   if (!reader->block->ir->predecessors.count)
      reader_fail(reader, "may not stand in the function's first block");
   for (uint64_t i = 0; i < type->leaf_count; i++)
      results[i] = ir_phi(reader->builder.function, reader->block->ir, leaves[i]);
}

void
read_loop_merge(struct reader *reader)
{
   uint32_t control = reader_word(reader, 2);
   if (control & SpvLoopControlDontUnrollMask)
      reader->block->ir->unroll = IR_UNROLL_NEVER;
   else if (control & (SpvLoopControlUnrollMask | SpvLoopControlPartialCountMask))
      reader->block->ir->unroll = IR_UNROLL_WANTED;
}

void
read_selector(struct reader *reader)
{
   reader->block->selector->replacement = reader_scalar(reader, 0, reader->instruction.rule->operation);
}

void
read_return(struct reader *reader)
{
   const struct type *type = reader->function->type->element;
   if (reader->instruction.opcode == SpvOpReturn) {
      if (type->kind != TYPE_VOID)
         reader_fail(reader, "the function must return a value");
      return;
   }

   struct ir_value **leaves = reader_value_of(reader, 0, type);
   for (uint64_t i = 0; i < type->leaf_count; i++)
      ir_add_operand(reader->builder.function, reader->block->ir->last, leaves[i]);
}
