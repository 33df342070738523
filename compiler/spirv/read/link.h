/* Joins the imports and exports of the modules of a program, by linkage name. */
#pragma once

#include "compiler/spirv/read/reader.h"

/* A function or a variable, never both. */
struct symbol {
   const char *name;
   struct function *function;       /* The first definition. */
   struct ir_function *declaration; /* What is called instead, if there is none. */

   struct ir_object *object; /* Shared by the definition and all imports, whichever comes first. */
   bool is_function, is_defined;
   bool has_open_size; /* So far only imported as an array, whose length C lets the importer leave out. */
   bool is_link_once;
};

struct duplicate {
   const struct symbol *symbol;
   const struct ir_function *function;
   const struct ir_object *object;
};

struct linker {
   struct ir_module *module;
   struct map symbols, kernel_names;
   ARRAY(struct symbol *) imports; /* Those that may stay unresolved and still be used. */
   ARRAY(struct duplicate) duplicates;
};

/* Both take the current instruction's result, which has a linkage name. */
void link_function(struct reader *reader, struct function *function);

/* Returns the object that the variable stands for: `own`, the newest of the module, unless the variable was
 * declared before. Then `own` leaves the module. */
struct ir_object *link_variable(struct reader *reader, struct ir_object *own, const struct type *type);

/* Whether two functions take and give the same IR values. */
bool link_signatures_match(const struct ir_function *a, const struct ir_function *b);

/* Fails if two definitions of a symbol differ, or a kernel needs a symbol that has none. */
void link_finish(struct linker *linker);
