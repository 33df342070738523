#include "compiler/ir/builder.h"

#include "compiler/ir/evaluate.h"

struct ir_value *
ir_emit(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type, uint32_t operand_count,
        struct ir_value *const *operands)
{
   struct ir_value *value = ir_value_create(builder->function, opcode, type, operand_count);
   for (uint32_t i = 0; i < operand_count; i++)
      value->operands[i] = operands[i];

   enum ir_typing typing = ir_opcodes[opcode].typing;
   if (typing == IR_TYPING_FLOAT || typing == IR_TYPING_FLOAT_COMPARE)
      value->flags = builder->float_flags;

   ir_insert(builder->block, builder->before, value);
   return value;
}

static struct ir_value *
fold_or_emit(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type, uint32_t operand_count,
             struct ir_value *const *operands)
{
   struct ir_value *folded = ir_fold(builder->function, opcode, type, operand_count, operands);
   return folded ? folded : ir_emit(builder, opcode, type, operand_count, operands);
}

struct ir_value *
ir_unary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a)
{
   return fold_or_emit(builder, opcode, a->type, 1, &a);
}

struct ir_value *
ir_binary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, struct ir_value *b)
{
   enum ir_typing typing = ir_opcodes[opcode].typing;
   bool compares = typing == IR_TYPING_COMPARE || typing == IR_TYPING_FLOAT_COMPARE;
   return fold_or_emit(builder, opcode, compares ? IR_BOOL : a->type, 2, (struct ir_value *[]){a, b});
}

struct ir_value *
ir_ternary(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, struct ir_value *b,
           struct ir_value *c)
{
   return fold_or_emit(builder, opcode, a->type, 3, (struct ir_value *[]){a, b, c});
}

static bool
is_identity(enum ir_opcode opcode, const struct ir_value *constant)
{
   switch (opcode) {
   case IR_OP_ADD:
   case IR_OP_SUB:
   case IR_OP_SHL:
   case IR_OP_LSHR:
   case IR_OP_ASHR:
   case IR_OP_OR:
   case IR_OP_XOR:
   case IR_OP_PTR_ADD: return ir_equals(constant, 0);
   case IR_OP_MUL:
   case IR_OP_UDIV:
   case IR_OP_SDIV: return ir_equals(constant, 1);
   case IR_OP_AND: return ir_equals(constant, UINT64_MAX);
   default: return false;
   }
}

struct ir_value *
ir_immediate(struct ir_builder *builder, enum ir_opcode opcode, struct ir_value *a, uint64_t bits)
{
   struct ir_value *b = ir_constant(builder->function, opcode == IR_OP_PTR_ADD ? IR_I64 : a->type, bits);
   return is_identity(opcode, b) ? a : ir_binary(builder, opcode, a, b);
}

struct ir_value *
ir_not(struct ir_builder *builder, struct ir_value *a)
{
   return ir_immediate(builder, IR_OP_XOR, a, UINT64_MAX);
}

struct ir_value *
ir_select(struct ir_builder *builder, struct ir_value *condition, struct ir_value *if_true,
          struct ir_value *if_false)
{
   if (ir_is_constant(condition))
      return condition->bits ? if_true : if_false;
   return ir_emit(builder, IR_OP_SELECT, if_true->type, 3,
                  (struct ir_value *[]){condition, if_true, if_false});
}

struct ir_value *
ir_convert(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type, struct ir_value *a)
{
   return a->type == type ? a : fold_or_emit(builder, opcode, type, 1, &a);
}

struct ir_value *
ir_resize(struct ir_builder *builder, enum ir_type type, struct ir_value *a, bool is_signed)
{
   enum ir_opcode extend = is_signed ? IR_OP_SEXT : IR_OP_ZEXT;
   return ir_convert(builder, ir_type_bits(type) < ir_type_bits(a->type) ? IR_OP_TRUNC : extend, type, a);
}

struct ir_value *
ir_reinterpret(struct ir_builder *builder, enum ir_type type, struct ir_value *a)
{
   if (a->type == type)
      return a;

   enum ir_type integer = ir_integer_type(ir_type_bits(type));
   a = ir_convert(builder, ir_type_is_pointer(a->type) ? IR_OP_PTR_TO_INT : IR_OP_BITCAST, integer, a);
   return ir_convert(builder, ir_type_is_pointer(type) ? IR_OP_INT_TO_PTR : IR_OP_BITCAST, type, a);
}

