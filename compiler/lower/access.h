/* Rebuilds one load, store or atomic from the accesses that Vulkan has for its kind of memory. */
#pragma once

#include "compiler/lower/lower.h"

/* An i64 byte offset into an array or a bound buffer; or, without an object, a device address. */
struct lower_place {
   struct ir_object *object;
   struct ir_value *offset;
};

/* A power of two, up to 16, that the integer is seen to be a multiple of. */
unsigned lower_known_multiple(const struct ir_value *value);

/* `access` gives the shape and the flags. `lanes` receives what a load reads and holds what a store writes.
 */
void lower_load(struct ir_builder *builder, const struct ir_value *access, struct lower_place place,
                enum ir_type type, struct ir_value **lanes);
void lower_store(struct ir_builder *builder, const struct ir_value *access, struct lower_place place,
                 struct ir_value *const *lanes);

/* The new pointer operand of an atomic. */
struct ir_value *lower_atomic_pointer(struct ir_builder *builder, const struct ir_value *atomic,
                                      struct lower_place place);
