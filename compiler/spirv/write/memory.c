/* Loads, stores, atomics and barriers, and the variables that they act on.
 *
 * A bound buffer has one variable for each shape in which it is accessed, all at the same binding.
 */
#include "compiler/spirv/write/writer.h"

/* A Block with one array, of `length` elements or without a length. The GLSL memory model lets work-items see
 * each other's writes only through what is Coherent, and a device address can be that only as a member. */
static uint32_t
block_type(struct writer *writer, enum ir_type type, unsigned lanes, uint32_t length, bool is_coherent)
{
   struct assembly *assembly = &writer->assembly;
   uint32_t *block = assembly_remember(assembly, OPERANDS(SpvOpDecorate, type, lanes, length, is_coherent));
   if (*block)
      return *block;

   uint32_t element = assembly_type(assembly, type, lanes);
   uint32_t array =
      length ? assembly_result(assembly, SECTION_DECLARATIONS, SpvOpTypeArray, 0,
                               OPERANDS(element, writer_word(writer, length)))
             : assembly_result(assembly, SECTION_DECLARATIONS, SpvOpTypeRuntimeArray, 0, OPERANDS(element));
   writer_decorate(writer, OPERANDS(array, SpvDecorationArrayStride, ir_type_size(type) * lanes));

   *block = assembly_result(assembly, SECTION_DECLARATIONS, SpvOpTypeStruct, 0, OPERANDS(array));
   writer_decorate(writer, OPERANDS(*block, SpvDecorationBlock));
   assembly_add(assembly, SECTION_DECORATIONS, SpvOpMemberDecorate,
                OPERANDS(*block, 0, SpvDecorationOffset, 0));
   if (is_coherent)
      assembly_add(assembly, SECTION_DECORATIONS, SpvOpMemberDecorate,
                   OPERANDS(*block, 0, SpvDecorationCoherent));

   if (type == IR_I8 || type == IR_I16)
      assembly_require(assembly, type == IR_I8 ? SpvCapabilityStorageBuffer8BitAccess
                                               : SpvCapabilityStorageBuffer16BitAccess);
   return *block;
}

static SpvStorageClass
storage_of(const struct ir_object *object)
{
   if (object->binding >= 0)
      return SpvStorageClassStorageBuffer;
   if (object->space == IR_ARGUMENTS)
      return SpvStorageClassPushConstant;
   return object->space == IR_LOCAL ? SpvStorageClassWorkgroup : SpvStorageClassFunction;
}

static uint32_t
declare_variable(struct writer *writer, const struct ir_object *object, enum ir_type type, unsigned lanes)
{
   struct assembly *assembly = &writer->assembly;
   SpvStorageClass storage = storage_of(object);
   uint32_t length = MAX(object->size / ir_type_size(type), 1);

   if (storage == SpvStorageClassPushConstant)
      return assembly_variable(assembly, storage, block_type(writer, type, 1, length, false));
   if (storage != SpvStorageClassStorageBuffer) {
      uint32_t element = assembly_type(assembly, type, 1);
      return assembly_variable(
         assembly, storage,
         assembly_declare(assembly, SpvOpTypeArray, 0, OPERANDS(element, writer_word(writer, length))));
   }

   bool is_coherent = writer->interface->shares_global_memory && !object->read_only;
   uint32_t variable = assembly_descriptor(assembly, storage, block_type(writer, type, lanes, 0, is_coherent),
                                           object->binding);
   writer_decorate(writer,
                   OPERANDS(variable, object->read_only ? SpvDecorationNonWritable : SpvDecorationAliased));
   return variable;
}

static uint32_t
variable_of(struct writer *writer, const struct ir_object *object, enum ir_type type, unsigned lanes)
{
   uint32_t *variable =
      assembly_remember(&writer->assembly, OPERANDS(SpvOpVariable, object->index, type, lanes));
   if (!*variable)
      *variable = declare_variable(writer, object, type, lanes);
   return *variable;
}

static bool
is_by_address(const struct ir_value *access)
{
   return ir_operand(access, 0)->opcode != IR_OP_ELEMENT;
}

/* The one access that is not to integers. */
static bool
is_float_add(const struct ir_value *access)
{
   return access->opcode == IR_OP_ATOMIC && access->atomic == IR_ATOMIC_FADD;
}

