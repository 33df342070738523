/* Work-group scans, reductions and broadcasts, from sub-group operations and one scratch area in local
 * memory.
 *
 * Each sub-group leaves its total in its own slot. The first sub-group, which is never a partial one, turns
 * the totals into what each sub-group needs, in the same slots. As a sub-group only ever reads its own slot,
 * the next operation can reuse the scratch after a mere sub-group barrier. Without sub-groups, each work-item
 * is one.
 */
#include "compiler/lower/collective.h"

#define SLOT_SIZE 8
#define LOCAL_ORDER (IR_ORDER_ACQUIRE | IR_ORDER_RELEASE | IR_ORDER_LOCAL)

struct group {
   struct ir_builder builder;
   uint32_t lanes, subgroups;
   uint32_t run; /* How many slots each lane of the first sub-group takes. */
   struct ir_object *scratch;
};

static struct ir_value *
word(const struct group *group, uint32_t number)
{
   return ir_constant(group->builder.function, IR_I32, number);
}

static struct ir_value *
slot(struct group *group, struct ir_value *index)
{
   struct ir_builder *builder = &group->builder;
   if (!group->scratch) /* The last slot is for broadcasts. */
      group->scratch = ir_object_create(builder->function->module, "group_scratch", IR_LOCAL,
                                        (group->run * group->lanes + 1) * SLOT_SIZE, SLOT_SIZE);

   struct ir_value *offset =
      ir_immediate(builder, IR_OP_MUL, ir_resize(builder, IR_I64, index, false), SLOT_SIZE);
   return ir_binary(builder, IR_OP_PTR_ADD, ir_address(builder->function, group->scratch), offset);
}

static struct ir_value *
load_slot(struct group *group, struct ir_value *index, enum ir_type type)
{
   return ir_load(&group->builder, type, 1, slot(group, index), SLOT_SIZE, NULL);
}

static void
store_slot_if(struct group *group, struct ir_value *condition, struct ir_value *index, struct ir_value *value)
{
   struct ir_block *after = lower_begin_if(&group->builder, condition);
   ir_store(&group->builder, slot(group, index), SLOT_SIZE, 1, &value);
   lower_end_if(&group->builder, after);
}

static void
barrier(struct group *group, enum ir_opcode opcode)
{
   ir_emit(&group->builder, opcode, IR_VOID, 0, NULL)->order = LOCAL_ORDER;
}

static struct ir_value *
scan_lanes(struct group *group, enum ir_opcode combine, enum ir_scan scan, struct ir_value *value)
{
   if (group->lanes > 1)
      return lower_subgroup_scan(&group->builder, combine, scan, value);
   return scan == IR_SCAN_EXCLUSIVE ? lower_identity(group->builder.function, combine, value->type) : value;
}

/* Goes through a lane's run of slots with a value that begins as `start`. `rewrite` leaves it in each slot,
 * and `accumulate` then joins to it what that slot held. */
static struct ir_value *
walk_run(struct group *group, enum ir_opcode combine, struct ir_value *start, bool rewrite, bool accumulate)
{
   struct ir_builder *builder = &group->builder;
   struct ir_value *first = ir_immediate(
      builder, IR_OP_MUL, lower_system_word(builder, IR_SYSTEM_SUBGROUP_LOCAL_ID, 0), group->run);
   struct lower_loop loop = lower_begin_loop(builder, IR_I32, start);
   struct ir_value *index = ir_binary(builder, IR_OP_ADD, first, loop.index), *next = loop.carried;

   if (accumulate) {
      next = ir_binary(builder, combine, loop.carried, load_slot(group, index, start->type));
      if (group->subgroups < group->run * group->lanes)
         next =
            ir_select(builder, ir_immediate(builder, IR_OP_ULT, index, group->subgroups), next, loop.carried);
   }
   if (rewrite)
      ir_store(builder, slot(group, index), SLOT_SIZE, 1, &loop.carried);
   lower_repeat_times(builder, loop, next, word(group, group->run));
   return next;
}

