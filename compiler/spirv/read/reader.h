/* The state of reading one module, and the checked ways to reach an instruction's operands.
 *
 * A module is read in three steps: an index of its ids, its declarations, and, once the declarations of all
 * modules are known, its function bodies. instructions.c names the function that reads each opcode. All of
 * this state lives in the scratch arena.
 */
#pragma once

#include "compiler/builtins/builtins.h"
#include "compiler/spirv/read/binary.h"
#include "compiler/spirv/read/bounds.h"
#include "compiler/spirv/read/types.h"

enum decoration_flag {
   DECORATION_BUILT_IN = 1 << 0,
   DECORATION_SPECIALIZABLE = 1 << 1,
   DECORATION_CONSTANT = 1 << 2,
   DECORATION_VOLATILE = 1 << 3,
   DECORATION_RESTRICT = 1 << 4,
   DECORATION_BY_VALUE = 1 << 5,
   DECORATION_PACKED = 1 << 6,
   DECORATION_SATURATED = 1 << 7,
   DECORATION_NO_SIGNED_WRAP = 1 << 8,
   DECORATION_NO_UNSIGNED_WRAP = 1 << 9,
   DECORATION_NO_CONTRACTION = 1 << 10,
};

/* Zero wherever the module says nothing. */
struct decorations {
   uint32_t flags; /* enum decoration_flag */
   uint32_t alignment;
   uint32_t specialization;
   uint32_t fast_math; /* SpvFPFastMathModeMask */
   enum builtins_rounding rounding;
   SpvBuiltIn built_in;
   SpvLinkageType linkage;
   const char *linkage_name;
};

/* Belongs to no function, and becomes IR values anew at each use. The address of a variable is one too. */
struct constant {
   bool undefined;
   uint64_t bits;
   struct ir_object *object;        /* If set, the scalar is its address plus `bits`. */
   const struct constant **members; /* Null if all of a composite is zero or undefined. */
};

struct parameter {
   struct id *id;
   struct type *copied; /* For a pointer that passes its pointee by value: the pointee. */
};

struct function {
   const struct id *id;
   struct type *type;
   struct parameter *parameters;
   uint32_t body, end;     /* The words that hold its blocks: none for an import. */
   struct ir_function *ir; /* For an import, null until a call needs a declaration. */
   struct symbol *symbol;
   struct compiler_kernel modes; /* What the execution modes say. */
};

struct block {
   struct function *function;
   uint32_t label;
   uint32_t first, terminator; /* Word offsets. */
   struct ir_block *ir;
   struct ir_value *selector; /* Stands for the condition of the branch or switch until that is read. */
   bool reached;

   /* Notes of the switch or the phi that is being read, good while `mark` is its word offset. */
   uint32_t mark;
   struct ir_block *landing;
   uint32_t incoming;
};

enum id_kind {
   ID_UNREAD,
   ID_IGNORED,
   ID_OPENCL_SET,
   ID_IGNORED_SET,
   ID_GROUP,
   ID_TYPE,
   ID_CONSTANT,
   ID_FUNCTION,
   ID_BLOCK,
   ID_VALUE,
   ID_INPUT, /* A pointer into a built-in variable, whose one leaf is the byte offset. */
};

struct id {
   enum id_kind kind;
   uint32_t offset; /* Of the instruction that defines it. */
   const char *name;
   const struct decorations *decorations;
   struct type *type;
   union {
      const struct constant *constant;
      struct function *function;
      struct ir_value **leaves;
   };
   struct block *block;    /* That a label starts, or that defines a value. */
   const struct id *input; /* The built-in variable that it points into, or whose whole value it is. */
   bool unaligned;         /* A pointer into a packed struct. */
};

struct value {
   struct type *type;
   struct ir_value **leaves;
};

/* Where an instruction may stand, and what varies between the opcodes that one function reads. */
enum rule_flag {
   RULE_IN_MODULE = 1 << 0,
   RULE_IN_BLOCK = 1 << 1,
   RULE_IN_CONSTANT = 1 << 2, /* As the operation of OpSpecConstantOp. */
   RULE_IN_GAPS = 1 << 3,     /* Between blocks and among phis. */
   RULE_TERMINATES = 1 << 4,

