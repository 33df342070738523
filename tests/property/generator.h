/* The state that the parts of the generator share.
 *
 * Statements work on a fixed set of variables, each of which is an SSA value at any point. So any statement
 * is valid anywhere, and can be left out.
 */
#pragma once

#include "tests/property/generate.h"
#include "tests/property/plan.h"

enum space {
   SPACE_GLOBAL,
   SPACE_LOCAL,
   SPACE_PRIVATE,
   SPACE_GENERIC,  /* Has no objects of its own. */
   SPACE_CONSTANT, /* Last, for it cannot be written. */
   SPACE_COUNT,
};

#define ROOM (SLICE_SIZE / 2)
#define INTEGER_COUNT 7
#define GRAPH_INTEGER_COUNT 3

_Static_assert((ITEM_COUNT * INTEGER_COUNT + 1) * 8 <= BUFFER_SIZE, "the results fit their buffer");

enum variable {
   VARIABLE_INTEGERS = 0,
   VARIABLE_COUNTERS = INTEGER_COUNT,
   VARIABLE_FUEL = VARIABLE_COUNTERS + PLAN_COUNTERS,
   VARIABLE_FLAG,
   VARIABLE_NUMBER,   /* The kernel's argument, which never changes. */
   VARIABLE_POINTERS, /* To bytes, one for each space, with ROOM bytes behind it. */
   VARIABLE_COUNT = VARIABLE_POINTERS + SPACE_COUNT,
};

/* A variable that is not in use is 0. */
struct variables {
   uint32_t ids[VARIABLE_COUNT];
};

struct space_use {
   bool is_used;
   unsigned alignment;   /* Of every slice and of the pointer variable. */
   unsigned access_bits; /* The one width of its accesses, or 0 for any. */

   /* In the kernel; a helper has only the pointer variable. */
   uint32_t objects[2], slices[2];
   uint32_t pointer_slots; /* A private array of two pointers. */
};

struct generator {
   struct recipe *recipe;
   struct assembler *assembler;
   struct random random; /* Of the current piece. */
   struct variables variables;
   unsigned integer_count;

   uint32_t global_id, local_id; /* Input variables. */
   uint32_t results;             /* The kernel's argument; 0 in a helper. */
   struct space_use spaces[SPACE_COUNT];
   word_list helpers;

   /* Each program leaves out some kinds of statement, since one kind can keep a pass away from another. */
   uint64_t enabled_statements;
};

static inline unsigned
integer_bits(unsigned variable)
{
   static const unsigned bits[] = {32, 32, 32, 8, 16, 64, 64, /* The counters and the fuel: */ 32,
                                   64, 32, 32};
   return bits[variable];
}

/* expression.c */
unsigned random_width(struct generator *generator);
uint32_t load_id(struct generator *generator, uint32_t input);
uint32_t random_integer(struct generator *generator, unsigned bits, unsigned depth);
uint32_t random_condition(struct generator *generator, unsigned depth);

/* From 0 to `bound` - 1, and apt to differ between work-items. */
uint32_t random_index(struct generator *generator, unsigned bits, unsigned bound);

/* Mixes an integer of any width into one of the variables. */
void absorb(struct generator *generator, uint32_t value);

/* objects.c */
struct place {
   enum space space;
   uint32_t pointer;
   unsigned alignment;
};

extern const SpvStorageClass storage_classes[SPACE_COUNT];

/* One that is in use, below `bound`. */
enum space random_space(struct generator *generator, enum space bound);

uint32_t byte_pointer_type(struct generator *generator, enum space space);
uint32_t pointer_to(struct generator *generator, enum space space, uint32_t pointee, uint32_t pointer);

/* Adds `index` times `step` bytes. Takes any pointer and gives one to bytes. */
uint32_t advance(struct generator *generator, enum space space, uint32_t pointer, unsigned step,
                 uint32_t index);
uint32_t to_generic(struct generator *generator, uint32_t bytes);
uint32_t slice_of(struct generator *generator, enum space space, unsigned object, uint32_t item);
uint32_t pointer_slot(struct generator *generator, enum space space, uint32_t index);
void copy(struct generator *generator, struct place to, struct place from, uint32_t size);
void set_up_memory(struct generator *generator, const uint32_t *arguments);
void publish_memory(struct generator *generator);

/* memory.c */
void load_statement(struct generator *generator);
void store_statement(struct generator *generator);
void copy_statement(struct generator *generator);
void clear_statement(struct generator *generator);
void atomic_statement(struct generator *generator);
void pointer_statement(struct generator *generator);
void stored_pointer_statement(struct generator *generator);
void pointer_number_statement(struct generator *generator);
void space_test_statement(struct generator *generator);
void exchange_statement(struct generator *generator);

/* statement.c */
void emit_statements(struct generator *generator, const struct plan_node *node, struct random *random);

/* body.c: the blocks of a function, from inside its first. `leave` emits a return. */
void emit_body(struct generator *generator, plan_node_list nodes, uint32_t entry_label,
               void (*leave)(struct generator *));

/* Copies the variables that are in use to `ids`, and returns how many there are. */
unsigned list_variables(const struct generator *generator, uint32_t ids[VARIABLE_COUNT]);
