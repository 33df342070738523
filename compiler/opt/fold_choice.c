/* Rules for selects, phis and branches. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/graph.h"
#include "compiler/opt/rules.h"

#define MAX_COMPARED_EDGES 8

static const struct {
   enum ir_opcode minimum, maximum;
} extremes[IR_OPCODE_COUNT] = {
   [IR_OP_ULT] = {IR_OP_UMIN, IR_OP_UMAX},
   [IR_OP_ULE] = {IR_OP_UMIN, IR_OP_UMAX},
   [IR_OP_SLT] = {IR_OP_SMIN, IR_OP_SMAX},
   [IR_OP_SLE] = {IR_OP_SMIN, IR_OP_SMAX},
};

static struct ir_value *
select_to_logic(struct ir_builder *builder, struct ir_value *condition, struct ir_value *yes,
                struct ir_value *no)
{
   if (ir_is_constant(no))
      return no->bits ? ir_binary(builder, IR_OP_OR, ir_not(builder, condition), yes)
                      : ir_binary(builder, IR_OP_AND, condition, yes);
   if (ir_is_constant(yes))
      return yes->bits ? ir_binary(builder, IR_OP_OR, condition, no)
                       : ir_binary(builder, IR_OP_AND, ir_not(builder, condition), no);
   return NULL;
}

/* What a side of a select on `condition` comes to, given that the side is taken. */
static struct ir_value *
within_side(const struct ir_value *select, uint32_t side)
{
   struct ir_value *value = ir_operand(select, side);
   return value->opcode == IR_OP_SELECT && ir_operand(value, 0) == ir_operand(select, 0)
             ? ir_operand(value, side)
             : value;
}

struct ir_value *
opt_fold_select(const struct opt_match *match)
{
   struct ir_value *condition = match->a, *yes = within_side(match->value, 1),
                   *no = within_side(match->value, 2);
   if (yes == no || no->opcode == IR_OP_UNDEFINED)
      return yes;
   if (yes->opcode == IR_OP_UNDEFINED)
      return no;
   if (opt_negated(condition))
      return ir_select(match->builder, opt_negated(condition), no, yes);
   if (ir_is_constant(condition) || yes != match->b || no != ir_operand(match->value, 2))
      return ir_select(match->builder, condition, yes, no);

   for (unsigned i = 0; i < 2 && extremes[condition->opcode].minimum; i++) {
      if (yes == ir_operand(condition, i) && no == ir_operand(condition, !i))
         return ir_binary(match->builder,
                          i ? extremes[condition->opcode].maximum : extremes[condition->opcode].minimum, yes,
                          no);
   }
   return yes->type == IR_BOOL ? select_to_logic(match->builder, condition, yes, no) : NULL;
}

struct ir_value *
opt_fold_phi(const struct opt_match *match)
{
   const struct ir_value *phi = match->value;
   struct ir_value *only = NULL;
   bool has_undefined = false;
   ir_for_each_operand (operand, phi) {
      if (operand->opcode == IR_OP_UNDEFINED)
         has_undefined = true;
      else if (only && operand != only && operand != phi)
         return NULL;
      else if (operand != phi)
         only = operand;
   }
   if (!only)
      return ir_undefined(match->builder->function, phi->type);
   if (has_undefined && only->block && (only->block == phi->block || !ir_dominates(only->block, phi->block)))
      return NULL;
   return only;
}

struct ir_value *
opt_fold_branch(const struct opt_match *match)
{
   struct ir_block *block = match->value->block, *yes = block->successors[0], *no = block->successors[1];
   if (ir_is_constant(match->a)) {
      ir_fold_branch(block, match->a->bits ? yes : no);
      return match->value;
   }
   if (!opt_negated(match->a))
      return NULL;
   block->successors[0] = no;
   block->successors[1] = yes;
   return opt_rewrite(match, IR_OP_BRANCH, opt_negated(match->a), NULL);
}

static bool
is_constant_choice(const struct ir_value *value)
{
   return value->opcode == IR_OP_SELECT && ir_is_constant(ir_operand(value, 1)) &&
          ir_is_constant(ir_operand(value, 2));
}

/* The matched operation with `input`, a constant or a choice of two, as its operand `index`. */
static struct ir_value *
apply_to(const struct opt_match *match, struct ir_builder *builder, unsigned index, struct ir_value *input)
{
   const struct ir_value *value = match->value;
   struct ir_value *operands[] = {match->a, match->b}, *results[2];
   for (unsigned i = 0; i < 2; i++) {
      operands[index] = ir_is_constant(input) ? input : ir_operand(input, 1 + i);
      results[i] = ir_fold(builder->function, value->opcode, value->type, value->operand_count, operands);
   }
   return results[0] == results[1] ? results[0]
                                   : ir_select(builder, ir_operand(input, 0), results[0], results[1]);
}

/* A comparison of a flag that was set on each way here becomes a phi of bools. */
static struct ir_value *
compare_on_edges(const struct opt_match *match, unsigned index, const struct ir_value *phi)
{
   if (phi->operand_count > MAX_COMPARED_EDGES)
      return NULL;
   ir_for_each_operand (operand, phi) {
      if (!ir_is_constant(operand) && !is_constant_choice(operand))
         return NULL;
   }

   struct ir_function *function = match->builder->function;
   struct ir_value *result = ir_phi(function, phi->block, IR_BOOL);
   array_for_each (predecessor, &phi->block->predecessors) {
      struct ir_builder builder = ir_builder_before(function, predecessor->last);
      ir_add_operand(function, result, apply_to(match, &builder, index, ir_operand(phi, predecessor_index)));
   }
   return result;
}

/* Moves an operation on constants and one choice between constants into the choice. This is what takes C's
 * conditions from bool to int and back. */
struct ir_value *
opt_fold_through_choice(const struct opt_match *match)
{
   unsigned index = match->b && ir_is_constant(match->a);
   struct ir_value *choice = index ? match->b : match->a;
   if (choice->opcode != IR_OP_SELECT && choice->opcode != IR_OP_PHI)
      return NULL;
   if (!ir_can_evaluate(match->value->opcode) || match->value->operand_count > 2 ||
       ir_type_is_pointer(choice->type) || ir_type_is_pointer(match->value->type) ||
       (match->b && !ir_is_constant(index ? match->a : match->b)))
      return NULL;

   if (is_constant_choice(choice))
      return apply_to(match, match->builder, index, choice);
   bool compares_flag =
      choice->opcode == IR_OP_PHI && ir_opcodes[match->value->opcode].typing == IR_TYPING_COMPARE;
   return compares_flag ? compare_on_edges(match, index, choice) : NULL;
}
