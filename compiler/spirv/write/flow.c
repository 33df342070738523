/* The steps of a structure as SPIR-V's selection and loop constructs. */
#include "compiler/spirv/write/writer.h"

/* An open if or loop. */
struct construct {
   uint32_t merge;
   uint32_t pending; /* The label of the else arm until that begins, or a loop's continue target. */
   uint32_t header;  /* Of a loop. */
   uint32_t break_target;
};

struct flow {
   struct writer *writer;
   ARRAY(struct construct) open; /* The first stands for the function. */
   uint32_t *flags;
   bool has_left; /* The current block ends in a break. */
};

/* Ends the current block with a jump, and begins another. */
static void
next_block(struct flow *flow, uint32_t target, uint32_t label)
{
   if (!flow->has_left)
      writer_do(flow->writer, SpvOpBranch, OPERANDS(target));
   writer_do(flow->writer, SpvOpLabel, OPERANDS(label));
   flow->has_left = false;
}

static void
begin_if(struct flow *flow, uint32_t condition)
{
   struct writer *writer = flow->writer;
   uint32_t then = assembly_new_id(&writer->assembly);
   struct construct construct = {.break_target = array_last(&flow->open).break_target};
   construct.pending = assembly_new_id(&writer->assembly);
   construct.merge = assembly_new_id(&writer->assembly);
   array_push(ir_scratch(writer->function), &flow->open, construct);

   writer_do(writer, SpvOpSelectionMerge, OPERANDS(construct.merge, SpvSelectionControlMaskNone));
   writer_do(writer, SpvOpBranchConditional, OPERANDS(condition, then, construct.pending));
   writer_do(writer, SpvOpLabel, OPERANDS(then));
}

static void
begin_else(struct flow *flow)
{
   struct construct *construct = &array_last(&flow->open);
   if (construct->pending)
      next_block(flow, construct->merge, construct->pending);
   construct->pending = 0;
}

static void
end_if(struct flow *flow)
{
   begin_else(flow);
   uint32_t merge = array_pop(&flow->open).merge;
   next_block(flow, merge, merge);
}

static void
begin_loop(struct flow *flow, const struct ir_block *header)
{
   static const SpvLoopControlMask controls[] = {
      [IR_UNROLL_DEFAULT] = SpvLoopControlMaskNone,
      [IR_UNROLL_WANTED] = SpvLoopControlUnrollMask,
      [IR_UNROLL_NEVER] = SpvLoopControlDontUnrollMask,
   };
   struct writer *writer = flow->writer;
   uint32_t body = assembly_new_id(&writer->assembly);
   struct construct loop = {.header = assembly_new_id(&writer->assembly)};
   loop.pending = assembly_new_id(&writer->assembly);
   loop.merge = loop.break_target = assembly_new_id(&writer->assembly);
   array_push(ir_scratch(writer->function), &flow->open, loop);

   next_block(flow, loop.header, loop.header);
   writer_do(writer, SpvOpLoopMerge, OPERANDS(loop.merge, loop.pending, controls[header->unroll]));
   next_block(flow, body, body);
}

static void
end_loop(struct flow *flow)
{
   struct construct loop = array_pop(&flow->open);
   next_block(flow, loop.pending, loop.pending);
   next_block(flow, loop.header, loop.merge);
}

static void
write_step(struct flow *flow, const struct step *step)
{
   struct writer *writer = flow->writer;
   switch (step->kind) {
   case STEP_BLOCK: writer_block(writer, step->block); break;
   case STEP_EDGE: writer_edge(writer, step->block, step->number); break;
   case STEP_IF: begin_if(flow, writer_operand(writer, step->block->last, 0)); break;
   case STEP_IF_FLAG:
      begin_if(flow, writer_compute(writer, SpvOpLoad, assembly_type(&writer->assembly, IR_BOOL, 1),
                                    OPERANDS(flow->flags[step->number])));
      break;
   case STEP_ELSE: begin_else(flow); break;
   case STEP_END_IF: end_if(flow); break;
   case STEP_LOOP: begin_loop(flow, step->block); break;
   case STEP_END_LOOP: end_loop(flow); break;
   case STEP_BREAK:
      writer_do(writer, SpvOpBranch, OPERANDS(array_last(&flow->open).break_target));
      flow->has_left = true;
      break;
   case STEP_SET_FLAG:
   case STEP_CLEAR_FLAG:
      writer_do(writer, SpvOpStore,
                OPERANDS(flow->flags[step->number],
                         assembly_constant(&writer->assembly, IR_BOOL, step->kind == STEP_SET_FLAG)));
      break;
   }
}

void
writer_steps(struct writer *writer, const struct structure *structure)
{
   struct assembly *assembly = &writer->assembly;
   struct flow flow = {
      .writer = writer,
      .flags = ir_scratch_array(writer->function, uint32_t, structure->flag_count + 1),
   };
   array_push(ir_scratch(writer->function), &flow.open, (struct construct){0});
   for (uint32_t i = 1; i <= structure->flag_count; i++)
      flow.flags[i] =
         assembly_variable(assembly, SpvStorageClassFunction, assembly_type(assembly, IR_BOOL, 1));

   array_for_each (step, &structure->steps) {
      writer->step = step_index;
      write_step(&flow, &step);
   }
}
