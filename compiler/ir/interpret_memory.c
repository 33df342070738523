#include "compiler/ir/interpret_memory.h"

#include "compiler/ir/evaluate.h"

#include <inttypes.h>
#include <string.h>

#define OFFSET_BITS 40

/* Fills local memory, so that code which relies on zeros there shows itself. */
#define JUNK_BYTE 0xa5

static uint64_t
own_address(const struct ir_object *object)
{
   uint64_t tag = object->space == IR_LOCAL ? IR_TAG_LOCAL : object->space == IR_PRIVATE ? IR_TAG_PRIVATE : 0;
   return tag << IR_TAG_SHIFT | (uint64_t)(object->index + 1) << OFFSET_BITS;
}

/* A buffer that is passed twice has one address, as on a device. */
static uint64_t
buffer_address(const struct interpreter_memory *memory, const struct ir_object *object, const void *bytes)
{
   for (uint32_t i = 0; bytes && i < object->index; i++) {
      if (memory->regions[i].bytes == bytes)
         return memory->regions[i].address;
   }
   return bytes ? own_address(object) : 0;
}

static void
place_object(struct interpreter_memory *memory, const struct ir_object *object,
             struct ir_interpreter_argument argument)
{
   struct interpreter_region *region = &memory->regions[object->index];
   region->address = own_address(object);
   region->size = object->argument >= 0 ? argument.size : object->size;

   if (object->space == IR_PRIVATE) {
      region->private_offset = memory->private_size;
      memory->private_size += object->size;
   } else if (object->argument >= 0 && object->space != IR_LOCAL) {
      region->bytes = argument.bytes;
      if (object->space != IR_ARGUMENTS)
         region->address = buffer_address(memory, object, argument.bytes);
   } else {
      region->bytes = arena_new_array(&memory->module->context->scratch, uint8_t, region->size);
      if (object->initializer)
         memcpy(region->bytes, object->initializer, region->size);
      else if (object->space == IR_LOCAL)
         memset(region->bytes, JUNK_BYTE, region->size);
   }
}

static uint64_t
read_bits(const uint8_t *bytes, unsigned size)
{
   uint64_t bits = 0;
   memcpy(&bits, bytes, size);
   return bits;
}

struct interpreter_memory
interpreter_create_memory(const struct ir_module *module, const struct ir_interpreter_argument *arguments,
                          uint32_t argument_count)
{
   struct interpreter_memory memory = {
      .module = module,
      .regions = arena_new_array(&module->context->scratch, struct interpreter_region, module->objects.count),
   };
   array_for_each (object, &module->objects) {
      bool is_given = (uint32_t)object->argument < argument_count;
      place_object(&memory, object,
                   is_given ? arguments[object->argument] : (struct ir_interpreter_argument){0});
   }

   array_for_each (object, &module->objects) {
      uint8_t *bytes = memory.regions[object->index].bytes;
      if (!bytes)
         continue;
      array_for_each (relocation, &object->relocations) {
         uint8_t *place = bytes + relocation.offset;
         uint64_t pointer = read_bits(place, sizeof(pointer)) + own_address(relocation.target);
         memcpy(place, &pointer, sizeof(pointer));
      }
   }
   return memory;
}

static bool
can_point_into(enum ir_type pointer, enum ir_type space)
{
   bool in_buffer = space == IR_GLOBAL || space == IR_CONSTANT;
   return pointer == space || pointer == IR_GENERIC ||
          (in_buffer && (pointer == IR_GLOBAL || pointer == IR_CONSTANT));
}