/* One value of `type` from the bytes that start `offset` bytes into from[0]. */
static struct ir_value *
gather_bytes(struct ir_builder *builder, struct ir_value *const *from, unsigned offset, enum ir_type type)
{
   unsigned size = ir_type_size(type);
   if (offset == 0 && ir_type_size((*from)->type) == size)
      return ir_reinterpret(builder, type, *from);

   struct ir_value *whole = NULL;
   for (unsigned filled = 0; filled < size; from++, offset = 0) {
      unsigned from_size = ir_type_size((*from)->type);
      struct ir_value *piece = ir_reinterpret(builder, ir_integer_type(from_size * 8), *from);
      piece = ir_immediate(builder, IR_OP_LSHR, piece, offset * 8);
      piece = ir_resize(builder, ir_integer_type(size * 8), piece, false);
      piece = ir_immediate(builder, IR_OP_SHL, piece, filled * 8);
      whole = whole ? ir_binary(builder, IR_OP_OR, whole, piece) : piece;
      filled += from_size - offset;
   }
   assert(whole);
   return ir_reinterpret(builder, type, whole);
}

void
ir_repack(struct ir_builder *builder, struct ir_value *const *from, unsigned offset, enum ir_type type,
          unsigned count, struct ir_value **results)
{
   for (unsigned i = 0; i < count; i++, offset += ir_type_size(type)) {
      for (; offset >= ir_type_size((*from)->type); from++)
         offset -= ir_type_size((*from)->type);
      results[i] = gather_bytes(builder, from, offset, type);
   }
}

struct ir_value *
ir_extract(struct ir_builder *builder, struct ir_value *source, uint32_t index)
{
   enum ir_type type = source->opcode == IR_OP_CALL ? source->callee->results.items[index] : source->type;
   struct ir_value *extract = ir_emit(builder, IR_OP_EXTRACT, type, 1, &source);
   extract->index = index;
   return extract;
}

struct ir_value *
ir_system(struct ir_builder *builder, enum ir_system_value which, struct ir_value *dimension)
{
   struct ir_value *value = ir_emit(builder, IR_OP_SYSTEM, IR_I64, 1, &dimension);
   value->index = which;
   return value;
}

struct ir_value *
ir_load(struct ir_builder *builder, enum ir_type type, unsigned lanes, struct ir_value *pointer,
        uint32_t alignment, struct ir_value **results)
{
   struct ir_value *load = ir_emit(builder, IR_OP_LOAD, type, 1, &pointer);
   load->lanes = lanes;
   load->alignment = alignment;
   for (unsigned i = 0; results && i < lanes; i++)
      results[i] = lanes > 1 ? ir_extract(builder, load, i) : load;
   return load;
}

struct ir_value *
ir_store(struct ir_builder *builder, struct ir_value *pointer, uint32_t alignment, unsigned lanes,
         struct ir_value *const *values)
{
   assert(lanes <= IR_MAX_LANES);
   struct ir_value *operands[1 + IR_MAX_LANES] = {pointer};
   for (unsigned i = 0; i < lanes; i++)
      operands[1 + i] = values[i];

   struct ir_value *store = ir_emit(builder, IR_OP_STORE, IR_VOID, 1 + lanes, operands);
   store->alignment = alignment;
   return store;
}

struct ir_value *
ir_call(struct ir_builder *builder, struct ir_function *callee, struct ir_value *const *arguments,
        struct ir_value **results)
{
   struct ir_value *call = ir_emit(builder, IR_OP_CALL, IR_VOID, callee->parameters.count, arguments);
   call->callee = callee;
   for (uint32_t i = 0; results && i < callee->results.count; i++)
      results[i] = ir_extract(builder, call, i);
   return call;
}

struct ir_value *
ir_atomic(struct ir_builder *builder, enum ir_atomic atomic, unsigned order, enum ir_type type,
          struct ir_value *pointer, struct ir_value *value, struct ir_value *expected)
{
   struct ir_value *access =
      ir_emit(builder, IR_OP_ATOMIC, atomic == IR_ATOMIC_STORE ? IR_VOID : type, 1 + !!value + !!expected,
              (struct ir_value *[]){pointer, value, expected});
   access->atomic = atomic;
   access->order = order;
   return access;
}

struct ir_value *
ir_phi(struct ir_function *function, struct ir_block *block, enum ir_type type)
{
   struct ir_value *phi = ir_value_create(function, IR_OP_PHI, type, block->predecessors.count);
   phi->operand_count = 0;
   ir_insert(block, block->first, phi);
   return phi;
}

static void
add_edge(struct ir_builder *builder, unsigned slot, struct ir_block *target)
{
   builder->block->successors[slot] = target;
   array_push(ir_arena(builder->function), &target->predecessors, builder->block);
}

void
ir_jump(struct ir_builder *builder, struct ir_block *target)
{
   ir_emit(builder, IR_OP_JUMP, IR_VOID, 0, NULL);
   add_edge(builder, 0, target);
}

void
ir_branch(struct ir_builder *builder, struct ir_value *condition, struct ir_block *if_true,
          struct ir_block *if_false)
{
   if (if_true == if_false) {
      ir_jump(builder, if_true);
      return;
   }
   ir_emit(builder, IR_OP_BRANCH, IR_VOID, 1, &condition);
   add_edge(builder, 0, if_true);
   add_edge(builder, 1, if_false);
}
