/* The IR: SSA values in a plain control-flow graph. Arithmetic is scalar; only loads and stores are wide.
 *
 * There are no use lists. ir_replace leaves a forwarding pointer that ir_operand follows, so a pass is one
 * sweep, and what it leaves unused goes with the next removal of dead code.
 */
#pragma once

#include "compiler/ir/context.h"
#include "compiler/ir/type.h"
#include "util/map.h"

#include <assert.h>

#define IR_MAX_LANES 16
#define IR_VARIADIC (-1)

enum ir_property {
   IR_PURE =
      1 << 0, /* Depends on its operands alone and cannot trap: it may be merged, moved and speculated. */
   IR_COMMUTATIVE = 1 << 1,
   IR_READS = 1 << 2,
   IR_WRITES = 1 << 3,
   IR_ORDERS = 1 << 4,     /* Has an .order, and may make the writes of other work-items visible. */
   IR_CONVERGENT = 1 << 5, /* Work-items meet here: it may not come to depend on a further condition. */
   IR_TERMINATOR = 1 << 6,
};

enum ir_typing {
   IR_TYPING_INTEGER,       /* Operands and result have one integer type. */
   IR_TYPING_BITS,          /* The same, or all are bool. */
   IR_TYPING_FLOAT,         /* Operands and result have one float type. */
   IR_TYPING_COMPARE,       /* Two integers of one type give a bool. Pointers compare as their ptr_to_int. */
   IR_TYPING_FLOAT_COMPARE, /* Two floats of one type give a bool. */
   IR_TYPING_CONVERT,       /* The result has another type than the operand. */
   IR_TYPING_SPECIAL,
};

enum ir_opcode {
#define OPCODE(identifier, name, operands, typing, properties) IR_OP_##identifier,
#include "compiler/ir/opcodes.h"
#undef OPCODE
   IR_OPCODE_COUNT,
};

struct ir_opcode_info {
   const char *name;
   int operand_count;
   enum ir_typing typing;
   unsigned properties; /* enum ir_property */
};

extern const struct ir_opcode_info ir_opcodes[IR_OPCODE_COUNT];

enum ir_flag {
   IR_FLAG_VOLATILE = 1 << 0,
   IR_FLAG_NO_SIGNED_WRAP = 1 << 1, /* Promises, on add, sub, mul and shl. */
   IR_FLAG_NO_UNSIGNED_WRAP = 1 << 2,
   IR_FLAG_CONTRACT = 1 << 3, /* A float multiply and add that both have this may fuse. */
   IR_FLAG_FAST = 1 << 4,     /* Signed zeros, infinities, NaNs and the order of rounding do not matter. */
};

/* As the OpenCL C work-item functions, also for a dimension past 2. */
enum ir_system_value {
   IR_SYSTEM_GLOBAL_ID,
   IR_SYSTEM_LOCAL_ID,
   IR_SYSTEM_GROUP_ID,
   IR_SYSTEM_GLOBAL_SIZE,
   IR_SYSTEM_LOCAL_SIZE,
   IR_SYSTEM_ENQUEUED_LOCAL_SIZE,
   IR_SYSTEM_GROUP_COUNT,
   IR_SYSTEM_GLOBAL_OFFSET,

   /* These ignore their operand. */
   IR_SYSTEM_DIMENSIONS,
   IR_SYSTEM_SUBGROUP_ID,
   IR_SYSTEM_SUBGROUP_LOCAL_ID,
   IR_SYSTEM_SUBGROUP_SIZE,
   IR_SYSTEM_MAX_SUBGROUP_SIZE,
   IR_SYSTEM_SUBGROUP_COUNT,
   IR_SYSTEM_ENQUEUED_SUBGROUP_COUNT,
   IR_SYSTEM_VALUE_COUNT,
};

/* Vulkan's built-in inputs. Dimensions y and z follow each x. */
enum ir_input {
   IR_INPUT_GLOBAL_ID = 0,
   IR_INPUT_LOCAL_ID = 3,
   IR_INPUT_GROUP_ID = 6,
   IR_INPUT_COUNT = 9,
};

enum ir_atomic {
   IR_ATOMIC_LOAD,  /* Has no value operand. */
   IR_ATOMIC_STORE, /* Has type void. */
   IR_ATOMIC_EXCHANGE,
   IR_ATOMIC_COMPARE_EXCHANGE,
   IR_ATOMIC_ADD,
   IR_ATOMIC_AND,
   IR_ATOMIC_OR,
   IR_ATOMIC_XOR,
   IR_ATOMIC_UMIN,
   IR_ATOMIC_UMAX,
   IR_ATOMIC_SMIN,
   IR_ATOMIC_SMAX,
   IR_ATOMIC_FADD, /* These take their integers as the bits of floats. */
   IR_ATOMIC_FMIN,
   IR_ATOMIC_FMAX,
   IR_ATOMIC_COUNT,
};