/* The host's view of the `size` bytes that operand `index` of the access points to. */
static uint8_t *
locate(const struct interpreter_memory *memory, const struct ir_value *access, const uint64_t *operands,
       uint32_t index, uint64_t size)
{
   struct ir_context *context = memory->module->context;
   const char *name = ir_opcodes[access->opcode].name;
   uint64_t number = ((operands[index] & low_bits(IR_TAG_SHIFT)) >> OFFSET_BITS) - 1;
   uint64_t offset = operands[index] & low_bits(OFFSET_BITS);
   if (number >= memory->module->objects.count || memory->regions[number].address + offset != operands[index])
      ir_fail(context, COMPILER_INVALID, "%s at 0x%" PRIx64 " is in no object", name, operands[index]);

   const struct ir_object *object = memory->module->objects.items[number];
   const struct interpreter_region *region = &memory->regions[number];
   uint64_t alignment = access->opcode == IR_OP_ATOMIC ? size : access->alignment;
   const char *fault = offset > region->size || size > region->size - offset ? "is out of bounds"
                       : offset % alignment                                  ? "is misaligned"
                       : !can_point_into(ir_operand(access, index)->type, object->space)
                          ? "is in another address space"
                          : NULL;
   if (fault)
      ir_fail(context, COMPILER_INVALID, "%s of %" PRIu64 " bytes at offset %" PRIu64 " of '%s' %s", name,
              size, offset, object->name, fault);
   return (object->space == IR_PRIVATE ? memory->private_bytes + region->private_offset : region->bytes) +
          offset;
}

static uint64_t
atomic_result(const struct ir_value *atomic, uint64_t old, const uint64_t *operands)
{
   static const enum ir_opcode arithmetic[IR_ATOMIC_COUNT] = {
      [IR_ATOMIC_ADD] = IR_OP_ADD,   [IR_ATOMIC_AND] = IR_OP_AND,   [IR_ATOMIC_OR] = IR_OP_OR,
      [IR_ATOMIC_XOR] = IR_OP_XOR,   [IR_ATOMIC_UMIN] = IR_OP_UMIN, [IR_ATOMIC_UMAX] = IR_OP_UMAX,
      [IR_ATOMIC_SMIN] = IR_OP_SMIN, [IR_ATOMIC_SMAX] = IR_OP_SMAX, [IR_ATOMIC_FADD] = IR_OP_FADD,
      [IR_ATOMIC_FMIN] = IR_OP_FMIN, [IR_ATOMIC_FMAX] = IR_OP_FMAX,
   };
   enum ir_type type =
      atomic->atomic >= IR_ATOMIC_FADD ? ir_float_type(ir_type_bits(atomic->type)) : atomic->type;
   switch (atomic->atomic) {
   case IR_ATOMIC_LOAD: return old;
   case IR_ATOMIC_STORE:
   case IR_ATOMIC_EXCHANGE: return operands[1];
   case IR_ATOMIC_COMPARE_EXCHANGE: return old == operands[2] ? operands[1] : old;
   default: return ir_evaluate(arithmetic[atomic->atomic], type, type, (uint64_t[]){old, operands[1]});
   }
}

static void
access_lanes(const struct interpreter_memory *memory, const struct ir_value *access, const uint64_t *operands,
             uint64_t *results)
{
   unsigned size = ir_type_size(ir_access_type(access)), lanes = ir_access_lanes(access);
   uint8_t *bytes = locate(memory, access, operands, 0, size * lanes);

   for (unsigned lane = 0; lane < lanes; lane++, bytes += size) {
      if (access->opcode == IR_OP_STORE)
         memcpy(bytes, &operands[1 + lane], size);
      else
         results[lane] = read_bits(bytes, size);
      if (access->opcode == IR_OP_ATOMIC)
         memcpy(bytes, &(uint64_t){atomic_result(access, results[0], operands)}, size);
   }
}

void
interpreter_access(const struct interpreter_memory *memory, const struct ir_value *access,
                   const uint64_t *operands, uint64_t *results)
{
   if (access->opcode != IR_OP_COPY && access->opcode != IR_OP_FILL) {
      access_lanes(memory, access, operands, results);
      return;
   }

   uint64_t size = operands[2];
   if (size && access->opcode == IR_OP_COPY)
      memmove(locate(memory, access, operands, 0, size), locate(memory, access, operands, 1, size), size);
   else if (size)
      memset(locate(memory, access, operands, 0, size), (int)operands[1], size);
}
