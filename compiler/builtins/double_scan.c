/* Reductions and scans of software doubles: each work-item joins the values of the others, one at a time. */

#include "compiler/builtins/device.h"
#include "compiler/builtins/loop.h"

#include <math.h>

#define BALLOT_WORDS 4

static const double identities[IR_OPCODE_COUNT] = {
   [IR_OP_FMUL] = 1, [IR_OP_FMIN] = INFINITY, [IR_OP_FMAX] = -INFINITY};

static struct builtins_place
place_in_subgroup(struct ir_builder *builder)
{
   struct ir_value *unused = ir_constant(builder->function, IR_I32, 0);
   struct ir_value *id = ir_system(builder, IR_SYSTEM_SUBGROUP_LOCAL_ID, unused);
   return (struct builtins_place){id, ir_system(builder, IR_SYSTEM_MAX_SUBGROUP_SIZE, unused)};
}

static struct ir_value *
is_active(struct ir_builder *builder, struct ir_value *lane)
{
   struct ir_value *yes = ir_constant(builder->function, IR_BOOL, true);
   struct ir_value *ballot = ir_emit(builder, IR_OP_SUBGROUP_BALLOT, IR_I32, 1, &yes);
   ballot->lanes = BALLOT_WORDS;
   struct ir_value *word = ir_extract(builder, ballot, 0);
   for (unsigned i = 1; i < BALLOT_WORDS; i++) {
      struct ir_value *later = ir_extract(builder, ballot, i);
      word = ir_select(builder, ir_immediate(builder, IR_OP_ULT, lane, 32 * i), word, later);
   }
   return ir_immediate(builder, IR_OP_NE,
                       ir_immediate(builder, IR_OP_AND, ir_binary(builder, IR_OP_LSHR, word, lane), 1), 0);
}

/* Whether the result of work-item `own` includes the value of `other`. */
static struct ir_value *
includes(struct ir_builder *builder, const struct ir_value *scan, struct ir_value *own,
         struct ir_value *other)
{
   if (scan->scan != IR_SCAN_REDUCE)
      return ir_binary(builder, scan->scan == IR_SCAN_INCLUSIVE ? IR_OP_ULE : IR_OP_ULT, other, own);
   if (scan->cluster)
      return ir_immediate(builder, IR_OP_ULT, ir_binary(builder, IR_OP_XOR, other, own), scan->cluster);
   return ir_constant(builder->function, IR_BOOL, true);
}

static void
build_scan(struct ir_builder *builder, const struct ir_value *scan)
{
   struct ir_function *function = builder->function;
   bool in_subgroup = scan->opcode == IR_OP_SUBGROUP_SCAN;
   struct builtins_place place = in_subgroup ? place_in_subgroup(builder) : builtins_place_in_group(builder);
   struct builtins_loop loop = builtins_begin_loop(builder, builtins_bits(builder, place.id, 0), place.count);
   struct ir_value *total = ir_phi(function, loop.index->block, IR_F64);
   ir_add_operand(function, total, builtins_number(builder, total, identities[scan->combine]));

   struct ir_value *other = ir_resize(builder, IR_I32, loop.index, false);
   struct ir_value *term = ir_emit(builder, in_subgroup ? IR_OP_SUBGROUP_SHUFFLE : IR_OP_GROUP_BROADCAST,
                                   IR_F64, 2, (struct ir_value *[]){function->parameters.items[0], other});
   struct ir_value *counts = includes(builder, scan, place.id, loop.index);
   if (in_subgroup)
      counts = ir_binary(builder, IR_OP_AND, counts, is_active(builder, other));
   ir_add_operand(function, total,
                  ir_select(builder, counts, ir_binary(builder, scan->combine, total, term), total));

   builtins_end_loop(builder, loop, builtins_bits(builder, place.id, 1));
   ir_emit(builder, IR_OP_RETURN, IR_VOID, 1, &total);
}

struct ir_value *
builtins_serialize_double_scan(const struct builtins_site *site, const struct ir_value *value)
{
   if ((value->opcode != IR_OP_GROUP_SCAN && value->opcode != IR_OP_SUBGROUP_SCAN) || value->type != IR_F64)
      return NULL;
   struct ir_value *operand = ir_operand(value, 0), *result;
   struct ir_builder callee = builtins_call_new(site->builder, "double_scan", IR_F64, 1, &operand, &result);
   build_scan(&callee, value);
   return result;
}
