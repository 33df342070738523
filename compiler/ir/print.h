/* The IR as text, in the form that parse.h reads. Values are numbered in order, so equal code prints alike.
 *
 * Code that breaks the rules of validate.h is printed too, with "?" for what cannot be named.
 */
#pragma once

#include "compiler/ir/ir.h"

void ir_print_module(const struct ir_module *module, struct text *text);

/* With the objects that it uses, and declarations of the functions that it calls. */
void ir_print_function(const struct ir_function *function, struct text *text);

/* One value, as it stands in the text of its function. It takes as long as printing all of that. */
void ir_print_value(const struct ir_function *function, const struct ir_value *value, struct text *text);
