/* Atomics, barriers, and the copies that a work-group makes together. */
#include "compiler/spirv/read/instructions.h"

#define ORDER_BOTH_WAYS (IR_ORDER_ACQUIRE | IR_ORDER_RELEASE)
#define ORDER_ALL_MEMORY (IR_ORDER_LOCAL | IR_ORDER_GLOBAL)

/* OpenCL C's numbers for memory_order, cl_mem_fence_flags and memory_scope. */
enum {
   C_ORDER_RELAXED = 0,
   C_ORDER_SEQUENTIAL = 5
};
enum {
   C_FENCE_LOCAL = 1,
   C_FENCE_GLOBAL = 2,
   C_FENCE_IMAGE = 4
};
enum {
   C_SCOPE_DEVICE = 2,
   C_SCOPE_ALL_DEVICES = 3
};

/* A scope or semantics operand, or `strongest` if it is only known at run time. */
static uint64_t
known_operand(struct reader *reader, uint32_t index, uint64_t strongest)
{
   const struct ir_value *value = reader_scalar(reader, index, TYPE_INTEGER);
   return ir_is_constant(value) ? value->bits : strongest;
}

static unsigned
semantics_operand(struct reader *reader, uint32_t index)
{
   static const struct {
      uint32_t semantics;
      unsigned order;
   } meanings[] = {
      {SpvMemorySemanticsAcquireMask, IR_ORDER_ACQUIRE},
      {SpvMemorySemanticsReleaseMask, IR_ORDER_RELEASE},
      {SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask, ORDER_BOTH_WAYS},
      {SpvMemorySemanticsWorkgroupMemoryMask, IR_ORDER_LOCAL},
      {SpvMemorySemanticsCrossWorkgroupMemoryMask | SpvMemorySemanticsImageMemoryMask, IR_ORDER_GLOBAL},
   };

   uint64_t semantics = known_operand(reader, index, UINT64_MAX);
   unsigned order = 0;
   for (size_t i = 0; i < ARRAY_LENGTH(meanings); i++)
      order |= semantics & meanings[i].semantics ? meanings[i].order : 0;
   return order;
}

static unsigned
requested_order(struct reader *reader, uint32_t value_count)
{
   if (reader_rule_has(reader, RULE_CALLED)) {
      bool is_explicit = reader->instruction.operand_count > 1 + value_count;
      bool is_relaxed = is_explicit
                           ? known_operand(reader, 1 + value_count, C_ORDER_SEQUENTIAL) == C_ORDER_RELAXED
                           : reader_rule_has(reader, RULE_RELAXED);
      return is_relaxed ? 0 : ORDER_BOTH_WAYS;
   }

   reader_scalar(reader, 1, TYPE_INTEGER);
   bool compares = reader->instruction.rule->operation == IR_ATOMIC_COMPARE_EXCHANGE;
   return semantics_operand(reader, 2) | (compares ? semantics_operand(reader, 3) : 0);
}

/* Translators give OpenCL C 1.2's atomics work-group scope, though they are atomic across the device. */
static unsigned
atomic_order(struct reader *reader, const struct ir_value *pointer, uint32_t value_count)
{
   unsigned order = requested_order(reader, value_count);
   if (reader->instruction.rule->operation == IR_ATOMIC_LOAD)
      order &= ~IR_ORDER_RELEASE;
   if (reader->instruction.rule->operation == IR_ATOMIC_STORE)
      order &= ~IR_ORDER_ACQUIRE;

   if (pointer->type == IR_LOCAL)
      return order & ORDER_BOTH_WAYS ? order | IR_ORDER_LOCAL : 0;
   unsigned own = pointer->type == IR_GLOBAL ? IR_ORDER_GLOBAL : ORDER_ALL_MEMORY;
   return (order & ORDER_BOTH_WAYS ? order | own : 0) | IR_ORDER_DEVICE;
}

/* Returns the pointer, having checked that it points to a number of one of these kinds. */
static struct value
atomic_pointer(struct reader *reader, unsigned kinds)
{
   struct value pointer = reader_value(reader, 0);
   const struct type *type = type_pointee(reader, pointer.type);
   type_expect(reader, type, kinds);
   if (type->bits != 32 && type->bits != 64)
      reader_refuse(reader, "atomics of %u bits are not supported", type->bits);
   if (type->bits == 64 && !ir_target_has(reader->context, COMPILER_FEATURE_INT64_ATOMICS))
      reader_refuse(reader, "the device has no 64-bit atomics (capability Int64Atomics)");
   memory_expect_writable(reader, pointer.leaves[0]);
   return pointer;
}

