/* Functions of OpenCL C that stand for an instruction or a built-in variable. Told that the source is C++,
 * some translators leave them as calls. The instruction's reader takes the arguments in OpenCL C's order.
 */
#include "compiler/spirv/read/instructions.h"

#include <string.h>

struct named {
   const char *name;
   SpvOp opcode;
   unsigned flags;        /* enum rule_flag */
   SpvOp unsigned_opcode; /* Zero if it is the same. */
};

static const struct named functions[] = {
   {"barrier", SpvOpControlBarrier},
   {"work_group_barrier", SpvOpControlBarrier},
   {"sub_group_barrier", SpvOpControlBarrier, RULE_SUBGROUP},
   {"mem_fence", SpvOpMemoryBarrier},
   {"read_mem_fence", SpvOpMemoryBarrier},
   {"write_mem_fence", SpvOpMemoryBarrier},
   {"atomic_work_item_fence", SpvOpMemoryBarrier},

   {"dot", SpvOpDot},
   {"any", SpvOpAny},
   {"all", SpvOpAll},
   {"isequal", SpvOpFOrdEqual},
   {"isnotequal", SpvOpFUnordNotEqual},
   {"isless", SpvOpFOrdLessThan},
   {"islessequal", SpvOpFOrdLessThanEqual},
   {"isgreater", SpvOpFOrdGreaterThan},
   {"isgreaterequal", SpvOpFOrdGreaterThanEqual},
   {"islessgreater", SpvOpFOrdNotEqual},
   {"isordered", SpvOpOrdered},
   {"isunordered", SpvOpUnordered},
   {"isnan", SpvOpIsNan},
   {"isinf", SpvOpIsInf},
   {"isfinite", SpvOpIsFinite},
   {"isnormal", SpvOpIsNormal},
   {"signbit", SpvOpSignBitSet},
   {0},
};

/* After "atomic_" or "atom_", and before any "_explicit". */
static const struct named atomics[] = {
   {"add", SpvOpAtomicIAdd, RULE_RELAXED},
   {"sub", SpvOpAtomicISub, RULE_RELAXED},
   {"inc", SpvOpAtomicIIncrement, RULE_RELAXED},
   {"dec", SpvOpAtomicIDecrement, RULE_RELAXED},
   {"min", SpvOpAtomicSMin, RULE_RELAXED, SpvOpAtomicUMin},
   {"max", SpvOpAtomicSMax, RULE_RELAXED, SpvOpAtomicUMax},
   {"and", SpvOpAtomicAnd, RULE_RELAXED},
   {"or", SpvOpAtomicOr, RULE_RELAXED},
   {"xor", SpvOpAtomicXor, RULE_RELAXED},
   {"xchg", SpvOpAtomicExchange, RULE_RELAXED},
   {"cmpxchg", SpvOpAtomicCompareExchange, RULE_RELAXED},

   {"init", SpvOpAtomicStore, RULE_RELAXED},
   {"load", SpvOpAtomicLoad},
   {"store", SpvOpAtomicStore},
   {"exchange", SpvOpAtomicExchange},
   {"compare_exchange_strong", SpvOpAtomicCompareExchange},
   {"compare_exchange_weak", SpvOpAtomicCompareExchange},
   {"fetch_add", SpvOpAtomicIAdd},
   {"fetch_sub", SpvOpAtomicISub},
   {"fetch_min", SpvOpAtomicSMin, .unsigned_opcode = SpvOpAtomicUMin},
   {"fetch_max", SpvOpAtomicSMax, .unsigned_opcode = SpvOpAtomicUMax},
   {"fetch_and", SpvOpAtomicAnd},
   {"fetch_or", SpvOpAtomicOr},
   {"fetch_xor", SpvOpAtomicXor},
   {"flag_test_and_set", SpvOpAtomicFlagTestAndSet},
   {"flag_clear", SpvOpAtomicFlagClear},
   {0},
};

static const struct named *
find(const struct named *table, const char *name, const char *optional_suffix)
{
   for (; table->name; table++) {
      size_t length = strlen(table->name);
      if (!strncmp(name, table->name, length) && (!name[length] || !strcmp(name + length, optional_suffix)))
         return table;
   }
   return NULL;
}

static bool
read_function_named(struct reader *reader, const struct builtins_name *name)
{
   const struct named *named = find(functions, name->text, "");
   if (!named && (!strncmp(name->text, "atomic_", 7) || !strncmp(name->text, "atom_", 5)))
      named = find(atomics, strchr(name->text, '_') + 1, "_explicit");
   if (!named)
      return input_read_call(reader, name->text);

   struct instruction *instruction = &reader->instruction;
   instruction->opcode = name->kind == 'u' && named->unsigned_opcode ? named->unsigned_opcode : named->opcode;
   struct rule *rule = arena_copy(reader->scratch, instruction_rule(instruction->opcode), sizeof(*rule));
   rule->flags |= named->flags | RULE_CALLED;
   instruction->rule = rule;
   rule->read(reader);
   return true;
}

bool
named_read_import(struct reader *reader, const char *mangled)
{
   struct builtins_name name;
   if (!builtins_demangle(mangled, &name))
      return false;
   if (dot_product_read_import(reader, name.text))
      return true;

   struct instruction call = reader->instruction;
   reader->instruction.operands++;
   reader->instruction.operand_count--;
   bool is_known = read_function_named(reader, &name);
   reader->instruction = call;
   return is_known;
}