static uint32_t
access_pointer(struct writer *writer, const struct ir_value *access)
{
   struct assembly *assembly = &writer->assembly;
   enum ir_type type = is_float_add(access) ? IR_F32 : ir_access_type(access);
   unsigned lanes = ir_access_lanes(access);
   uint32_t element = assembly_type(assembly, type, lanes), place = writer_operand(writer, access, 0);

   if (is_by_address(access)) {
      SpvStorageClass storage = SpvStorageClassPhysicalStorageBuffer;
      uint32_t block = block_type(writer, type, lanes, 0, writer->interface->shares_global_memory);
      uint32_t base = writer_compute(writer, SpvOpConvertUToPtr,
                                     assembly_pointer_type(assembly, storage, block), OPERANDS(place));
      uint32_t zero = writer_word(writer, 0);
      writer->uses_addresses = true;
      return writer_compute(writer, SpvOpAccessChain, assembly_pointer_type(assembly, storage, element),
                            OPERANDS(base, zero, zero));
   }

   const struct ir_object *object = ir_operand(ir_operand(access, 0), 0)->object;
   uint32_t variable = variable_of(writer, object, type, lanes);
   bool is_block = object->space != IR_LOCAL && object->space != IR_PRIVATE;
   uint32_t pointer_type = assembly_pointer_type(assembly, storage_of(object), element);
   return writer_compute(writer, SpvOpAccessChain, pointer_type,
                         is_block ? OPERANDS(variable, writer_word(writer, 0), place)
                                  : OPERANDS(variable, place));
}

/* Returns how many words it wrote. */
static uint32_t
memory_operands(const struct ir_value *access, uint32_t *words)
{
   words[0] = (access->flags & IR_FLAG_VOLATILE ? SpvMemoryAccessVolatileMask : 0) |
              (is_by_address(access) ? SpvMemoryAccessAlignedMask : 0);
   words[1] = access->alignment;
   return is_by_address(access) ? 2 : words[0] != 0;
}

uint32_t
writer_load(struct writer *writer, const struct ir_value *load)
{
   uint32_t words[3] = {access_pointer(writer, load)};
   return writer_compute(writer, SpvOpLoad, writer_type_of(writer, load),
                         (struct operands){words, 1 + memory_operands(load, words + 1)});
}

uint32_t
writer_store(struct writer *writer, const struct ir_value *store)
{
   uint32_t words[4] = {access_pointer(writer, store)};
   words[1] = writer_vector(writer, store, 1, ir_access_lanes(store));
   writer_do(writer, SpvOpStore, (struct operands){words, 2 + memory_operands(store, words + 2)});
   return 0;
}

/* Vulkan wants a direction and a kind of memory together, or neither. */
static uint32_t
semantics_of(unsigned order)
{
   static const uint32_t directions[] = {
      [IR_ORDER_ACQUIRE] = SpvMemorySemanticsAcquireMask,
      [IR_ORDER_RELEASE] = SpvMemorySemanticsReleaseMask,
      [IR_ORDER_ACQUIRE | IR_ORDER_RELEASE] = SpvMemorySemanticsAcquireReleaseMask,
   };
   uint32_t direction = directions[order & (IR_ORDER_ACQUIRE | IR_ORDER_RELEASE)];
   uint32_t memory =
      (order & IR_ORDER_LOCAL ? SpvMemorySemanticsWorkgroupMemoryMask : 0) |
      (order & IR_ORDER_GLOBAL ? SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask : 0);
   return direction && memory ? direction | memory : 0;
}

/* `words` are the operands for the integer form. */
static uint32_t
write_float_add(struct writer *writer, const uint32_t *words)
{
   struct assembly *assembly = &writer->assembly;
   if (assembly_require(assembly, SpvCapabilityAtomicFloat32AddEXT))
      assembly_add_named(assembly, SpvOpExtension, NO_OPERANDS, "SPV_EXT_shader_atomic_float_add",
                         NO_OPERANDS);

   uint32_t type = assembly_type(assembly, IR_F32, 1);
   uint32_t value = writer_compute(writer, SpvOpBitcast, type, OPERANDS(words[3]));
   uint32_t old =
      writer_compute(writer, SpvOpAtomicFAddEXT, type, OPERANDS(words[0], words[1], words[2], value));
   return writer_compute(writer, SpvOpBitcast, assembly_type(assembly, IR_I32, 1), OPERANDS(old));
}

