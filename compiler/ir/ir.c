#include "compiler/ir/ir.h"

const struct ir_opcode_info ir_opcodes[IR_OPCODE_COUNT] = {
#define OPCODE(identifier, name, operands, typing, properties)                                               \
   {name, operands, IR_TYPING_##typing, properties},
#include "compiler/ir/opcodes.h"
#undef OPCODE
};

struct ir_module *
ir_module_create(struct ir_context *context)
{
   struct ir_module *module = arena_new(&context->arena, struct ir_module);
   module->context = context;
   return module;
}

struct ir_object *
ir_object_create(struct ir_module *module, const char *name, enum ir_type space, uint32_t size,
                 uint32_t alignment)
{
   struct ir_object *object = arena_new(&module->context->arena, struct ir_object);
   *object = (struct ir_object){
      .name = name,
      .index = module->objects.count,
      .space = space,
      .size = size,
      .alignment = alignment,
      .argument = -1,
      .binding = -1,
   };
   array_push(&module->context->arena, &module->objects, object);
   return object;
}

struct ir_function *
ir_function_create(struct ir_module *module, const char *name)
{
   struct ir_function *function = arena_new(&module->context->arena, struct ir_function);
   *function = (struct ir_function){.module = module, .name = name, .index = module->functions.count};
   array_push(&module->context->arena, &module->functions, function);
   return function;
}

struct ir_value *
ir_add_parameter(struct ir_function *function, enum ir_type type)
{
   struct ir_value *parameter = ir_value_create(function, IR_OP_PARAMETER, type, 0);
   parameter->index = function->parameters.count;
   array_push(ir_arena(function), &function->parameters, parameter);
   return parameter;
}

struct ir_block *
ir_block_create(struct ir_function *function)
{
   struct ir_block *block = arena_new(ir_arena(function), struct ir_block);
   block->index = function->blocks.count;
   array_push(ir_arena(function), &function->blocks, block);
   return block;
}

struct ir_value *
ir_value_create(struct ir_function *function, enum ir_opcode opcode, enum ir_type type,
                uint32_t operand_count)
{
   struct ir_value *value =
      arena_allocate(ir_arena(function), 1, sizeof(*value) + operand_count * sizeof(*value->operands));
   value->opcode = opcode;
   value->type = type;
   value->lanes = 1;
   value->id = function->value_count++;
   value->operand_count = value->operand_capacity = operand_count;
   value->operands = (struct ir_value **)(value + 1);
   return value;
}

static struct ir_value *
intern(struct ir_function *function, enum ir_opcode opcode, enum ir_type type, uint64_t identity)
{
   const uint64_t key[] = {identity, opcode << 8 | type};
   void **place = map_insert(ir_arena(function), &function->interned, key, sizeof(key));
   if (!*place)
      *place = ir_value_create(function, opcode, type, 0);
   return *place;
}

struct ir_value *
ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits)
{
   bits &= low_bits(ir_type_bits(type));
   struct ir_value *constant = intern(function, IR_OP_CONSTANT, type, bits);
   constant->bits = bits;
   return constant;
}

struct ir_value *
ir_undefined(struct ir_function *function, enum ir_type type)
{
   return intern(function, IR_OP_UNDEFINED, type, 0);
}

struct ir_value *
ir_address(struct ir_function *function, struct ir_object *object)
{
   struct ir_value *address = intern(function, IR_OP_ADDRESS, object->space, (uintptr_t)object);
   address->object = object;
   return address;
}

void
ir_insert(struct ir_block *block, struct ir_value *before, struct ir_value *value)
{
   assert(!value->block && (!before || before->block == block));
   value->block = block;
   value->next = before;
   value->previous = before ? before->previous : block->last;
   *(value->previous ? &value->previous->next : &block->first) = value;
   *(before ? &before->previous : &block->last) = value;
}

void
ir_remove(struct ir_value *value)
{
   struct ir_block *block = value->block;
   *(value->previous ? &value->previous->next : &block->first) = value->next;
   *(value->next ? &value->next->previous : &block->last) = value->previous;
   value->block = NULL;
}

void
ir_replace(struct ir_value *value, struct ir_value *replacement)
{
   replacement = ir_resolve(replacement);
   assert(value != replacement);
   value->replacement = replacement;
   if (value->block)
      ir_remove(value);
}

void
ir_add_operand(struct ir_function *function, struct ir_value *value, struct ir_value *operand)
{
   if (value->operand_count == value->operand_capacity)
      value->operands =
         arena_grow(ir_arena(function), value->operands, &value->operand_capacity, sizeof(*value->operands));
   value->operands[value->operand_count++] = operand;
}

enum ir_type
ir_access_type(const struct ir_value *access)
{
   return access->type != IR_VOID ? access->type : ir_operand(access, 1)->type;
}

unsigned
ir_access_lanes(const struct ir_value *access)
{
   return access->opcode == IR_OP_STORE ? access->operand_count - 1 : access->lanes;
}