enum ir_scan {
   IR_SCAN_REDUCE,
   IR_SCAN_INCLUSIVE,
   IR_SCAN_EXCLUSIVE,
};

/* A relaxed atomic has neither ACQUIRE nor RELEASE. Sequential consistency is both. */
enum ir_order {
   IR_ORDER_ACQUIRE = 1 << 0,
   IR_ORDER_RELEASE = 1 << 1,
   IR_ORDER_LOCAL = 1 << 2, /* The kinds of memory that are ordered. */
   IR_ORDER_GLOBAL = 1 << 3,
   IR_ORDER_DEVICE = 1 << 4, /* The scope is the device, not the work-group. */
};

/* The top two bits of an address tell its space, so every pointer is also a generic one. 0 and 3 are global.
 */
#define IR_TAG_SHIFT 62
#define IR_TAG_LOCAL UINT64_C(1)
#define IR_TAG_PRIVATE UINT64_C(2)

/* The pointer at `offset` in an initializer is the address of `target` plus the number stored there. */
struct ir_relocation {
   uint32_t offset;
   struct ir_object *target;
};

/* A piece of memory: the root of every pointer into it. Two objects never overlap, except global or constant
 * arguments without `distinct`. Recursion is refused, so a function's private variables are objects too; they
 * have no initializer and belong to that one function. */
struct ir_object {
   const char *name;
   uint32_t index; /* In the module. */
   enum ir_type space;
   uint32_t size; /* 0 for a pointer argument. */
   uint32_t alignment;

   /* The kernel argument that this stands for, or -1: the memory that a pointer argument points to, or in
    * IR_ARGUMENTS the bytes of a value. Only such an object may be at the null address. */
   int32_t argument;
   bool distinct; /* Overlaps no other argument. */

   /* Of a global or constant variable. */
   const uint8_t *initializer; /* `size` bytes; null for zeros. */
   ARRAY(struct ir_relocation) relocations;
   uint32_t segment_offset; /* In the data segment. */

   /* After lowering. */
   enum ir_type element_type; /* Of a local or private array. */
   int32_t binding;           /* Of a storage buffer, else -1. */
   bool read_only;            /* Nothing writes the memory during the launch. */
};

struct ir_value {
   enum ir_opcode opcode : 8;
   enum ir_type type : 8; /* Of each lane for a load. Void for a call, whose results are extracted. */
   uint8_t lanes;         /* Above 1 for a wide load or a texel, whose lanes are extracted. */
   uint8_t flags;         /* enum ir_flag */
   uint32_t id;           /* Below the function's value_count: an index for a pass's own tables. */

   /* What opcodes.h says that the opcode uses; the other bits of `bits` are zero. */
   union {
      uint64_t bits; /* Zero-extended. */
      uint32_t index;
      uint32_t alignment;
      struct ir_object *object;
      struct ir_function *callee;
      struct {
         uint8_t atomic; /* enum ir_atomic */
         uint8_t order;  /* enum ir_order */
      };
      struct {
         uint8_t combine; /* enum ir_opcode */
         uint8_t scan;    /* enum ir_scan */
         uint8_t cluster;
      };
   };

   uint32_t operand_count, operand_capacity;
   struct ir_value **operands; /* Read them through ir_operand. */
   struct ir_value *replacement;

   struct ir_block *block; /* Null for the four kinds that stand in no block, and after removal. */
   struct ir_value *previous, *next;
};

enum ir_unroll_hint {
   IR_UNROLL_DEFAULT,
   IR_UNROLL_WANTED,
   IR_UNROLL_NEVER,
};

struct ir_block {
   uint32_t index;                /* In the function's blocks. */
   struct ir_value *first, *last; /* Phis, other values, one terminator. */
   ARRAY(struct ir_block *) predecessors;
   struct ir_block *successors[2];
   enum ir_unroll_hint unroll; /* For the loop that this block heads. */

   /* Analyses: see graph.h. */
   struct ir_block *dominator;
   uint32_t dominance_first, dominance_last;
   struct ir_loop *loop;
};

struct ir_function {
   struct ir_module *module;
   const char *name;
   uint32_t index; /* In the module. */
   ARRAY(struct ir_value *) parameters;
   ARRAY(enum ir_type) results;
   ARRAY(struct ir_block *) blocks; /* None in a declaration. The first is the entry, which no edge enters. */
   uint32_t value_count;
   struct map interned; /* Constants, addresses and undefined values: equal ones are the same value. */
};

/* A kernel's entry has no parameters and no results: it reaches the arguments as objects. */
struct ir_kernel {
   struct compiler_kernel description;
   struct ir_function *entry;
};