   RULE_SIGNED = 1 << 5, /* Of the operands. */
   RULE_SIGNED_RESULT = 1 << 6,
   RULE_SWAPPED = 1 << 7,
   RULE_NEGATED = 1 << 8,
   RULE_SATURATED = 1 << 9,
   RULE_ELEMENT = 1 << 10, /* An access chain starts with a step over whole pointees. */
   RULE_IN_BOUNDS = 1 << 11,
   RULE_SUBGROUP = 1 << 12, /* It has no work-group form. */
   RULE_CALLED = 1 << 13,   /* The operands and the result are those of a function of OpenCL C. */
   RULE_RELAXED = 1 << 14,  /* That function is an atomic that orders nothing, as those of OpenCL C 1.2. */
};

struct rule {
   void (*read)(struct reader *reader);
   uint16_t flags;     /* enum rule_flag */
   uint16_t operation; /* An enum ir_opcode, ir_atomic or type_kind, as `read` needs. */
};

struct instruction {
   uint32_t opcode;
   uint32_t offset, next; /* Word offsets. */
   const struct rule *rule;
   struct id *result;
   struct type *type;        /* Of the result. */
   const uint32_t *operands; /* What follows the type and the result. */
   uint32_t operand_count;
};

struct reader {
   struct ir_context *context;
   struct arena *scratch;
   struct ir_module *module;
   struct linker *linker;
   const struct compiler_module *source;
   const char *label; /* "module 2: " where there are several. */

   const uint32_t *words;
   uint32_t word_count;
   struct id **ids;
   uint32_t bound;
   uint64_t budget;
   uint64_t variable_bytes;

   struct instruction instruction; /* The one that a failure names. */

   bool has_memory_model;
   bool contraction_off;
   struct map shapes;
   struct map specializations;
   struct map argument_strings;
   struct map unsigned_hints;                     /* The set of kernels whose vec_type_hint is unsigned. */
   ARRAY(uint32_t) entry_points, execution_modes; /* Word offsets. */
   ARRAY(struct function *) functions;
   struct ir_function *workshop; /* Where OpSpecConstantOp builds what it then evaluates. */

   struct function *function; /* Both null among the declarations. */
   struct block *block;
   struct ir_builder builder;
   struct builtins_site site;
};

/* "OpLoad %12 at word 345", for the current instruction. */
const char *reader_location(struct reader *reader);

/* Both name the current instruction. The first is for malformed input, the second for unsupported input. */
_Noreturn void reader_fail(struct reader *reader, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void reader_refuse(struct reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Counts scalars against the module's budget. */
void reader_spend(struct reader *reader, uint64_t count);

/* Makes the instruction at a word offset the current one. The second looks up its result type too. */
void reader_seek(struct reader *reader, uint32_t offset);
void reader_enter(struct reader *reader, uint32_t offset);

/* The current instruction's operands, by index. reader_string moves the index past the string. */
uint32_t reader_word(struct reader *reader, uint32_t index);
uint64_t reader_literal(struct reader *reader, uint32_t index, uint32_t bits);
const char *reader_string(struct reader *reader, uint32_t *index);
struct id *reader_any_id(struct reader *reader, uint32_t index);
struct id *reader_id(struct reader *reader, uint32_t index, enum id_kind kind);
struct type *reader_type(struct reader *reader, uint32_t index);
uint64_t reader_integer_constant(struct reader *reader, uint32_t index);
void reader_expect_operands(struct reader *reader, uint64_t count);

/* Operands that are values, which must be available at the end of the current block so far. */
void reader_expect_available(struct reader *reader, uint32_t index);
struct value reader_value(struct reader *reader, uint32_t index);
struct ir_value **reader_value_of(struct reader *reader, uint32_t index, const struct type *type);
struct ir_value *reader_scalar(struct reader *reader, uint32_t index, unsigned kinds);

/* Room for the leaves of a value of this type, or of the current instruction's result. */
struct ir_value **reader_leaves(struct reader *reader, const struct type *type);
struct ir_value **reader_results(struct reader *reader);

/* The id's linkage name or else its debug name, copied to last as long as the IR. */
const char *reader_keep_name(struct reader *reader, const struct id *id);

static inline bool
reader_rule_has(const struct reader *reader, unsigned flags)
{
   return reader->instruction.rule->flags & flags;
}

static inline bool
id_has(const struct id *id, unsigned decorations)
{
   return id->decorations->flags & decorations;
}
