/* What the printer of a module's declarations shares with the printer of a function's body. */
#pragma once

#include "compiler/ir/print.h"

/* Names need not be unique: the second thing to be printed with one gets "#2" after it. */
struct names {
   struct map counts;   /* From a name to a uint32_t. */
   struct map ordinals; /* From the address of a thing to a uint32_t. */
};

struct numbered_value {
   const struct ir_value *value;
   uint32_t number;
};

struct printer {
   struct text *text;
   struct arena *arena;
   struct names objects, functions;

   struct numbered_value *numbers; /* By id, for the current function. */
   uint32_t id_count, next_number;
};

void printer_put(struct printer *printer, const char *string);
void printer_object_name(struct printer *printer, const struct ir_object *object);
void printer_function_name(struct printer *printer, const struct ir_function *function);

/* The blocks, without the braces. */
void printer_body(struct printer *printer, const struct ir_function *function);

/* Null for an operand that is missing. */
const struct ir_value *printer_operand(const struct ir_value *value, uint32_t index);
