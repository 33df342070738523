/* The IR's types, all scalar. Integers have no sign. A pointer is a 64-bit byte address in one space. */
#pragma once

#include <stdbool.h>

enum ir_type {
   IR_VOID,
   IR_BOOL,
   IR_I8,
   IR_I16,
   IR_I32,
   IR_I64,
   IR_F16,
   IR_F32,
   IR_F64,

   /* Pointers. Each also names its address space. */
   IR_PRIVATE,
   IR_LOCAL,
   IR_GLOBAL,
   IR_CONSTANT,
   IR_GENERIC,
   IR_ARGUMENTS, /* The read-only argument buffer. */
   IR_IMAGE,     /* Opaque: only the image opcodes look inside. */

   IR_TYPE_COUNT,
};

const char *ir_type_name(enum ir_type type);

/* 0 for void and 1 for bool. */
unsigned ir_type_bits(enum ir_type type);

/* For 8, 16, 32 or 64 bits. */
enum ir_type ir_integer_type(unsigned bits);
enum ir_type ir_float_type(unsigned bits);

static inline unsigned
ir_type_size(enum ir_type type)
{
   return ir_type_bits(type) / 8;
}

static inline bool
ir_type_is_integer(enum ir_type type)
{
   return type >= IR_I8 && type <= IR_I64;
}

static inline bool
ir_type_is_float(enum ir_type type)
{
   return type >= IR_F16 && type <= IR_F64;
}

static inline bool
ir_type_is_pointer(enum ir_type type)
{
   return type >= IR_PRIVATE;
}