struct ir_module {
   struct ir_context *context;
   ARRAY(struct ir_function *) functions;
   ARRAY(struct ir_object *) objects;
   ARRAY(struct ir_kernel *) kernels;
};

/* Making things. Names are kept, not copied, and need not be unique. */
struct ir_module *ir_module_create(struct ir_context *context);
struct ir_object *ir_object_create(struct ir_module *module, const char *name, enum ir_type space,
                                   uint32_t size, uint32_t alignment);
struct ir_function *ir_function_create(struct ir_module *module, const char *name);
struct ir_value *ir_add_parameter(struct ir_function *function, enum ir_type type);
struct ir_block *ir_block_create(struct ir_function *function);

/* A value in no block yet, with null operands. builder.h is the usual way to make one. */
struct ir_value *ir_value_create(struct ir_function *function, enum ir_opcode opcode, enum ir_type type,
                                 uint32_t operand_count);

/* `bits` is cut to the width of the type. */
struct ir_value *ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits);
struct ir_value *ir_undefined(struct ir_function *function, enum ir_type type);
struct ir_value *ir_address(struct ir_function *function, struct ir_object *object);

/* Inserts in front of `before`, or at the end if that is null. */
void ir_insert(struct ir_block *block, struct ir_value *before, struct ir_value *value);
void ir_remove(struct ir_value *value);

/* Every use of `value` becomes a use of `replacement`, and `value` leaves its block. */
void ir_replace(struct ir_value *value, struct ir_value *replacement);
void ir_add_operand(struct ir_function *function, struct ir_value *value, struct ir_value *operand);

static inline struct ir_value *
ir_resolve(struct ir_value *value)
{
   while (value->replacement)
      value = value->replacement;
   return value;
}

static inline struct ir_value *
ir_operand(const struct ir_value *value, uint32_t index)
{
   assert(index < value->operand_count);
   struct ir_value *operand = value->operands[index];
   return operand->replacement ? ir_resolve(operand) : operand;
}

static inline bool
ir_has_property(const struct ir_value *value, unsigned properties)
{
   return ir_opcodes[value->opcode].properties & properties;
}

static inline bool
ir_is_constant(const struct ir_value *value)
{
   return value->opcode == IR_OP_CONSTANT;
}

/* Whether it is the constant `bits`, cut to its width. */
static inline bool
ir_equals(const struct ir_value *value, uint64_t bits)
{
   return ir_is_constant(value) && value->bits == (bits & low_bits(ir_type_bits(value->type)));
}

/* The type and the number of the lanes that a load, store or atomic accesses. */
enum ir_type ir_access_type(const struct ir_value *access);
unsigned ir_access_lanes(const struct ir_value *access);

static inline struct ir_context *
ir_context_of(const struct ir_function *function)
{
   return function->module->context;
}

static inline struct arena *
ir_arena(const struct ir_function *function)
{
   return &ir_context_of(function)->arena;
}

static inline struct arena *
ir_scratch(const struct ir_function *function)
{
   return &ir_context_of(function)->scratch;
}

/* A zeroed table that lasts for this stage. */
#define ir_scratch_array(function, type, count) arena_new_array(ir_scratch(function), type, count)

/* Blocks added meanwhile are visited too. */
#define ir_for_each_block(block, function) array_for_each (block, &(function)->blocks)

/* The current value may be removed or replaced. Values inserted next to it are not visited. */
#define ir_for_each_value(value, block)                                                                      \
   for (struct ir_value *value = (block)->first, *value##_next;                                              \
        (value) && (value##_next = (value)->next, 1); (value) = value##_next)

#define ir_for_each_value_reverse(value, block)                                                              \
   for (struct ir_value *value = (block)->last, *value##_next;                                               \
        (value) && (value##_next = (value)->previous, 1); (value) = value##_next)

#define ir_for_each_phi(phi, block)                                                                          \
   for (struct ir_value *phi = (block)->first, *phi##_next;                                                  \
        (phi) && (phi)->opcode == IR_OP_PHI && (phi##_next = (phi)->next, 1); (phi) = phi##_next)

#define ir_for_each_operand(operand, value)                                                                  \
   for (struct ir_value * operand, **operand##_slot = (value)->operands;                                     \
        operand##_slot < (value)->operands + (value)->operand_count &&                                       \
        ((operand) = ir_resolve(*operand##_slot), 1);                                                        \
        operand##_slot++)

#define ir_for_each_successor(successor, block)                                                              \
   for (struct ir_block * successor, *const *successor##_slot = (block)->successors;                         \
        successor##_slot < (block)->successors + 2 && ((successor) = *successor##_slot); successor##_slot++)
