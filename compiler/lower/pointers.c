/* Every pointer becomes an i64, which is why no cast can fail.
 *
 * A pointer into one array or bound buffer is its offset there, and its address is computed only where the
 * kernel looks at it. Any other pointer is its address.
 */
#include "compiler/ir/clone.h"
#include "compiler/lower/access.h"
#include "compiler/lower/lanes.h"
#include "compiler/lower/roots.h"

struct pass {
   struct lowering *lowering;
   struct ir_builder builder;
   struct roots roots;
   struct lower_lanes lanes;
   struct ir_value **numbers;             /* By pointer. */
   struct ir_value ***loaded;             /* By wide load of pointers: its lanes. */
   ARRAY(struct ir_value *) old_pointers; /* Removed last, because the roots are looked up through them. */
};

/* The object that numbers are offsets in, or null if they are addresses. */
static struct ir_object *
origin_for(struct ir_object *root)
{
   bool is_indexed =
      root && root != &lower_many_roots && (root->binding >= 0 || root->element_type != IR_VOID);
   return is_indexed ? root : NULL;
}

static struct ir_object *
origin_of(const struct pass *pass, const struct ir_value *pointer)
{
   return origin_for(lower_root_of(&pass->roots, pointer));
}

static struct ir_value *
address_of_object(const struct pass *pass, const struct ir_object *object)
{
   struct ir_value *address = lower_address_of(pass->lowering, object);
   if (!address)
      ir_fail(ir_context_of(pass->builder.function), COMPILER_UNSUPPORTED,
              "the address of '%s' is taken, and it has none", object->name);
   return address;
}

static struct ir_value *
own_number(const struct pass *pass, const struct ir_value *pointer)
{
   struct ir_function *function = pass->builder.function;
   switch (pointer->opcode) {
   case IR_OP_CONSTANT: return ir_constant(function, IR_I64, pointer->bits);
   case IR_OP_UNDEFINED: return ir_undefined(function, IR_I64);
   case IR_OP_ADDRESS:
      return origin_of(pass, pointer) ? ir_constant(function, IR_I64, 0)
                                      : address_of_object(pass, pointer->object);
   default: return ir_resolve(pass->numbers[pointer->id]);
   }
}

/* The pointer as an offset in `origin`, or as an address if that is null. */
static struct ir_value *
number_from(struct pass *pass, const struct ir_value *pointer, const struct ir_object *origin)
{
   struct ir_value *number = own_number(pass, pointer);
   const struct ir_object *own_origin = origin_of(pass, pointer);
   if (own_origin == origin || number->opcode == IR_OP_UNDEFINED)
      return number;

   if (own_origin)
      number = ir_binary(&pass->builder, IR_OP_ADD, address_of_object(pass, own_origin), number);
   return origin ? ir_binary(&pass->builder, IR_OP_SUB, number, address_of_object(pass, origin)) : number;
}

static struct ir_value *
compute_number(struct pass *pass, const struct ir_value *pointer)
{
   const struct ir_object *origin = origin_of(pass, pointer);
   switch (pointer->opcode) {
   case IR_OP_PHI: return ir_phi(pass->builder.function, pointer->block, IR_I64);
   case IR_OP_INT_TO_PTR: return ir_operand(pointer, 0);
   case IR_OP_PTR_CAST: return number_from(pass, ir_operand(pointer, 0), origin);
   case IR_OP_EXTRACT: return pass->loaded[ir_operand(pointer, 0)->id][pointer->index];
   case IR_OP_SELECT: {
      struct ir_value *if_true = number_from(pass, ir_operand(pointer, 1), origin);
      return ir_select(&pass->builder, ir_operand(pointer, 0), if_true,
                       number_from(pass, ir_operand(pointer, 2), origin));
   }
   default: {
      assert(pointer->opcode == IR_OP_PTR_ADD);
      struct ir_value *base = number_from(pass, ir_operand(pointer, 0), origin);
      return ir_equals(base, 0) ? ir_operand(pointer, 1)
                                : ir_binary(&pass->builder, IR_OP_ADD, base, ir_operand(pointer, 1));
   }
   }
}

