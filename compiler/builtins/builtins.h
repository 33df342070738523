/* The built-in functions of OpenCL C, as IR.
 *
 * Each is expanded at the builder's cursor, without new blocks, into the device's instructions where those
 * are accurate enough and otherwise into a call to the built-in library. Operands come from untrusted input:
 * wrong counts or types fail with the name of the built-in.
 */
#pragma once

#include "compiler/ir/builder.h"

/* A scalar, or the lanes of a vector. */
struct builtins_vector {
   enum ir_type type;
   unsigned count; /* 0 for void. */
   struct ir_value *lanes[IR_MAX_LANES];

   /* What a pointer points to, if that is a scalar or a vector; else void. */
   enum ir_type pointee_type;
   unsigned pointee_count;
};

/* Where built-ins are being expanded. The reader keeps one for each module. */
struct builtins_site {
   struct ir_builder *builder;
   uint32_t flags;        /* enum compiler_flag */
   struct map *functions; /* The library functions declared so far, shared by all modules of a program. */
};

enum builtins_rounding {
   BUILTINS_ROUND_DEFAULT,
   BUILTINS_ROUND_EVEN,
   BUILTINS_ROUND_ZERO,
   BUILTINS_ROUND_UP,
   BUILTINS_ROUND_DOWN,
};

struct builtins_conversion {
   enum ir_type type;
   bool from_signed, to_signed; /* For whichever side is an integer. */
   bool saturate;
   enum builtins_rounding rounding;
};

/* Between any two integer or float types. */
struct ir_value *builtins_convert(const struct builtins_site *site, struct ir_value *value,
                                  const struct builtins_conversion *conversion);

/* OpFDiv, OpFRem and OpFMod. */
struct ir_value *builtins_divide(const struct builtins_site *site, struct ir_value *a, struct ir_value *b);
struct ir_value *builtins_remainder(const struct builtins_site *site, struct ir_value *a, struct ir_value *b,
                                    bool sign_of_divisor);

/* An instruction of the OpenCL.std set, other than printf. Literal operands arrive as i32 constants.
 * The caller sets the type and count of `result`, and this fills its lanes. */
void builtins_extended(const struct builtins_site *site, uint32_t instruction,
                       const struct builtins_vector *operands, unsigned operand_count,
                       struct builtins_vector *result);

/* The same for a call to an import that no module defines, such as a mangled name that the translator left
 * alone. Returns false, having built nothing, if the name is not that of a built-in. */
bool builtins_import(const struct builtins_site *site, const char *name,
                     const struct builtins_vector *operands, unsigned operand_count,
                     struct builtins_vector *result);

struct builtins_name {
   char text[48];
   char kind; /* Of the first parameter or what it points to: 's' signed, 'u' unsigned, or else 'f'. */
};

/* Splits an Itanium name. Returns false for one that cannot be a built-in's. */
bool builtins_demangle(const char *mangled, struct builtins_name *name);

/* OpGroupAsyncCopy, between local and global memory. `count` and `stride` are integers, in elements. Each
 * work-item copies its share at once, so waiting for the event is a barrier over both kinds of memory. */
void builtins_group_copy(const struct builtins_site *site, struct ir_value *to, struct ir_value *from,
                         struct ir_value *count, struct ir_value *stride, uint32_t element_size,
                         uint32_t alignment);

/* Whether the device's own doubles can be made exact. Otherwise they are computed with integers, many times
 * slower. */
bool builtins_doubles_are_native(const struct compiler_target *target);

/* An integer of up to four bytes, at byte `x` of row `y` of a 2D image, for Intel's block accesses. */
struct ir_value *builtins_image_block_load(const struct builtins_site *site, struct ir_value *image,
                                           struct ir_value *x, struct ir_value *y, enum ir_type type);
void builtins_image_block_store(const struct builtins_site *site, struct ir_value *image, struct ir_value *x,
                                struct ir_value *y, struct ir_value *value);

/* Gives the declared library functions their bodies, with all that those call and the tables that they use.
 * Then fits the module to the device: until here, any function may use IR_OP_FMA and doubles. */
void builtins_link(struct ir_module *module);

/* A pass for after the last folding, against drivers that simplify arithmetic on a literal zero. */
bool builtins_avoid_literal_zeros(struct ir_function *function);
