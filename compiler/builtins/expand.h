/* What the expansions share. Each family of built-ins has one file, which ends in its table. */
#pragma once

#include "compiler/builtins/builtins.h"
#include "compiler/ir/evaluate.h"

#include <spirv/unified1/OpenCL.std.h>

/* One lane of a call. */
struct builtins_lane {
   const struct builtins_site *site;
   struct ir_builder *builder;
   const struct builtin *builtin;
   enum ir_type type; /* Of the result. */
   union {
      struct ir_value *operands[3];
      struct {
         struct ir_value *x, *y, *z;
      };
   };
   struct ir_value *stored; /* The second result, where the last operand is a pointer for one. */
};

/* A whole call. */
struct builtins_call {
   const struct builtins_site *site;
   struct ir_builder *builder;
   const struct builtin *builtin;
   const struct builtins_vector *operands;
   struct builtins_vector *result;
};

/* Gives null for operand types that the signature lets through and the built-in does not take. */
typedef struct ir_value *builtins_lane_expansion(struct builtins_lane *lane);

struct builtin {
   uint32_t instruction;
   const char *name;

   /* The result, a colon, and the operands. As many lanes as the result has, or a scalar for all of them:
    *    f  float     i  integer    a  either    n  32-bit integer    x  of the result's type
    * Whatever their number of lanes:
    *    F  float     I  integer    A  either    k  constant          v  void
    *    p  pointer, and where a second result goes:  X  of the result's type    N  32-bit integers */
   const char *signature;

   /* A built-in has one of these two. */
   builtins_lane_expansion *lane;
   void (*whole)(const struct builtins_call *call);

   /* For expansions that serve several built-ins. */
   enum ir_opcode opcode;
   bool is_signed;
   bool in_half;        /* Halves are not widened to floats around the expansion. */
   bool aligned;        /* To the size of the vector, in which three lanes take the room of four. */
   double factor;       /* Zero for none. */
   const char *library; /* The library function, if it has another name. */

   builtins_lane_expansion *relaxed; /* Takes the place of `lane` for floats under unsafe maths. */
};

/* Each table ends with an entry that has no name. */
extern const struct builtin builtins_integer[], builtins_float[], builtins_elementary[], builtins_geometric[],
   builtins_vector[];

/* Checks the operands against the signature, and expands. */
void builtins_expand(const struct builtins_site *site, const struct builtin *builtin,
                     const struct builtins_vector *operands, unsigned operand_count,
                     struct builtins_vector *result);

/* Null if there is none. */
const struct builtin *builtins_find(const char *name);

/* Refuses the call unless `holds`. */
void builtins_require(const struct builtins_call *call, bool holds);

/* The built-in's `opcode` on its operands. */
builtins_lane_expansion builtins_instruction;

/* Calls the library's scalar function of that name, for the type of the first argument. */
struct ir_value *builtins_call_library(const struct builtins_site *site, const char *name, enum ir_type type,
                                       unsigned argument_count, struct ir_value *const *arguments);

struct ir_value *builtins_fma(const struct builtins_site *site, struct ir_value *a, struct ir_value *b,
                              struct ir_value *c);
struct ir_value *builtins_sqrt(const struct builtins_site *site, struct ir_value *x);

/* To another float type, with the default rounding. */
struct ir_value *builtins_resize_float(const struct builtins_site *site, enum ir_type type,
                                       struct ir_value *x);

/* The bits of a float, or of its bits, in a narrower float type. Uses integer arithmetic alone. */
struct ir_value *builtins_narrow_bits(struct ir_builder *builder, enum ir_type from, enum ir_type type,
                                      struct ir_value *x, enum builtins_rounding rounding);

/* Between floats and the i16 bits of a half in memory. Denormal halves are kept on every target. */
struct ir_value *builtins_unpack_half(const struct builtins_site *site, struct ir_value *bits);
struct ir_value *builtins_pack_half(const struct builtins_site *site, struct ir_value *x,
                                    enum builtins_rounding rounding);

static inline bool
builtins_target_has(const struct builtins_site *site, enum compiler_feature features)
{
   return ir_target_has(ir_context_of(site->builder->function), features);
}

/* A constant of the same type as `like`. */
static inline struct ir_value *
builtins_number(struct ir_builder *builder, const struct ir_value *like, double number)
{
   return ir_float_constant(builder->function, like->type, number);
}

static inline struct ir_value *
builtins_bits(struct ir_builder *builder, const struct ir_value *like, uint64_t bits)
{
   return ir_constant(builder->function, like->type, bits);
}

static inline struct ir_value *
builtins_as_integer(struct ir_builder *builder, struct ir_value *x)
{
   return ir_reinterpret(builder, ir_integer_type(ir_type_bits(x->type)), x);
}

static inline uint64_t
builtins_sign_bit(enum ir_type type)
{
   return UINT64_C(1) << (ir_type_bits(type) - 1);
}

/* Whether the top bit of an integer or a float is set. */
static inline struct ir_value *
builtins_is_negative(struct ir_builder *builder, struct ir_value *x)
{
   return ir_immediate(builder, IR_OP_SLT, builtins_as_integer(builder, x), 0);
}

static inline struct ir_value *
builtins_copy_sign(struct ir_builder *builder, struct ir_value *x, struct ir_value *from)
{
   uint64_t sign = builtins_sign_bit(x->type);
   struct ir_value *bits = ir_binary(
      builder, IR_OP_OR, ir_immediate(builder, IR_OP_AND, builtins_as_integer(builder, x), sign - 1),
      ir_immediate(builder, IR_OP_AND, builtins_as_integer(builder, from), sign));
   return ir_reinterpret(builder, x->type, bits);
}
