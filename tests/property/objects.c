/* The objects of a program, and pointers into them.
 *
 * The stride of the slices is as odd as the alignment allows, so that neighbours write to bytes of one word.
 */
#include "tests/property/generator.h"

const SpvStorageClass storage_classes[SPACE_COUNT] = {
   SpvStorageClassCrossWorkgroup, SpvStorageClassWorkgroup,       SpvStorageClassFunction,
   SpvStorageClassGeneric,        SpvStorageClassUniformConstant,
};

enum space
random_space(struct generator *generator, enum space bound)
{
   enum space space;
   do
      space = random_below(&generator->random, bound);
   while (!generator->spaces[space].is_used);
   return space;
}

uint32_t
pointer_to(struct generator *generator, enum space space, uint32_t pointee, uint32_t pointer)
{
   struct assembler *assembler = generator->assembler;
   return convert(assembler, SpvOpBitcast, pointer_type(assembler, storage_classes[space], pointee), pointer);
}

uint32_t
byte_pointer_type(struct generator *generator, enum space space)
{
   return pointer_type(generator->assembler, storage_classes[space], integer_type(generator->assembler, 8));
}

uint32_t
advance(struct generator *generator, enum space space, uint32_t pointer, unsigned step, uint32_t index)
{
   struct assembler *assembler = generator->assembler;
   uint32_t element =
      step <= 8 ? integer_type(assembler, step * 8) : array_type(assembler, integer_type(assembler, 8), step);
   pointer = binary(assembler, SpvOpPtrAccessChain, pointer_to(generator, space, element, pointer), index);
   return convert(assembler, SpvOpBitcast, byte_pointer_type(generator, space), pointer);
}

uint32_t
to_generic(struct generator *generator, uint32_t bytes)
{
   return emit_value(generator->assembler, SpvOpPtrCastToGeneric, byte_pointer_type(generator, SPACE_GENERIC),
                     bytes);
}

uint32_t
slice_of(struct generator *generator, enum space space, unsigned object, uint32_t item)
{
   const struct space_use *use = &generator->spaces[space];
   return advance(generator, space, use->objects[object], SLICE_SIZE + use->alignment, item);
}

uint32_t
pointer_slot(struct generator *generator, enum space space, uint32_t index)
{
   struct assembler *assembler = generator->assembler;
   uint32_t type = pointer_type(assembler, SpvStorageClassFunction, byte_pointer_type(generator, space));
   return emit_value(assembler, SpvOpInBoundsAccessChain, type, generator->spaces[space].pointer_slots,
                     index);
}

void
copy(struct generator *generator, struct place to, struct place from, uint32_t size)
{
   emit(generator->assembler, SpvOpCopyMemorySized, to.pointer, from.pointer, size,
        SpvMemoryAccessAlignedMask, MIN(to.alignment, from.alignment));
}

static uint32_t
declare_object(struct generator *generator, enum space space, unsigned size)
{
   struct assembler *assembler = generator->assembler;
   const struct space_use *use = &generator->spaces[space];
   unsigned bits = use->access_bits ? use->access_bits : 8, length = size * 8 / bits;
   uint32_t type = array_type(assembler, integer_type(assembler, bits), length), initializer = 0;
   if (space == SPACE_CONSTANT) {
      uint32_t elements[SLICE_SIZE];
      for (unsigned i = 0; i < length; i++)
         elements[i] = integer(assembler, bits, random_bits(&generator->random));
      initializer = intern(assembler, SpvOpConstantComposite, type, elements, length);
   }

   uint32_t object = variable(assembler, storage_classes[space], type, initializer);
   decorate(assembler, object, SpvDecorationAlignment, use->alignment);
   return object;
}

static void
declare_objects(struct generator *generator, const uint32_t *arguments)
{
   struct space_use *spaces = generator->spaces;
   spaces[SPACE_GLOBAL].objects[0] = arguments[ARGUMENT_FIRST_GLOBAL];
   spaces[SPACE_GLOBAL].objects[1] = arguments[ARGUMENT_SECOND_GLOBAL];
   spaces[SPACE_LOCAL].objects[0] = arguments[ARGUMENT_LOCAL];
   spaces[SPACE_LOCAL].objects[1] = declare_object(generator, SPACE_LOCAL, GROUP_SIZE * MAX_SLICE_STRIDE);
   spaces[SPACE_PRIVATE].objects[0] = declare_object(generator, SPACE_PRIVATE, SLICE_SIZE);
   spaces[SPACE_PRIVATE].objects[1] = declare_object(generator, SPACE_PRIVATE, SLICE_SIZE);
   spaces[SPACE_CONSTANT].objects[0] = arguments[ARGUMENT_CONSTANT];
   spaces[SPACE_CONSTANT].objects[1] = declare_object(generator, SPACE_CONSTANT, SLICE_SIZE);

   for (enum space space = 0; space < SPACE_COUNT; space++) {
      uint32_t type = array_type(generator->assembler, byte_pointer_type(generator, space), 2);
      spaces[space].pointer_slots = variable(generator->assembler, SpvStorageClassFunction, type, 0);
   }
}

static struct place
whole_slice(const struct generator *generator, enum space space, unsigned object)
{
   return (struct place){space, generator->spaces[space].slices[object], generator->spaces[space].alignment};
}

void
set_up_memory(struct generator *generator, const uint32_t *arguments)
{
   struct assembler *assembler = generator->assembler;
   declare_objects(generator, arguments);

   for (enum space space = 0; space < SPACE_COUNT; space++) {
      struct space_use *use = &generator->spaces[space];
      uint32_t item =
         space >= SPACE_PRIVATE
            ? integer(assembler, 64, 0)
            : load_id(generator, space == SPACE_GLOBAL ? generator->global_id : generator->local_id);
      for (unsigned i = 0; i < 2; i++) {
         use->slices[i] =
            space == SPACE_GENERIC
               ? to_generic(generator, generator->spaces[random_space(generator, SPACE_GENERIC)].slices[i])
               : slice_of(generator, space, i, item);
         emit(assembler, SpvOpStore, pointer_slot(generator, space, integer(assembler, 32, i)),
              use->slices[i]);
      }
      generator->variables.ids[VARIABLE_POINTERS + space] = random_item(&generator->random, use->slices);
   }

   for (enum space space = SPACE_LOCAL; space <= SPACE_PRIVATE; space++) {
      for (unsigned i = 0; i < 2 && generator->spaces[space].is_used; i++) {
         enum space source = one_in(&generator->random, 2) ? SPACE_GLOBAL : SPACE_CONSTANT;
         copy(generator, whole_slice(generator, space, i), whole_slice(generator, source, i),
              integer(assembler, 64, SLICE_SIZE));
      }
   }
}

/* Shows part of the local and private memory, at the cost of as much of the global. */
void
publish_memory(struct generator *generator)
{
   for (enum space space = SPACE_LOCAL; space <= SPACE_PRIVATE; space++) {
      struct place from = whole_slice(generator, space, random_below(&generator->random, 2));
      if (generator->spaces[space].is_used && one_in(&generator->random, 2))
         copy(generator, whole_slice(generator, SPACE_GLOBAL, space - SPACE_LOCAL), from,
              integer(generator->assembler, 64, ROOM));
   }
}