static struct ir_value *
bits_operand(struct reader *reader, uint32_t index, const struct type *type)
{
   return ir_reinterpret(&reader->builder, ir_integer_type(type->bits),
                         reader_value_of(reader, index, type)[0]);
}

static unsigned
operand_kinds(enum ir_atomic atomic)
{
   switch (atomic) {
   case IR_ATOMIC_LOAD:
   case IR_ATOMIC_STORE:
   case IR_ATOMIC_EXCHANGE: return TYPE_NUMBER;
   case IR_ATOMIC_FADD:
   case IR_ATOMIC_FMIN:
   case IR_ATOMIC_FMAX: return TYPE_FLOAT;
   default: return TYPE_INTEGER;
   }
}

/* C11's form, which keeps the expected value in memory and gives whether it was found. */
static void
read_compare_in_memory(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   struct value pointer = atomic_pointer(reader, TYPE_NUMBER);
   const struct type *type = pointer.type->element;
   enum ir_type bits = ir_integer_type(type->bits);
   struct ir_value *place = reader_scalar(reader, 1, TYPE_POINTER), *expected;
   memory_expect_writable(reader, place);
   type_expect(reader, reader->instruction.type, TYPE_BOOL);

   ir_load(builder, bits, 1, place, type->alignment, &expected);
   struct ir_value *old =
      ir_atomic(builder, IR_ATOMIC_COMPARE_EXCHANGE, atomic_order(reader, pointer.leaves[0], 2), bits,
                pointer.leaves[0], bits_operand(reader, 2, type), expected);
   ir_store(builder, place, type->alignment, 1, &old);
   reader_results(reader)[0] = ir_binary(builder, IR_OP_EQ, old, expected);
}

void
read_atomic(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_atomic atomic = reader->instruction.rule->operation;
   bool is_called = reader_rule_has(reader, RULE_CALLED);
   if (atomic == IR_ATOMIC_COMPARE_EXCHANGE && is_called && !reader_rule_has(reader, RULE_RELAXED)) {
      read_compare_in_memory(reader);
      return;
   }

   struct value pointer = atomic_pointer(reader, operand_kinds(atomic));
   const struct type *type = pointer.type->element;
   enum ir_type bits = ir_integer_type(type->bits);

   struct ir_value *value = NULL, *expected = NULL;
   if (atomic == IR_ATOMIC_COMPARE_EXCHANGE) {
      value = bits_operand(reader, is_called ? 2 : 4, type);
      expected = bits_operand(reader, is_called ? 1 : 5, type);
   } else if (atomic != IR_ATOMIC_LOAD) {
      uint32_t opcode = reader->instruction.opcode;
      bool counts = opcode == SpvOpAtomicIIncrement || opcode == SpvOpAtomicIDecrement;
      value =
         counts ? ir_constant(builder->function, bits, 1) : bits_operand(reader, is_called ? 1 : 3, type);
      if (reader_rule_has(reader, RULE_NEGATED))
         value = ir_binary(builder, IR_OP_SUB, ir_constant(builder->function, bits, 0), value);
   }

   unsigned order = atomic_order(reader, pointer.leaves[0], !!value + !!expected);
   struct ir_value *old = ir_atomic(builder, atomic, order, bits, pointer.leaves[0], value, expected);
   if (atomic != IR_ATOMIC_STORE) {
      type_expect_same(reader, reader->instruction.type, type);
      reader_results(reader)[0] = ir_reinterpret(builder, type->ir, old);
   }
}

void
read_atomic_flag(struct reader *reader)
{
   struct ir_builder *builder = &reader->builder;
   enum ir_atomic atomic = reader->instruction.rule->operation;
   struct ir_value *pointer = atomic_pointer(reader, TYPE_INTEGER).leaves[0];
   struct ir_value *state = ir_constant(builder->function, IR_I32, atomic == IR_ATOMIC_EXCHANGE);

   struct ir_value *old =
      ir_atomic(builder, atomic, atomic_order(reader, pointer, 0), IR_I32, pointer, state, NULL);
   if (atomic == IR_ATOMIC_EXCHANGE) {
      type_expect(reader, reader->instruction.type, TYPE_BOOL);
      reader_results(reader)[0] = ir_immediate(builder, IR_OP_NE, old, 0);
   }
}

