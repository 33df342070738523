/* The passes that turn OpenCL's model of a kernel into Vulkan's, declared in the order in which they run.
 *
 * At the end every access to memory is one that Vulkan has: up to four integers, either at an `element` of an
 * array or a bound buffer, or at the `int_to_ptr` of a device address. No other value is a pointer.
 */
#pragma once

#include "compiler/ir/builder.h"
#include "compiler/lower/interface.h"

struct lowering {
   struct ir_function *function; /* The kernel's entry. */
   struct shader_interface *interface;
   uint32_t subgroup_size; /* 1 if the kernel or the device has no sub-groups. */

   /* Each is null until something needs it. */
   struct ir_object *system_values[COMPILER_SYSTEM_VALUE_COUNT];
   struct ir_object *data_segment;
   struct ir_object *printf_buffer;
   struct ir_object *local_pool, *private_pool; /* What a pointer without a single root points into. */

   struct ir_value *harmless_address; /* Only with COMPILER_FEATURE_IDLE_LOADS. */
   struct map addresses; /* From an object to its address: an i64 that is known from the function's start. */
};

/* Once for a program: places its constant and global variables. */
void lower_lay_out_data_segment(struct ir_module *module, struct compiler_data_segment *segment);

/* Before inlining. */
void lower_variant(struct lowering *lowering);

/* Before optimising. */
void lower_group_shape(struct lowering *lowering);
void lower_groups(struct lowering *lowering);
void lower_subgroups(struct lowering *lowering);
void lower_system_values(struct lowering *lowering);

/* After optimising. */
void lower_data_segment(struct lowering *lowering);
void lower_images(struct lowering *lowering);
void lower_printf(struct lowering *lowering);
void lower_copies(struct lowering *lowering);
void lower_ambiguous_pointers(struct lowering *lowering);
void lower_atomics(struct lowering *lowering);
void lower_arrays(struct lowering *lowering);
void lower_argument_buffer(struct lowering *lowering);
void lower_buffers(struct lowering *lowering);
void lower_pointers(struct lowering *lowering);
void lower_idle_loads(struct lowering *lowering);

/* After the last optimisation, which could bring back what this removes. */
void lower_arithmetic(struct lowering *lowering);

/* Replaces an atomic by a loop that exchanges the whole `word` around its bytes. */
void lower_emulate_atomic(struct ir_function *function, struct ir_value *atomic, enum ir_type word);

/* The place of a system value in the argument buffer. */
struct ir_object *lower_system_object(struct lowering *lowering, enum compiler_system_value which,
                                      uint32_t size);

static inline struct ir_builder
lower_builder_at_start(const struct lowering *lowering)
{
   return ir_builder_before(lowering->function, lowering->function->blocks.items[0]->first);
}

static inline void
lower_set_address(struct lowering *lowering, const struct ir_object *object, struct ir_value *address)
{
   *map_insert(ir_arena(lowering->function), &lowering->addresses, &object, sizeof(object)) = address;
}

/* Null for an object that only the lowering itself points into. */
static inline struct ir_value *
lower_address_of(const struct lowering *lowering, const struct ir_object *object)
{
   struct ir_value *address = map_find(&lowering->addresses, &object, sizeof(object));
   return address ? ir_resolve(address) : NULL;
}
