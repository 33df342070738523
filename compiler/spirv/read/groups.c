/* What the work-items of a work-group or a sub-group compute together, from the IR's scans and shuffles. */
#include "compiler/spirv/read/instructions.h"

#define LARGEST_CLUSTER 128

void
group_expect_subgroups(struct reader *reader)
{
   if (!ir_target_has(reader->context, COMPILER_FEATURE_SUBGROUPS))
      reader_refuse(reader, "the device has no sub-groups");
}

bool
group_is_subgroup(struct reader *reader)
{
   SpvScope named = reader_rule_has(reader, RULE_SUBGROUP) ? SpvScopeSubgroup : SpvScopeWorkgroup;
   const struct ir_value *scope = reader_rule_has(reader, RULE_CALLED)
                                     ? ir_constant(reader->builder.function, IR_I32, named)
                                     : reader_scalar(reader, 0, TYPE_INTEGER);
   if (ir_equals(scope, SpvScopeSubgroup)) {
      group_expect_subgroups(reader);
      return true;
   }
   if (!ir_equals(scope, SpvScopeWorkgroup) || reader_rule_has(reader, RULE_SUBGROUP))
      reader_refuse(reader, "the execution scope must be a constant Subgroup%s",
                    reader_rule_has(reader, RULE_SUBGROUP) ? "" : " or Workgroup");
   return false;
}

struct ir_value *
group_system_value(struct reader *reader, enum ir_system_value which)
{
   struct ir_builder *builder = &reader->builder;
   return ir_resize(builder, IR_I32, ir_system(builder, which, ir_constant(builder->function, IR_I32, 0)),
                    false);
}

/* An operand that has the result's type, and that can travel between work-items. */
static struct ir_value **
shared_operand(struct reader *reader, uint32_t index, unsigned kinds)
{
   type_expect_lanes(reader, reader->instruction.type, kinds, 0);
   return reader_value_of(reader, index, reader->instruction.type);
}

static struct ir_value *
scan(struct reader *reader, bool in_subgroup, enum ir_opcode combine, enum ir_scan kind,
     struct ir_value *value)
{
   struct ir_value *result =
      ir_emit(&reader->builder, in_subgroup ? IR_OP_SUBGROUP_SCAN : IR_OP_GROUP_SCAN, value->type, 1, &value);
   result->combine = combine;
   result->scan = kind;
   return result;
}

static uint32_t
cluster_operand(struct reader *reader, uint32_t index)
{
   const struct ir_value *size = reader_scalar(reader, index, TYPE_INTEGER);
   if (!ir_is_constant(size) || !is_power_of_two(size->bits))
      reader_fail(reader, "the cluster size must be a constant power of two");
   return MIN(size->bits, LARGEST_CLUSTER);
}

enum ir_scan
group_scan_operand(struct reader *reader)
{
   switch (reader_word(reader, 1)) {
   case SpvGroupOperationReduce: return IR_SCAN_REDUCE;
   case SpvGroupOperationInclusiveScan: return IR_SCAN_INCLUSIVE;
   case SpvGroupOperationExclusiveScan: return IR_SCAN_EXCLUSIVE;
   default: reader_refuse(reader, "group operation %u is not supported here", reader_word(reader, 1));
   }
}

static void
read_scan(struct reader *reader, unsigned kinds)
{
   const struct type *type = reader->instruction.type;
   bool in_subgroup = group_is_subgroup(reader);
   bool is_clustered = in_subgroup && reader_word(reader, 1) == SpvGroupOperationClusteredReduce;
   enum ir_scan kind = is_clustered ? IR_SCAN_REDUCE : group_scan_operand(reader);
   uint32_t cluster = is_clustered ? cluster_operand(reader, 3) : 0;
   type_expect_not_odd(reader, type);

   struct ir_value **values = shared_operand(reader, 2, kinds), **results = reader_results(reader);
   for (uint64_t i = 0; i < type->leaf_count; i++) {
      results[i] = scan(reader, in_subgroup, reader->instruction.rule->operation, kind, values[i]);
      results[i]->cluster = cluster;
   }
}

void
read_integer_scan(struct reader *reader)
{
   read_scan(reader, TYPE_INTEGER);
}

void
read_float_scan(struct reader *reader)
{
   read_scan(reader, TYPE_FLOAT);
}

void
read_logical_scan(struct reader *reader)
{
   read_scan(reader, TYPE_BOOL);
}

void
read_vote(struct reader *reader)
{
   bool in_subgroup = group_is_subgroup(reader);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);
   struct ir_value *vote = reader_scalar(reader, 1, TYPE_BOOL);
   reader_results(reader)[0] =
      scan(reader, in_subgroup, reader->instruction.rule->operation, IR_SCAN_REDUCE, vote);
}

static struct ir_value *
fetch(struct reader *reader, enum ir_opcode opcode, struct ir_value *value, struct ir_value *source)
{
   return ir_emit(&reader->builder, opcode, value->type, 2, (struct ir_value *[]){value, source});
}

/* The result is operand `index` as another work-item has it. */
static void
fetch_operand(struct reader *reader, enum ir_opcode opcode, uint32_t index, struct ir_value *source)
{
   struct ir_value **values = shared_operand(reader, index, TYPE_NUMBER | TYPE_BOOL);
   struct ir_value **results = reader_results(reader);
   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++)
      results[i] = fetch(reader, opcode, values[i], source);
}