/* The functions take the flags first, and the scope last if they take more. */
static unsigned
called_barrier_order(struct reader *reader)
{
   uint64_t flags = known_operand(reader, 0, UINT64_MAX);
   unsigned memory = (flags & C_FENCE_LOCAL ? IR_ORDER_LOCAL : 0) |
                     (flags & (C_FENCE_GLOBAL | C_FENCE_IMAGE) ? IR_ORDER_GLOBAL : 0);
   uint32_t last = reader->instruction.operand_count - 1;
   uint64_t scope = last ? known_operand(reader, last, C_SCOPE_DEVICE) : 0;
   bool is_wide = scope == C_SCOPE_DEVICE || scope == C_SCOPE_ALL_DEVICES;
   return memory ? memory | ORDER_BOTH_WAYS | (is_wide ? IR_ORDER_DEVICE : 0) : 0;
}

/* Some translators name the memory of a barrier but no ordering. */
static unsigned
barrier_order(struct reader *reader, uint32_t scope_index)
{
   if (reader_rule_has(reader, RULE_CALLED))
      return called_barrier_order(reader);

   uint64_t scope = known_operand(reader, scope_index, SpvScopeDevice);
   unsigned order = semantics_operand(reader, scope_index + 1);
   if (!(order & ORDER_ALL_MEMORY))
      return 0;
   if (!(order & ORDER_BOTH_WAYS))
      order |= ORDER_BOTH_WAYS;
   return scope == SpvScopeDevice || scope == SpvScopeCrossDevice ? order | IR_ORDER_DEVICE : order;
}

static void
expect_work_group(struct reader *reader)
{
   if (group_is_subgroup(reader))
      reader_refuse(reader, "only the Workgroup execution scope is supported");
}

void
read_control_barrier(struct reader *reader)
{
   enum ir_opcode opcode = group_is_subgroup(reader) ? IR_OP_SUBGROUP_BARRIER : IR_OP_BARRIER;
   unsigned order = barrier_order(reader, 1);
   ir_emit(&reader->builder, opcode, IR_VOID, 0, NULL)->order = order;
}

/* OpenCL C 1.2 has only mem_fence, with work-group scope, and programs use it to publish to other groups. */
void
read_memory_barrier(struct reader *reader)
{
   unsigned order = barrier_order(reader, 0);
   if (order)
      ir_emit(&reader->builder, IR_OP_FENCE, IR_VOID, 0, NULL)->order =
         order & IR_ORDER_GLOBAL ? order | IR_ORDER_DEVICE : order;
}

/* Each work-item copies its share at once, so an event carries nothing and waiting for it is a barrier. */
void
read_group_copy(struct reader *reader)
{
   expect_work_group(reader);
   struct value to = reader_value(reader, 1), from = reader_value(reader, 2);
   const struct type *element = type_pointee(reader, to.type);
   type_expect(reader, element->lane, TYPE_NUMBER);
   type_expect_same(reader, type_pointee(reader, from.type), element);
   if (!(to.type->ir == IR_LOCAL && from.type->ir == IR_GLOBAL) &&
       !(to.type->ir == IR_GLOBAL && from.type->ir == IR_LOCAL))
      reader_fail(reader, "must copy between Workgroup and CrossWorkgroup memory");

   struct ir_value *count = integer_operand(reader, 3, false), *stride = integer_operand(reader, 4, false);
   builtins_group_copy(&reader->site, to.leaves[0], from.leaves[0], count, stride, element->size,
                       element->alignment);

   type_expect(reader, reader->instruction.type, TYPE_EVENT);
   reader_results(reader)[0] = ir_constant(reader->builder.function, IR_I64, 1);
}

void
read_group_wait(struct reader *reader)
{
   expect_work_group(reader);
   ir_emit(&reader->builder, IR_OP_BARRIER, IR_VOID, 0, NULL)->order = ORDER_BOTH_WAYS | ORDER_ALL_MEMORY;
}