/* Leaves in each slot the total of the group, or for a scan that of the earlier sub-groups. */
static void
combine_totals(struct group *group, enum ir_opcode combine, bool reduces, enum ir_type type)
{
   struct ir_value *total =
      walk_run(group, combine, lower_identity(group->builder.function, combine, type), false, true);
   struct ir_value *start = scan_lanes(group, combine, reduces ? IR_SCAN_REDUCE : IR_SCAN_EXCLUSIVE, total);
   walk_run(group, combine, start, true, !reduces);
}

static struct ir_value *
scan_group(struct group *group, enum ir_opcode combine, enum ir_scan scan, struct ir_value *value)
{
   struct ir_builder *builder = &group->builder;
   struct ir_value *partial = scan_lanes(group, combine, scan, value);
   if (group->subgroups == 1)
      return partial;

   struct ir_value *subgroup = lower_system_word(builder, IR_SYSTEM_SUBGROUP_ID, 0);
   struct ir_value *last_lane =
      ir_immediate(builder, IR_OP_SUB, lower_system_word(builder, IR_SYSTEM_SUBGROUP_SIZE, 0), 1);
   struct ir_value *is_last =
      ir_binary(builder, IR_OP_EQ, lower_system_word(builder, IR_SYSTEM_SUBGROUP_LOCAL_ID, 0), last_lane);
   store_slot_if(group, is_last, subgroup,
                 scan == IR_SCAN_EXCLUSIVE ? ir_binary(builder, combine, partial, value) : partial);
   barrier(group, IR_OP_BARRIER);

   struct ir_block *after = lower_begin_if(builder, ir_immediate(builder, IR_OP_EQ, subgroup, 0));
   combine_totals(group, combine, scan == IR_SCAN_REDUCE, value->type);
   lower_end_if(builder, after);
   barrier(group, IR_OP_BARRIER);

   struct ir_value *result = load_slot(group, subgroup, value->type);
   if (group->lanes > 1)
      barrier(group, IR_OP_SUBGROUP_BARRIER);
   return scan == IR_SCAN_REDUCE ? result : ir_binary(builder, combine, result, partial);
}

static struct ir_value *
broadcast(struct group *group, struct ir_value *value, struct ir_value *source)
{
   struct ir_builder *builder = &group->builder;
   struct ir_value *first =
      ir_immediate(builder, IR_OP_MUL, lower_system_word(builder, IR_SYSTEM_SUBGROUP_ID, 0), group->lanes);
   struct ir_value *own =
      ir_binary(builder, IR_OP_ADD, first, lower_system_word(builder, IR_SYSTEM_SUBGROUP_LOCAL_ID, 0));
   struct ir_value *index = word(group, group->run * group->lanes);

   store_slot_if(group, ir_binary(builder, IR_OP_EQ, own, source), index, value);
   barrier(group, IR_OP_BARRIER);
   struct ir_value *result = load_slot(group, index, value->type);
   barrier(group, IR_OP_BARRIER);
   return result;
}

void
lower_groups(struct lowering *lowering)
{
   struct group group = {.lanes = lowering->subgroup_size};
   group.subgroups = divide_up(shader_interface_group_size(lowering->interface), group.lanes);
   group.run = divide_up(group.subgroups, group.lanes);

   array_for_each_reverse (block, &lowering->function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (value->opcode != IR_OP_GROUP_SCAN && value->opcode != IR_OP_GROUP_BROADCAST)
            continue;
         group.builder = lower_open_gap(lowering->function, value);
         struct ir_value *own = lower_contribution(&group.builder, value);
         lower_deliver(&group.builder, value,
                       value->opcode == IR_OP_GROUP_SCAN
                          ? scan_group(&group, value->combine, value->scan, own)
                          : broadcast(&group, own, ir_operand(value, 1)));
      }
   }
}
