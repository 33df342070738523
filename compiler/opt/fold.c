/* One sweep that folds constants and branches on them, applies the rules of rules.h, and merges equal values.
 * Doing all of these at once lets each feed the others without another round. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/graph.h"
#include "compiler/opt/numbering.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/rules.h"

static opt_rule *const rules[IR_OPCODE_COUNT] = {
   [IR_OP_ADD] = opt_fold_add,
   [IR_OP_SUB] = opt_fold_sub,
   [IR_OP_MUL] = opt_fold_mul,
   [IR_OP_UDIV] = opt_fold_division,
   [IR_OP_SDIV] = opt_fold_division,
   [IR_OP_UREM] = opt_fold_division,
   [IR_OP_SREM] = opt_fold_division,
   [IR_OP_SHL] = opt_fold_shift,
   [IR_OP_LSHR] = opt_fold_shift,
   [IR_OP_ASHR] = opt_fold_shift,
   [IR_OP_UMIN] = opt_fold_extreme,
   [IR_OP_UMAX] = opt_fold_extreme,
   [IR_OP_SMIN] = opt_fold_extreme,
   [IR_OP_SMAX] = opt_fold_extreme,
   [IR_OP_AND] = opt_fold_and,
   [IR_OP_OR] = opt_fold_or,
   [IR_OP_XOR] = opt_fold_xor,
   [IR_OP_EQ] = opt_fold_comparison,
   [IR_OP_NE] = opt_fold_comparison,
   [IR_OP_ULT] = opt_fold_comparison,
   [IR_OP_ULE] = opt_fold_comparison,
   [IR_OP_SLT] = opt_fold_comparison,
   [IR_OP_SLE] = opt_fold_comparison,
   [IR_OP_FADD] = opt_fold_fadd,
   [IR_OP_FSUB] = opt_fold_fsub,
   [IR_OP_FMUL] = opt_fold_fmul,
   [IR_OP_FDIV] = opt_fold_fdiv,
   [IR_OP_FMA] = opt_fold_mad,
   [IR_OP_MAD] = opt_fold_mad,
   [IR_OP_FNEG] = opt_fold_sign,
   [IR_OP_FABS] = opt_fold_sign,
   [IR_OP_ZEXT] = opt_fold_extension,
   [IR_OP_SEXT] = opt_fold_extension,
   [IR_OP_TRUNC] = opt_fold_trunc,
   [IR_OP_FCONVERT] = opt_fold_fconvert,
   [IR_OP_S_TO_FLOAT] = opt_fold_to_float,
   [IR_OP_U_TO_FLOAT] = opt_fold_to_float,
   [IR_OP_BITCAST] = opt_fold_cast,
   [IR_OP_PTR_TO_INT] = opt_fold_cast,
   [IR_OP_INT_TO_PTR] = opt_fold_cast,
   [IR_OP_PTR_CAST] = opt_fold_cast,
   [IR_OP_SELECT] = opt_fold_select,
   [IR_OP_PHI] = opt_fold_phi,
   [IR_OP_PTR_ADD] = opt_fold_ptr_add,
   [IR_OP_LOAD] = opt_fold_access,
   [IR_OP_STORE] = opt_fold_access,
   [IR_OP_COPY] = opt_fold_access,
   [IR_OP_FILL] = opt_fold_access,
   [IR_OP_ATOMIC] = opt_fold_access,
   [IR_OP_BRANCH] = opt_fold_branch,
};

/* The last block seen that only one side of a branch on some condition leads to. */
struct guard {
   const struct ir_block *block;
   bool condition;
};

struct folder {
   struct ir_function *function;
   struct opt_ranges ranges;
   struct opt_numbering numbering;

   struct guard *guards; /* By the id of the condition. */
   uint32_t guard_count;
   bool changed;
};

/* The operand, or a constant that may take its place here. */
static struct ir_value *
refine_operand(struct folder *folder, const struct ir_value *value, struct ir_value *operand)
{
   if (operand->opcode == IR_OP_UNDEFINED && ir_type_is_integer(operand->type) &&
       ir_can_evaluate(value->opcode))
      return ir_constant(folder->function, operand->type, 0);
   if (operand->type != IR_BOOL || operand->id >= folder->guard_count || value->opcode == IR_OP_PHI)
      return operand;

   struct guard guard = folder->guards[operand->id];
   if (!guard.block || !ir_dominates(guard.block, value->block))
      return operand;
   return ir_constant(folder->function, IR_BOOL, guard.condition);
}