uint32_t
writer_atomic(struct writer *writer, const struct ir_value *atomic)
{
   static const SpvOp opcodes[IR_ATOMIC_COUNT] = {
      [IR_ATOMIC_LOAD] = SpvOpAtomicLoad,
      [IR_ATOMIC_STORE] = SpvOpAtomicStore,
      [IR_ATOMIC_EXCHANGE] = SpvOpAtomicExchange,
      [IR_ATOMIC_COMPARE_EXCHANGE] = SpvOpAtomicCompareExchange,
      [IR_ATOMIC_ADD] = SpvOpAtomicIAdd,
      [IR_ATOMIC_AND] = SpvOpAtomicAnd,
      [IR_ATOMIC_OR] = SpvOpAtomicOr,
      [IR_ATOMIC_XOR] = SpvOpAtomicXor,
      [IR_ATOMIC_UMIN] = SpvOpAtomicUMin,
      [IR_ATOMIC_UMAX] = SpvOpAtomicUMax,
      [IR_ATOMIC_SMIN] = SpvOpAtomicSMin,
      [IR_ATOMIC_SMAX] = SpvOpAtomicSMax,
   };
   unsigned reading = atomic->order & ~IR_ORDER_RELEASE, writing = atomic->order & ~IR_ORDER_ACQUIRE;
   unsigned order = atomic->atomic == IR_ATOMIC_LOAD    ? reading
                    : atomic->atomic == IR_ATOMIC_STORE ? writing
                                                        : atomic->order;

   /* Translators mark the atomics of OpenCL C 1 with work-group scope, though they span the device. */
   SpvScope scope = ir_operand(atomic, 0)->type == IR_LOCAL ? SpvScopeWorkgroup : SpvScopeDevice;

   uint32_t words[6] = {0}, count = 0;
   words[count++] = access_pointer(writer, atomic);
   words[count++] = writer_word(writer, scope);
   words[count++] = writer_word(writer, semantics_of(order));
   if (atomic->atomic == IR_ATOMIC_COMPARE_EXCHANGE)
      words[count++] = writer_word(writer, semantics_of(reading));
   for (uint32_t i = 1; i < atomic->operand_count; i++)
      words[count++] = writer_operand(writer, atomic, i);

   if (ir_access_type(atomic) == IR_I64)
      assembly_require(&writer->assembly, SpvCapabilityInt64Atomics);
   if (is_float_add(atomic))
      return write_float_add(writer, words);
   if (atomic->type != IR_VOID)
      return writer_compute(writer, opcodes[atomic->atomic], writer_type_of(writer, atomic),
                            (struct operands){words, count});
   writer_do(writer, opcodes[atomic->atomic], (struct operands){words, count});
   return 0;
}

uint32_t
writer_barrier(struct writer *writer, const struct ir_value *barrier)
{
   /* Programs use mem_fence to publish to other groups, which OpenCL C 1 does not promise but GPUs allow. */
   bool is_fence = barrier->opcode == IR_OP_FENCE;
   bool spans_device = (barrier->order & IR_ORDER_GLOBAL) && (is_fence || (barrier->order & IR_ORDER_DEVICE));
   SpvScope meeting = barrier->opcode == IR_OP_SUBGROUP_BARRIER ? SpvScopeSubgroup : SpvScopeWorkgroup;
   uint32_t scope = writer_word(writer, spans_device ? SpvScopeDevice : SpvScopeWorkgroup);
   uint32_t semantics = writer_word(writer, semantics_of(barrier->order));

   if (!is_fence)
      writer_do(writer, SpvOpControlBarrier, OPERANDS(writer_word(writer, meeting), scope, semantics));
   else if (semantics_of(barrier->order))
      writer_do(writer, SpvOpMemoryBarrier, OPERANDS(scope, semantics));
   return 0;
}

uint32_t
writer_binding_size(struct writer *writer, const struct ir_value *value)
{
   uint32_t bytes = variable_of(writer, ir_operand(value, 0)->object, IR_I8, 1);
   return writer_compute(writer, SpvOpArrayLength, writer_type_of(writer, value), OPERANDS(bytes, 0));
}

uint32_t
writer_input(struct writer *writer, const struct ir_value *input)
{
   static const SpvBuiltIn built_ins[] = {
      [IR_INPUT_GLOBAL_ID / 3] = SpvBuiltInGlobalInvocationId,
      [IR_INPUT_LOCAL_ID / 3] = SpvBuiltInLocalInvocationId,
      [IR_INPUT_GROUP_ID / 3] = SpvBuiltInWorkgroupId,
   };
   struct assembly *assembly = &writer->assembly;
   SpvBuiltIn built_in = built_ins[input->index / 3];
   uint32_t type = assembly_type(assembly, IR_I32, 3);

   uint32_t *variable = assembly_remember(assembly, OPERANDS(SpvOpVariable, built_in));
   if (!*variable) {
      *variable = assembly_variable(assembly, SpvStorageClassInput, type);
      writer_decorate(writer, OPERANDS(*variable, SpvDecorationBuiltIn, built_in));
   }
   uint32_t vector = writer_compute(writer, SpvOpLoad, type, OPERANDS(*variable));
   return writer_compute(writer, SpvOpCompositeExtract, writer_type_of(writer, input),
                         OPERANDS(vector, input->index % 3));
}
