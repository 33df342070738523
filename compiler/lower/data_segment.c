/* A program's constant and global variables share one buffer. Code holds only their offsets in it, and the
 * pointers in their initializers are relocated on upload, so no address is ever compiled in.
 */
#include "compiler/lower/roots.h"

#include <string.h>

/* What every Vulkan device can bind. */
#define SEGMENT_LIMIT (UINT64_C(1) << 27)

static bool
is_in_segment(const struct ir_object *object)
{
   return lower_is_buffer_space(object->space) && object->argument < 0;
}

static size_t
place_objects(struct ir_module *module)
{
   uint64_t size = 0;
   array_for_each (object, &module->objects) {
      if (!is_in_segment(object))
         continue;
      object->segment_offset = align_up(size, object->alignment);
      size = align_up(size, object->alignment) + MAX(object->size, 1);
      if (size > SEGMENT_LIMIT)
         ir_fail(module->context, COMPILER_UNSUPPORTED, "the program's variables take more than %u MiB",
                 (unsigned)(SEGMENT_LIMIT >> 20));
   }
   return align_up(size, 16);
}

void
lower_lay_out_data_segment(struct ir_module *module, struct compiler_data_segment *segment)
{
   size_t size = place_objects(module);
   uint8_t *bytes = arena_allocate(&module->context->arena, 1, size);
   size_t variable_size = 0;
   ARRAY(uint32_t) relocations = {0};

   array_for_each (object, &module->objects) {
      if (!is_in_segment(object))
         continue;
      variable_size += object->space == IR_GLOBAL ? object->size : 0;
      if (object->initializer)
         memcpy(bytes + object->segment_offset, object->initializer, object->size);

      array_for_each (relocation, &object->relocations) {
         if (!is_in_segment(relocation.target))
            ir_fail(module->context, COMPILER_UNSUPPORTED,
                    "'%s' points to '%s', which is not a program-scope variable", object->name,
                    relocation.target->name);
         uint32_t offset = object->segment_offset + relocation.offset;
         uint64_t pointer;
         memcpy(&pointer, bytes + offset, sizeof(pointer));
         pointer += relocation.target->segment_offset;
         memcpy(bytes + offset, &pointer, sizeof(pointer));
         array_push(&module->context->arena, &relocations, offset);
      }
   }
   *segment =
      (struct compiler_data_segment){bytes, size, variable_size, relocations.count, relocations.items};
}

void
lower_data_segment(struct lowering *lowering)
{
   struct ir_module *module = lowering->function->module;
   struct roots roots = lower_find_roots(lowering->function);

   enum ir_type space = IR_CONSTANT;
   array_for_each (object, &module->objects)
      space = is_in_segment(object) && object->space == IR_GLOBAL ? IR_GLOBAL : space;

   array_for_each_reverse (object, &module->objects) {
      if (!roots.is_used[object->index] || !is_in_segment(object))
         continue;
      if (!lowering->data_segment)
         lowering->data_segment = ir_object_create(module, "data", space, 0, 16);
      lower_move_object(lowering, object, lowering->data_segment, object->segment_offset);
   }
}
