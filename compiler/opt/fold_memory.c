/* Rules for casts, pointers and accesses. A pointer's constant offset is added last, so that neighbouring
 * accesses share a base and can be told apart. */
#include "compiler/opt/rules.h"

#define MAX_OFFSET_STEPS 8

static const enum ir_opcode inverse_casts[IR_OPCODE_COUNT] = {
   [IR_OP_BITCAST] = IR_OP_BITCAST,
   [IR_OP_PTR_TO_INT] = IR_OP_INT_TO_PTR,
   [IR_OP_INT_TO_PTR] = IR_OP_PTR_TO_INT,
   [IR_OP_PTR_CAST] = IR_OP_PTR_CAST,
};

struct ir_value *
opt_fold_cast(const struct opt_match *match)
{
   const struct ir_value *a = match->a, *value = match->value;
   if (a->opcode == IR_OP_UNDEFINED)
      return ir_undefined(match->builder->function, value->type);

   /* A pointer has the same address when it is generic. */
   if (value->opcode == IR_OP_PTR_TO_INT && a->opcode == IR_OP_PTR_CAST && a->type == IR_GENERIC)
      return ir_convert(match->builder, IR_OP_PTR_TO_INT, IR_I64, ir_operand(a, 0));

   /* A generic pointer that is cast to the wrong space does not come back. */
   bool undoes = a->opcode == inverse_casts[value->opcode] && ir_operand(a, 0)->type == value->type &&
                 (value->opcode != IR_OP_PTR_CAST || a->type == IR_GENERIC);
   return undoes ? ir_operand(a, 0) : NULL;
}

/* The tag of a pointer, as a choice of constants that the comparisons with it then fold through. */
struct ir_value *
opt_fold_tag(const struct opt_match *match)
{
   const struct ir_value *pointer = ir_operand(match->a, 0);
   struct ir_value *zero = opt_constant_like(match, 0);
   if (pointer->type == IR_GLOBAL) {
      return ir_select(match->builder, ir_binary(match->builder, IR_OP_SLT, match->a, zero),
                       opt_constant_like(match, UINT64_MAX >> IR_TAG_SHIFT), zero);
   }
   if (pointer->type != IR_LOCAL && pointer->type != IR_PRIVATE)
      return NULL;

   struct ir_value *tag = opt_constant_like(match, pointer->type == IR_LOCAL ? IR_TAG_LOCAL : IR_TAG_PRIVATE);
   for (unsigned steps = 0; steps < MAX_OFFSET_STEPS && pointer->opcode == IR_OP_PTR_ADD; steps++)
      pointer = ir_operand(pointer, 0);
   if (pointer->opcode == IR_OP_ADDRESS)
      return tag;
   return ir_select(match->builder, ir_binary(match->builder, IR_OP_EQ, match->a, zero), zero, tag);
}

/* Whether an extension of x + c is the sum of the extensions. */
static bool
extends_exactly(const struct opt_match *match, const struct ir_value *extension)
{
   const struct ir_value *sum = ir_operand(extension, 0);
   if (!opt_is_immediate(sum, IR_OP_ADD))
      return false;
   if (extension->opcode == IR_OP_ZEXT && !opt_is_nonnegative(match, sum))
      return false;

   struct opt_range range = opt_range_of(match->ranges, ir_operand(sum, 0));
   int64_t addend = sign_extend(opt_immediate(sum), ir_type_bits(sum->type));
   range = (struct opt_range){range.min + addend, range.max + addend};
   return sum->flags & IR_FLAG_NO_SIGNED_WRAP || opt_fits_signed(range, ir_type_bits(sum->type));
}

/* p + (i + c) * size becomes (p + i * size) + c * size. */
static struct ir_value *
split_offset(const struct opt_match *match)
{
   struct ir_value *index = match->b;
   uint64_t scale = 1;
   if (opt_is_immediate(index, IR_OP_SHL) || opt_is_immediate(index, IR_OP_MUL)) {
      scale = index->opcode == IR_OP_MUL ? opt_immediate(index) : scale << opt_shift_count(index);
      index = ir_operand(index, 0);
   }
   if ((index->opcode == IR_OP_SEXT || index->opcode == IR_OP_ZEXT) && extends_exactly(match, index))
      index = ir_operand(index, 0);
   if (!opt_is_immediate(index, IR_OP_ADD))
      return NULL;

   struct ir_builder *builder = match->builder;
   struct ir_value *variable = ir_resize(builder, IR_I64, ir_operand(index, 0), true);
   struct ir_value *base =
      ir_binary(builder, IR_OP_PTR_ADD, match->a, ir_immediate(builder, IR_OP_MUL, variable, scale));
   return ir_immediate(builder, IR_OP_PTR_ADD, base,
                       sign_extend(opt_immediate(index), ir_type_bits(index->type)) * scale);
}

struct ir_value *
opt_fold_ptr_add(const struct opt_match *match)
{
   struct ir_value *a = match->a, *b = match->b;
   if (ir_equals(b, 0))
      return a;
   if (!opt_is_immediate(a, IR_OP_PTR_ADD))
      return split_offset(match);
   if (ir_is_constant(b))
      return ir_immediate(match->builder, IR_OP_PTR_ADD, ir_operand(a, 0), opt_immediate(a) + b->bits);
   return opt_rewrite(match, IR_OP_PTR_ADD, ir_binary(match->builder, IR_OP_PTR_ADD, ir_operand(a, 0), b),
                      ir_operand(a, 1));
}

static struct ir_value *
load_initializer(const struct opt_match *match)
{
   struct ir_value *load = match->value, *lanes[IR_MAX_LANES];
   uint64_t offset;
   const struct ir_object *object = opt_fixed_target(match->a, &offset);
   if (!object || object->space != IR_CONSTANT || object->argument >= 0 || object->relocations.count ||
       offset >= object->size || offset + opt_access_size(load) > object->size)
      return NULL;

   unsigned size = ir_type_size(load->type);
   for (unsigned lane = 0; lane < ir_access_lanes(load); lane++, offset += size) {
      uint64_t bits = 0;
      for (unsigned i = 0; object->initializer && i < size; i++)
         bits |= (uint64_t)object->initializer[offset + i] << i * 8;
      lanes[lane] = opt_constant_like(match, bits);
   }
   opt_replace_results(match->builder->function, load, ir_access_lanes(load), lanes);
   return load;
}

struct ir_value *
opt_fold_access(const struct opt_match *match)
{
   struct ir_value *access = match->value;
   for (unsigned i = 0; i < opt_pointer_count(access); i++) {
      const struct ir_value *pointer = ir_operand(access, i);
      if (pointer->opcode == IR_OP_PTR_CAST && pointer->type == IR_GENERIC) {
         access->operands[i] = ir_operand(pointer, 0);
         return access;
      }
   }
   return access->opcode == IR_OP_LOAD && !opt_is_volatile(access) ? load_initializer(match) : NULL;
}
