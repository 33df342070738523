/* Chooses the kernel's sub-groups, and builds the sub-group operations that the device lacks from shuffles of
 * 32-bit integers and ballots.
 */
#include "compiler/lower/collective.h"

static bool
uses_subgroups(const struct ir_function *function)
{
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         if (value->opcode == IR_OP_SYSTEM
                ? value->index >= IR_SYSTEM_SUBGROUP_ID
                : ir_has_property(value, IR_CONVERGENT) && value->opcode != IR_OP_BARRIER)
            return true;
      }
   }
   return false;
}

/* Devices tile a group of several dimensions as they like, so a kernel that can tell gets one dimension. */
void
lower_group_shape(struct lowering *lowering)
{
   struct shader_interface *interface = lowering->interface;
   uint32_t required = interface->kernel->required_subgroup_size;

   lowering->subgroup_size = 1;
   if (ir_target_has(interface->context, COMPILER_FEATURE_SUBGROUPS) &&
       (required || uses_subgroups(lowering->function))) {
      lowering->subgroup_size = required ? required : interface->context->target->subgroup_size;
      interface->header.subgroup_size = lowering->subgroup_size;
      interface->is_flat = true;
   }
}

static bool
has_type(const struct ir_builder *builder, enum ir_type type)
{
   return ir_type_bits(type) == 32 ||
          ir_target_has(ir_context_of(builder->function), COMPILER_FEATURE_SUBGROUP_EXTENDED_TYPES);
}

static struct ir_value *
shuffle(struct ir_builder *builder, struct ir_value *value, struct ir_value *lane)
{
   if (has_type(builder, value->type))
      return ir_emit(builder, IR_OP_SUBGROUP_SHUFFLE, value->type, 2, (struct ir_value *[]){value, lane});

   struct ir_value *bits = ir_reinterpret(builder, ir_integer_type(ir_type_bits(value->type)), value);
   struct ir_value *words[2], *result;
   for (unsigned i = 0; i < divide_up(ir_type_bits(value->type), 32); i++) {
      words[i] = ir_resize(builder, IR_I32, ir_immediate(builder, IR_OP_LSHR, bits, 32 * i), false);
      words[i] = ir_emit(builder, IR_OP_SUBGROUP_SHUFFLE, IR_I32, 2, (struct ir_value *[]){words[i], lane});
   }
   ir_repack(builder, words, 0, value->type, 1, &result);
   return result;
}

static struct ir_value *
is_active(struct ir_builder *builder, struct ir_value *ballot, struct ir_value *lane, uint32_t lanes)
{
   struct ir_value *bits = ir_extract(builder, ballot, 0);
   for (unsigned i = 1; i < lanes / 32; i++)
      bits = ir_select(builder, ir_immediate(builder, IR_OP_ULT, lane, 32 * i), bits,
                       ir_extract(builder, ballot, i));
   struct ir_value *bit = ir_immediate(builder, IR_OP_AND, ir_binary(builder, IR_OP_LSHR, bits, lane), 1);
   return ir_immediate(builder, IR_OP_NE, bit, 0);
}

/* Every lane visits each lane of its cluster, which also works when some of them are not active. */
static struct ir_value *
emulate_scan(struct ir_builder *builder, const struct ir_value *scan, struct ir_value *value, uint32_t lanes)
{
   struct ir_function *function = builder->function;
   uint32_t count = scan->cluster ? MIN(scan->cluster, lanes) : lanes;
   struct ir_value *own = lower_system_word(builder, IR_SYSTEM_SUBGROUP_LOCAL_ID, 0);
   struct ir_value *first = ir_immediate(builder, IR_OP_AND, own, (lanes - 1) & ~(count - 1));
   struct ir_value *ballot = lower_active_lanes(builder);

   struct lower_loop loop =
      lower_begin_loop(builder, IR_I32, lower_identity(function, scan->combine, value->type));
   struct ir_value *lane = ir_binary(builder, IR_OP_OR, first, loop.index);
   struct ir_value *counts = is_active(builder, ballot, lane, lanes);
   if (scan->scan != IR_SCAN_REDUCE)
      counts =
         ir_binary(builder, IR_OP_AND, counts,
                   ir_binary(builder, scan->scan == IR_SCAN_INCLUSIVE ? IR_OP_ULE : IR_OP_ULT, lane, own));

   struct ir_value *joined = ir_binary(builder, scan->combine, loop.carried, shuffle(builder, value, lane));
   struct ir_value *next = ir_select(builder, counts, joined, loop.carried);
   lower_repeat_times(builder, loop, next, ir_constant(function, IR_I32, count));
   return next;
}

static struct ir_value *
rebuild_scan(struct ir_builder *builder, const struct ir_value *scan, struct ir_value *value, uint32_t lanes)
{
   bool is_clustered = scan->cluster && scan->cluster < lanes;
   enum compiler_feature needed =
      COMPILER_FEATURE_SUBGROUP_ARITHMETIC | (is_clustered ? COMPILER_FEATURE_SUBGROUP_CLUSTERED : 0);
   if (!has_type(builder, value->type) || !ir_target_has(ir_context_of(builder->function), needed))
      return emulate_scan(builder, scan, value, lanes);

   struct ir_value *result = lower_subgroup_scan(builder, scan->combine, scan->scan, value);
   result->cluster = is_clustered ? scan->cluster : 0;
   return result;
}

void
lower_subgroups(struct lowering *lowering)
{
   array_for_each_reverse (block, &lowering->function->blocks) {
      ir_for_each_value_reverse (value, block) {
         if (value->opcode != IR_OP_SUBGROUP_SCAN && value->opcode != IR_OP_SUBGROUP_SHUFFLE)
            continue;
         struct ir_builder builder = lower_open_gap(lowering->function, value);
         struct ir_value *own = lower_contribution(&builder, value);
         lower_deliver(&builder, value,
                       value->opcode == IR_OP_SUBGROUP_SCAN
                          ? rebuild_scan(&builder, value, own, lowering->subgroup_size)
                          : shuffle(&builder, own, ir_operand(value, 1)));
      }
   }
}