void
read_all_equal(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   group_is_subgroup(reader);
   struct value value = reader_value(reader, 1);
   type_expect_lanes(reader, value.type, TYPE_NUMBER | TYPE_BOOL, 0);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);

   enum ir_opcode differs = value.type->ir == IR_BOOL          ? IR_OP_XOR
                            : ir_type_is_float(value.type->ir) ? IR_OP_FNE
                                                               : IR_OP_NE;
   struct ir_value *first = ballot_first_active(reader),
                   *any = ir_constant(builder->function, IR_BOOL, false);
   for (uint64_t i = 0; i < value.type->leaf_count; i++) {
      struct ir_value *other = fetch(reader, IR_OP_SUBGROUP_SHUFFLE, value.leaves[i], first);
      any = ir_binary(builder, IR_OP_OR, any, ir_binary(builder, differs, value.leaves[i], other));
   }
   reader_results(reader)[0] = ir_not(builder, scan(reader, true, IR_OP_OR, IR_SCAN_REDUCE, any));
}

static struct ir_value *
linear_local_id(struct reader *reader, uint32_t index)
{
   struct ir_builder *builder = &reader->builder;
   struct value id = reader_value(reader, index);
   type_expect_lanes(reader, id.type, TYPE_INTEGER, MIN(id.type->leaf_count, 3));

   struct ir_value *linear = ir_constant(builder->function, IR_I32, 0);
   for (uint64_t i = id.type->leaf_count; i--;) {
      struct ir_value *size =
         ir_system(builder, IR_SYSTEM_LOCAL_SIZE, ir_constant(builder->function, IR_I32, i));
      linear = ir_binary(builder, IR_OP_MUL, linear, ir_resize(builder, IR_I32, size, false));
      linear = ir_binary(builder, IR_OP_ADD, linear, ir_resize(builder, IR_I32, id.leaves[i], false));
   }
   return linear;
}

void
read_broadcast(struct reader *reader)
{
   if (group_is_subgroup(reader))
      fetch_operand(reader, IR_OP_SUBGROUP_SHUFFLE, 1, integer_lane_operand(reader, 2));
   else
      fetch_operand(reader, IR_OP_GROUP_BROADCAST, 1, linear_local_id(reader, 2));
}

void
read_first_broadcast(struct reader *reader)
{
   group_is_subgroup(reader);
   fetch_operand(reader, IR_OP_SUBGROUP_SHUFFLE, 1, ballot_first_active(reader));
}

/* The lane that the rule's operation makes of this one and an operand; without one, the operand itself. */
static struct ir_value *
source_lane(struct reader *reader, uint32_t index)
{
   struct ir_value *operand = integer_lane_operand(reader, index);
   enum ir_opcode operation = reader->instruction.rule->operation;
   if (!operation)
      return operand;
   return ir_binary(&reader->builder, operation, group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID),
                    operand);
}

void
read_subgroup_shuffle(struct reader *reader)
{
   group_is_subgroup(reader);
   fetch_operand(reader, IR_OP_SUBGROUP_SHUFFLE, 1, source_lane(reader, 2));
}

void
read_rotation(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   group_is_subgroup(reader);
   struct ir_value *size = reader->instruction.operand_count > 3
                              ? ir_constant(builder->function, IR_I32, cluster_operand(reader, 3))
                              : group_system_value(reader, IR_SYSTEM_MAX_SUBGROUP_SIZE);

   struct ir_value *lane = group_system_value(reader, IR_SYSTEM_SUBGROUP_LOCAL_ID);
   struct ir_value *start = ir_binary(builder, IR_OP_SUB, lane, ir_binary(builder, IR_OP_UREM, lane, size));
   struct ir_value *place = ir_binary(builder, IR_OP_UREM, source_lane(reader, 2), size);
   fetch_operand(reader, IR_OP_SUBGROUP_SHUFFLE, 1, ir_binary(builder, IR_OP_ADD, start, place));
}

/* Intel's instructions have no scope. */
void
read_intel_shuffle(struct reader *reader)
{
   group_expect_subgroups(reader);
   fetch_operand(reader, IR_OP_SUBGROUP_SHUFFLE, 0, source_lane(reader, 1));
}

/* Past either end of the sub-group lie the lanes of a second value: after the first when shuffling down, and
 * before it when shuffling up. */
void
read_intel_shift(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   group_expect_subgroups(reader);
   bool is_up = reader->instruction.rule->operation == IR_OP_SUB;
   struct ir_value **current = shared_operand(reader, is_up, TYPE_NUMBER);
   struct ir_value **beyond = shared_operand(reader, !is_up, TYPE_NUMBER), **results = reader_results(reader);

   struct ir_value *lane = source_lane(reader, 2),
                   *size = group_system_value(reader, IR_SYSTEM_MAX_SUBGROUP_SIZE);
   struct ir_value *is_inside = ir_binary(builder, IR_OP_ULT, lane, size);
   lane = ir_select(builder, is_inside, lane, ir_binary(builder, is_up ? IR_OP_ADD : IR_OP_SUB, lane, size));

   for (uint64_t i = 0; i < reader->instruction.type->leaf_count; i++) {
      struct ir_value *inside = fetch(reader, IR_OP_SUBGROUP_SHUFFLE, current[i], lane);
      results[i] =
         ir_select(builder, is_inside, inside, fetch(reader, IR_OP_SUBGROUP_SHUFFLE, beyond[i], lane));
   }
}
