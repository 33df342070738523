/* Variables become objects, and their ids the addresses of those. */
#include "compiler/spirv/read/instructions.h"
#include "compiler/spirv/read/link.h"

struct ir_object *
variable_create(struct reader *reader, const struct id *id, enum ir_type space, const struct type *type)
{
   uint32_t alignment = MAX(type->alignment, id->decorations->alignment);
   type_expect_sized(reader, type);
   if (type->size > SPIRV_MAX_OBJECT_SIZE)
      reader_refuse(reader, "a variable is larger than %u bytes", SPIRV_MAX_OBJECT_SIZE);
   if (alignment > SPIRV_MAX_ALIGNMENT)
      reader_refuse(reader, "a variable is aligned to more than %u bytes", SPIRV_MAX_ALIGNMENT);

   if (space == IR_CONSTANT || space == IR_GLOBAL)
      reader->variable_bytes += align_up(type->size, alignment);
   if (reader->variable_bytes > SPIRV_MAX_OBJECT_SIZE)
      reader_refuse(reader, "the module's variables take more than %u bytes", SPIRV_MAX_OBJECT_SIZE);

   return ir_object_create(reader->module, reader_keep_name(reader, id), space, MAX(type->size, 1),
                           alignment);
}

static void
read_function_variable(struct reader *reader, struct type *type)
{
   if (reader->instruction.type->storage != SpvStorageClassFunction)
      reader_fail(reader, "a variable in a function must have storage class Function");

   struct ir_object *object = variable_create(reader, reader->instruction.result, IR_PRIVATE, type);
   struct ir_value *address = reader_results(reader)[0] = ir_address(reader->builder.function, object);
   if (reader->instruction.operand_count > 1)
      memory_store_operand(reader, (struct access){address, object->alignment}, type, 1);
}

static void
read_module_variable(struct reader *reader, const struct type *type)
{
   const struct instruction *instruction = &reader->instruction;
   SpvStorageClass storage = instruction->type->storage;
   if (storage == SpvStorageClassFunction || storage == SpvStorageClassGeneric ||
       storage == SpvStorageClassInput)
      reader_fail(reader, "a variable outside a function may not have storage class %s",
                  spirv_storage_class_name(storage));

   struct ir_object *object = variable_create(reader, instruction->result, instruction->type->ir, type);

   if (instruction->operand_count > 1) {
      const struct id *initializer = reader_id(reader, 1, ID_CONSTANT);
      type_expect_same(reader, initializer->type, type);
      if (object->space == IR_LOCAL && !initializer->constant->undefined)
         reader_refuse(reader, "an initializer of a Workgroup variable is not supported");
      constant_initialize(reader, object, initializer);
   }

   if (instruction->result->decorations->linkage_name)
      object = link_variable(reader, object, type);
   constant_define(reader, (struct constant){.object = object});
}

void
read_variable(struct reader *reader)
{
   struct type *type = type_pointee(reader, reader->instruction.type);
   if (reader_word(reader, 0) != reader->instruction.type->storage)
      reader_fail(reader, "the storage class differs from that of its type");
   reader_expect_operands(reader, MIN(reader->instruction.operand_count, 2));

   if (reader->function)
      read_function_variable(reader, type);
   else if (id_has(reader->instruction.result, DECORATION_BUILT_IN))
      read_input_variable(reader);
   else
      read_module_variable(reader, type);
}
