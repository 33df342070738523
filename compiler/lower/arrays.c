/* Local and private objects become arrays of integers.
 *
 * An object keeps its own array as long as every access knows its root. The objects that an ambiguous pointer
 * may reach share one pool for their space. An array's element is as wide as its narrowest store, so that
 * work-items never write each other's bytes; only atomics force whole words on narrower stores.
 */
#include "compiler/lower/roots.h"

/* Small numbers stay clear of every object, so that they can serve as markers. */
#define FIRST_ADDRESS 0x10000
#define SPACE_LIMIT (UINT64_C(1) << 30)

/* Marks the objects whose address is stored, becomes an integer, or joins that of another. */
static void
mark_escapes(const struct roots *roots, const struct ir_value *value, bool *escapes)
{
   bool loses_root = value->opcode == IR_OP_STORE || value->opcode == IR_OP_PTR_TO_INT ||
                     (value->opcode != IR_OP_LOAD && ir_type_is_pointer(value->type) &&
                      lower_root_of(roots, value) == &lower_many_roots);

   for (uint32_t i = value->opcode == IR_OP_STORE; loses_root && i < value->operand_count; i++) {
      const struct ir_value *operand = ir_operand(value, i);
      struct ir_object *root = ir_type_is_pointer(operand->type) ? lower_root_of(roots, operand) : NULL;
      if (root && root != &lower_many_roots)
         escapes[root->index] = true;
   }
}

/* Takes room for `object` at or after *end, and returns its offset. */
static uint32_t
take_room(struct ir_context *context, const struct ir_object *object, uint64_t *end)
{
   uint64_t offset = align_up(*end, object->alignment);
   *end = offset + MAX(object->size, 1);
   if (*end > SPACE_LIMIT)
      ir_fail(context, COMPILER_UNSUPPORTED, "%s variables take more than %u MiB",
              ir_type_name(object->space), (unsigned)(SPACE_LIMIT >> 20));
   return offset;
}

static struct ir_object *
make_pool(struct lowering *lowering, enum ir_type space, const bool *escapes, uint32_t object_count)
{
   struct ir_module *module = lowering->function->module;
   struct ir_object *pool = NULL;
   uint64_t size = 0;

   for (uint32_t i = 0; i < object_count; i++) {
      struct ir_object *object = module->objects.items[i];
      if (object->space != space || !escapes[i])
         continue;
      if (!pool)
         pool = ir_object_create(module, "pool", space, 0, 1);
      lower_move_object(lowering, object, pool, take_room(module->context, object, &size));
      pool->size = size;
      pool->alignment = MAX(pool->alignment, object->alignment);
   }
   return pool;
}

static void
make_pools(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   struct roots roots = lower_find_roots(function);
   uint32_t object_count = function->module->objects.count;
   bool *escapes = ir_scratch_array(function, bool, object_count);
   bool is_ambiguous[IR_TYPE_COUNT] = {0};

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         mark_escapes(&roots, value, escapes);
         if (lower_is_access(value) && lower_root_of(&roots, ir_operand(value, 0)) == &lower_many_roots)
            is_ambiguous[ir_operand(value, 0)->type] = true;
      }
   }
   if (is_ambiguous[IR_LOCAL])
      lowering->local_pool = make_pool(lowering, IR_LOCAL, escapes, object_count);
   if (is_ambiguous[IR_PRIVATE])
      lowering->private_pool = make_pool(lowering, IR_PRIVATE, escapes, object_count);
}

/* What an array's accesses ask of its element, as sets of sizes in bytes. */
struct demands {
   unsigned stores, loads, atomics;
};

static void
note_demand(struct demands *demands, const struct ir_value *access)
{
   unsigned lane_size = ir_type_size(ir_access_type(access));
   if (access->opcode == IR_OP_ATOMIC) {
      demands->atomics |= lane_size;
      return;
   }
   /* The lowest bit of the size is the last and smallest piece. */
   unsigned size = lane_size * ir_access_lanes(access);
   unsigned piece = MIN(MIN(access->alignment, size & -size), MAX(lane_size, 4));
   *(access->opcode == IR_OP_STORE ? &demands->stores : &demands->loads) |= piece;
}

static enum ir_type
choose_element(const struct demands *demands)
{
   if (demands->atomics)
      return demands->atomics & 8 ? IR_I64 : IR_I32;
   unsigned size = demands->stores ? demands->stores & -demands->stores : 4;

   /* Nothing is gained by an element that is wider than every load. */
   if (demands->loads)
      size = MIN(size, 1U << (bit_length(demands->loads) - 1));
   return ir_integer_type(size * 8);
}

static void
widen_atomics(struct lowering *lowering, const struct roots *roots)
{
   array_for_each_reverse (block, &lowering->function->blocks) {
      ir_for_each_value_reverse (value, block) {
         struct ir_object *array =
            value->opcode == IR_OP_ATOMIC ? lower_accessed_object(lowering, roots, value) : NULL;
         if (array && array->element_type > ir_access_type(value))
            lower_emulate_atomic(lowering->function, value, array->element_type);
      }
   }
}

void
lower_arrays(struct lowering *lowering)
{
   make_pools(lowering);

   struct ir_function *function = lowering->function;
   struct roots roots = lower_find_roots(function);
   struct demands *demands = ir_scratch_array(function, struct demands, function->module->objects.count);
   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         struct ir_object *array =
            lower_is_access(value) ? lower_accessed_object(lowering, &roots, value) : NULL;
         if (array && array != &lower_many_roots)
            note_demand(&demands[array->index], value);
      }
   }

   struct compiler_shader *header = &lowering->interface->header;
   uint64_t end = FIRST_ADDRESS;
   array_for_each (object, &function->module->objects) {
      bool is_local = object->space == IR_LOCAL;
      if (!roots.is_used[object->index] || (!is_local && object->space != IR_PRIVATE))
         continue;

      object->element_type = choose_element(&demands[object->index]);
      object->alignment = MAX(object->alignment, ir_type_size(object->element_type));
      object->size = align_up(object->size, ir_type_size(object->element_type));
      *(is_local ? &header->local_memory_size : &header->private_memory_size) += object->size;

      uint64_t tag = is_local ? IR_TAG_LOCAL : IR_TAG_PRIVATE;
      uint64_t address = tag << IR_TAG_SHIFT | take_room(ir_context_of(function), object, &end);
      lower_set_address(lowering, object, ir_constant(function, IR_I64, address));
   }
   widen_atomics(lowering, &roots);
}