static void
prepare_operands(struct folder *folder, struct ir_value *value)
{
   struct ir_value **operands = value->operands;
   for (uint32_t i = 0; i < value->operand_count; i++)
      operands[i] = refine_operand(folder, value, ir_operand(value, i));

   if (ir_has_property(value, IR_COMMUTATIVE) && ir_is_constant(operands[0])) {
      struct ir_value *constant = operands[0];
      operands[0] = operands[1];
      operands[1] = constant;
   }
}

static struct ir_value *
apply_rules(struct folder *folder, struct ir_value *value)
{
   struct ir_builder builder = ir_builder_before(folder->function, value);
   builder.float_flags = value->flags & (IR_FLAG_CONTRACT | IR_FLAG_FAST);
   struct opt_match match = {
      .builder = &builder,
      .ranges = &folder->ranges,
      .value = value,
      .a = value->operands[0],
      .b = value->operand_count > 1 ? value->operands[1] : NULL,
   };
   struct ir_value *result = rules[value->opcode] ? rules[value->opcode](&match) : NULL;
   return result ? result : opt_fold_through_choice(&match);
}

/* As a rule does, returns null, a replacement, or the value itself after a change. */
static struct ir_value *
simplify(struct folder *folder, struct ir_value *value)
{
   if (opt_forward_extract(value))
      return value;

   prepare_operands(folder, value);
   struct ir_value *result =
      ir_fold(folder->function, value->opcode, value->type, value->operand_count, value->operands);
   if (!result && value->operand_count)
      result = apply_rules(folder, value);
   if (result)
      return result;

   if (value->type == IR_BOOL || ir_type_is_integer(value->type)) {
      struct opt_range range = opt_find_range(&folder->ranges, value);
      if (range.min == range.max)
         return ir_constant(folder->function, value->type, range.min);
   }
   return value->opcode == IR_OP_PHI || opt_is_movable(value) ? opt_find_equal(&folder->numbering, value)
                                                              : NULL;
}

static void
fold_block(struct folder *folder, struct ir_block *block)
{
   for (struct ir_value *value = block->first; value;) {
      const struct ir_value *previous = value->previous;
      struct ir_value *result = simplify(folder, value);
      if (!result) {
         value = value->next;
         continue;
      }
      if (result != value)
         ir_replace(value, result);
      folder->changed = true;

      /* What the rule built stands between the previous value and this one. */
      value = previous ? previous->next : block->first;
   }
}

/* How many edges enter the block from outside what it dominates; `last` is set to the source of one. */
static uint32_t
count_entries(const struct ir_block *block, const struct ir_block **last)
{
   uint32_t count = 0;
   array_for_each (predecessor, &block->predecessors) {
      if (!ir_dominates(block, predecessor)) {
         *last = predecessor;
         count++;
      }
   }
   return count;
}

static void
note_guard(struct folder *folder, const struct ir_block *from, const struct ir_block *block)
{
   if (from->last->opcode == IR_OP_BRANCH && ir_operand(from->last, 0)->id < folder->guard_count)
      folder->guards[ir_operand(from->last, 0)->id] = (struct guard){block, from->successors[0] == block};
}

bool
opt_fold(struct ir_function *function)
{
   ir_analyze_dominance(function);
   struct folder folder = {
      .function = function,
      .ranges = opt_ranges_create(function),
      .numbering = {.function = function},
      .guards = ir_scratch_array(function, struct guard, function->value_count),
      .guard_count = function->value_count,
   };
   bool lost_blocks = false;
   ir_for_each_block (block, function) {
      const struct ir_block *from = NULL;
      if (count_entries(block, &from) == 1)
         note_guard(&folder, from, block);
      if (from || block->index == 0) {
         fold_block(&folder, block);
      } else {
         ir_remove_terminator(block);
         lost_blocks = true;
      }
   }
   if (lost_blocks)
      ir_analyze_dominance(function);
   return folder.changed;
}
