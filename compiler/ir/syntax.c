#include "compiler/ir/syntax.h"

#include "compiler/ir/evaluate.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const ir_flag_names[] = {"volatile", "nsw", "nuw", "contract", "fast"};
const char *const ir_order_names[] = {"acquire", "release", "local", "global", "device"};

const char *const ir_atomic_names[] = {
   "load", "store", "exchange", "compare_exchange", "add", "and", "or", "xor", "umin", "umax", "smin", "smax",
   "fadd", "fmin",  "fmax",
};

const char *const ir_system_value_names[] = {
   "global_id",           "local_id",      "group_id",          "global_size",    "local_size",
   "enqueued_local_size", "group_count",   "global_offset",     "dimensions",     "subgroup_id",
   "subgroup_local_id",   "subgroup_size", "max_subgroup_size", "subgroup_count", "enqueued_subgroup_count",
};

const char *const ir_input_names[] = {
   "global_id_x", "global_id_y", "global_id_z", "local_id_x", "local_id_y",
   "local_id_z",  "group_id_x",  "group_id_y",  "group_id_z",
};

const char *const ir_scan_names[] = {"reduce", "inclusive", "exclusive"};
const char *const ir_argument_kind_names[] = {"value", "global", "constant", "local", "image", "sampler"};
const char *const ir_image_type_names[] = {"1d", "1d_array", "1d_buffer", "2d", "2d_array", "3d"};
const char *const ir_unroll_hint_names[] = {"", "unroll", "no_unroll"};

bool
ir_states_operand_type(const struct ir_value *value)
{
   enum ir_typing typing = ir_opcodes[value->opcode].typing;
   return typing == IR_TYPING_COMPARE || typing == IR_TYPING_FLOAT_COMPARE || value->opcode == IR_OP_STORE ||
          (value->opcode == IR_OP_ATOMIC && value->atomic == IR_ATOMIC_STORE);
}

bool
ir_has_alignment(enum ir_opcode opcode)
{
   return opcode == IR_OP_LOAD || opcode == IR_OP_STORE || opcode == IR_OP_COPY || opcode == IR_OP_FILL;
}

bool
ir_is_scan(enum ir_opcode opcode)
{
   return opcode == IR_OP_GROUP_SCAN || opcode == IR_OP_SUBGROUP_SCAN;
}

bool
ir_has_numeric_index(enum ir_opcode opcode)
{
   return opcode == IR_OP_EXTRACT || opcode == IR_OP_IMAGE_QUERY || opcode == IR_OP_IMAGE_SAMPLE;
}

enum ir_type
ir_implied_type(enum ir_opcode opcode, enum ir_type stated, uint32_t operand)
{
   switch (opcode) {
   case IR_OP_PTR_ADD: return operand == 1 ? IR_I64 : IR_VOID;
   case IR_OP_ELEMENT:
   case IR_OP_SYSTEM: return IR_I32;
   case IR_OP_GROUP_BROADCAST:
   case IR_OP_SUBGROUP_SHUFFLE: return operand == 1 ? IR_I32 : stated;
   case IR_OP_COPY: return operand == 2 ? IR_I64 : IR_VOID;
   case IR_OP_FILL: return operand == 2 ? IR_I64 : IR_I8;
   case IR_OP_LOAD: return IR_VOID;
   default: return ir_opcodes[opcode].typing == IR_TYPING_CONVERT ? IR_VOID : stated;
   }
}

/* The C library takes the decimal point from the locale, so it is given "15e-1" for "1.5". */
bool
ir_float_from_text(enum ir_type type, const char *text, size_t length, uint64_t *bits)
{
   char number[IR_FLOAT_TEXT_SIZE + 32] = {0};
   if (length >= IR_FLOAT_TEXT_SIZE)
      return false;
   memcpy(number, text, length);

   char *point = strchr(number, '.'), *end;
   if (point) {
      size_t decimals = strspn(point + 1, "0123456789");
      end = point + 1 + decimals;
      long exponent = *end == 'e' ? strtol(end + 1, &end, 10) : 0;
      if (*end || exponent < INT_MIN)
         return false;
      memmove(point, point + 1, decimals);
      snprintf(point + decimals, 32, "e%ld", exponent - (long)decimals);
   }

   *bits = ir_float_to_bits(type, type == IR_F32 ? strtof(number, &end) : strtod(number, &end));
   return end != number && !*end;
}

static void
format_decimal(double number, int precision, char text[IR_FLOAT_TEXT_SIZE])
{
   snprintf(text, IR_FLOAT_TEXT_SIZE, "%.*g", precision, number);

   /* A locale's decimal point may be any string. */
   char *point = text + strspn(text, "-0123456789");
   if (*point && *point != 'e' && isfinite(number)) {
      const char *decimals = point + strcspn(point, "0123456789");
      memmove(point + 1, decimals, strlen(decimals) + 1);
      *point = '.';
   }
}

void
ir_float_to_text(enum ir_type type, uint64_t bits, char text[IR_FLOAT_TEXT_SIZE])
{
   double number = ir_float_from_bits(type, bits);
   for (int precision = 6; precision <= 17 && !isnan(number); precision++) {
      uint64_t read;
      format_decimal(number, precision, text);
      if (ir_float_from_text(type, text, strlen(text), &read) && read == bits)
         return;
   }
   snprintf(text, IR_FLOAT_TEXT_SIZE, "0x%" PRIx64, bits);
}
