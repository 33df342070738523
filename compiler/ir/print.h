/* The IR as text, in the form that parse.h reads. */
#pragma once

#include "compiler/ir/ir.h"

void ir_print_module(const struct ir_module *module, struct text *text);

/* With the objects that it uses. */
void ir_print_function(const struct ir_function *function, struct text *text);
