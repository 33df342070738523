#include "compiler/ir/type.h"

#include "util/macros.h"

#include <assert.h>

static const struct {
   const char *name;
   unsigned bits;
} types[IR_TYPE_COUNT] = {
   [IR_VOID] = {"void", 0},          [IR_BOOL] = {"bool", 1},        [IR_I8] = {"i8", 8},
   [IR_I16] = {"i16", 16},           [IR_I32] = {"i32", 32},         [IR_I64] = {"i64", 64},
   [IR_F16] = {"f16", 16},           [IR_F32] = {"f32", 32},         [IR_F64] = {"f64", 64},
   [IR_PRIVATE] = {"private", 64},   [IR_LOCAL] = {"local", 64},     [IR_GLOBAL] = {"global", 64},
   [IR_CONSTANT] = {"constant", 64}, [IR_GENERIC] = {"generic", 64}, [IR_ARGUMENTS] = {"arguments", 64},
   [IR_IMAGE] = {"image", 64},
};

const char *
ir_type_name(enum ir_type type)
{
   return types[type].name;
}

unsigned
ir_type_bits(enum ir_type type)
{
   return types[type].bits;
}

enum ir_type
ir_integer_type(unsigned bits)
{
   assert(is_power_of_two(bits) && bits >= 8 && bits <= 64);
   return IR_I8 + trailing_zeros(bits / 8);
}

enum ir_type
ir_float_type(unsigned bits)
{
   assert(is_power_of_two(bits) && bits >= 16 && bits <= 64);
   return IR_F16 + trailing_zeros(bits / 16);
}