/* Fills `lanes` with the result. Through a pointer to nothing, that is undefined and nothing is written. */
static void
rebuild_access(struct pass *pass, const struct ir_value *access, struct ir_value **lanes)
{
   struct ir_builder *builder = &pass->builder;
   enum ir_type type = ir_type_is_pointer(ir_access_type(access)) ? IR_I64 : ir_access_type(access);
   struct ir_object *object = lower_accessed_object(pass->lowering, &pass->roots, access);
   if (!object) {
      for (unsigned i = 0; i < access->lanes; i++)
         lanes[i] = ir_undefined(builder->function, type);
      return;
   }

   struct lower_place place = {origin_for(object),
                               number_from(pass, ir_operand(access, 0), origin_for(object))};
   if (access->opcode == IR_OP_LOAD) {
      lower_load(builder, access, place, type, lanes);
   } else if (access->opcode == IR_OP_STORE) {
      for (unsigned i = 0; i < ir_access_lanes(access); i++) {
         struct ir_value *lane = ir_operand(access, 1 + i);
         lanes[i] = ir_type_is_pointer(lane->type) ? number_from(pass, lane, NULL) : lane;
      }
      lower_store(builder, access, place, lanes);
   } else {
      lanes[0] = ir_clone_value(builder->function, access);
      lanes[0]->operands[0] = lower_atomic_pointer(builder, access, place);
      ir_insert(builder->block, builder->before, lanes[0]);
   }
}

static void
lower_value(struct pass *pass, struct ir_value *value)
{
   struct ir_function *function = pass->builder.function;
   bool is_pointer = ir_type_is_pointer(value->type);
   if (is_pointer)
      array_push(ir_scratch(function), &pass->old_pointers, value);

   if (lower_is_access(value)) {
      struct ir_value **lanes = ir_scratch_array(function, struct ir_value *, ir_access_lanes(value));
      rebuild_access(pass, value, lanes);
      pass->loaded[value->id] = lanes;
      pass->numbers[value->id] = lanes[0];
      if (!is_pointer)
         lower_lanes_replace(&pass->lanes, value, lanes);
   } else if (is_pointer) {
      pass->numbers[value->id] = compute_number(pass, value);
   } else if (value->opcode == IR_OP_PTR_TO_INT) {
      ir_replace(value, number_from(pass, ir_operand(value, 0), NULL));
   }
}

static void
complete_phi(struct pass *pass, const struct ir_value *phi)
{
   struct ir_function *function = pass->builder.function;
   array_for_each (predecessor, &phi->block->predecessors) {
      pass->builder = ir_builder_before(function, predecessor->last);
      struct ir_value *number = number_from(pass, ir_operand(phi, predecessor_index), origin_of(pass, phi));
      ir_add_operand(function, pass->numbers[phi->id], number);
   }
}

void
lower_pointers(struct lowering *lowering)
{
   struct ir_function *function = lowering->function;
   struct pass pass = {
      .lowering = lowering,
      .roots = lower_find_roots(function),
      .lanes = lower_lanes_create(function),
      .numbers = ir_scratch_array(function, struct ir_value *, function->value_count),
      .loaded = ir_scratch_array(function, struct ir_value **, function->value_count),
   };

   ir_for_each_block (block, function) {
      ir_for_each_value (value, block) {
         pass.builder = ir_builder_before(function, value);
         lower_value(&pass, value);
      }
   }
   array_for_each (pointer, &pass.old_pointers) {
      if (pointer->opcode == IR_OP_PHI)
         complete_phi(&pass, pointer);
      ir_remove(pointer);
   }
   lower_lanes_finish(&pass.lanes);
}
