/* Expansions run in the interpreter, for a device with every feature and for ones that no test machine has.
 */

#include "compiler/builtins/builtins.h"
#include "compiler/ir/interpret.h"
#include "compiler/ir/parse.h"
#include "compiler/ir/validate.h"
#include "tests/builtins/samples.h"

#include <math.h>
#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

#define SAMPLE_COUNT (SAMPLES_OF_EDGES + 2000)
#define STEP_LIMIT 100000

static const struct compiler_target bare = {COMPILER_FEATURE_FP32_DENORMALS};
static const struct compiler_target with_doubles = {COMPILER_FEATURE_FP32_DENORMALS | COMPILER_FEATURE_FP64};
static const struct compiler_target unfused = {COMPILER_FEATURE_FP32_DENORMALS | COMPILER_FEATURE_FP64 |
                                               COMPILER_FEATURE_FP64_DENORMALS};
static const struct compiler_target complete = {UINT32_MAX};

/* A function of three parameters, into which one built-in is expanded. */
struct subject {
   struct ir_builder builder;
   struct map declared;
   struct builtins_site site;
   struct builtins_vector operands[3];
};

static struct subject *
begin(struct ir_context *context, enum ir_type type, uint32_t flags)
{
   struct subject *subject = arena_new(&context->arena, struct subject);
   struct ir_function *function = ir_function_create(ir_module_create(context), "subject");
   subject->builder = ir_builder_at_end(function, ir_block_create(function));
   subject->site = (struct builtins_site){&subject->builder, flags, &subject->declared};
   for (size_t i = 0; i < ARRAY_LENGTH(subject->operands); i++)
      subject->operands[i] = (struct builtins_vector){type, 1, {ir_add_parameter(function, type)}};
   return subject;
}

static struct ir_function *
end(struct subject *subject, struct ir_value *result)
{
   struct ir_function *function = subject->builder.function;
   array_push(ir_arena(function), &function->results, result->type);
   ir_emit(&subject->builder, IR_OP_RETURN, IR_VOID, 1, &result);
   builtins_link(function->module);
   array_for_each (linked, &function->module->functions)
      ir_validate(linked);
   return function;
}

static struct ir_function *
import(struct ir_context *context, const char *name, unsigned operand_count, enum ir_type from,
       enum ir_type to, uint32_t flags)
{
   struct subject *subject = begin(context, from, flags);
   struct builtins_vector result = {to, 1};
   assert_true(builtins_import(&subject->site, name, subject->operands, operand_count, &result));
   return end(subject, result.lanes[0]);
}

static void
expect(const struct ir_function *function, enum ir_type type, const char *name, const uint64_t *arguments,
       uint64_t wanted)
{
   uint64_t result;
   ir_interpret_function(function, arguments, &result, STEP_LIMIT);
   arena_reset(ir_scratch(function));

   wanted &= low_bits(ir_type_bits(type));
   bool both_nan = ir_type_is_float(type) && isnan(ir_float_from_bits(type, result)) &&
                   isnan(ir_float_from_bits(type, wanted));
   if (result != wanted && !both_nan)
      fail_msg("%s of %#jx, %#jx, %#jx gives %#jx, not %#jx", name, (uintmax_t)arguments[0],
               (uintmax_t)arguments[1], (uintmax_t)arguments[2], (uintmax_t)result, (uintmax_t)wanted);
}

static void
fill(uint64_t *arguments, enum ir_type type, unsigned index, struct random *random)
{
   for (unsigned operand = 0; operand < 3; operand++)
      arguments[operand] = sample(type, index, operand, random);
}

static const struct number_type {
   const char *name, *code;
   enum ir_type type;
   bool is_signed;
} number_types[] = {
   {"char", "c", IR_I8, true}, {"uchar", "h", IR_I8},  {"short", "s", IR_I16, true}, {"ushort", "t", IR_I16},
   {"int", "i", IR_I32, true}, {"uint", "j", IR_I32},  {"long", "l", IR_I64, true},  {"ulong", "m", IR_I64},
   {"half", "Dh", IR_F16},     {"float", "f", IR_F32}, {"double", "d", IR_F64},
};

#define for_each_number_type(each)                                                                           \
   for (const struct number_type *each = number_types; (each) < number_types + ARRAY_LENGTH(number_types);   \
        (each)++)

static __int128
integer_of(const struct number_type *type, uint64_t bits)
{
   return type->is_signed ? (__int128)sign_extend(bits, ir_type_bits(type->type)) : (__int128)bits;
}

static __int128
saturate(const struct number_type *type, __int128 value)
{
   __int128 largest = low_bits(ir_type_bits(type->type) - type->is_signed);
   return MIN(MAX(value, type->is_signed ? -largest - 1 : 0), largest);
}

static const char *
mangle(struct ir_context *context, const char *name, const struct number_type *first)
{
   return arena_format(&context->arena, "_Z%zu%s%s", strlen(name), name, first->code);
}

static const struct rounding {
   const char *suffix;
   long double (*apply)(long double);
} roundings[] = {{"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};

/* A long double holds every source exactly. */
static uint64_t
converted(long double x, const struct number_type *to, const struct rounding *rounding)
{
   if (ir_type_is_integer(to->type))
      return isnan(x) ? 0 : saturate(to, rounding->apply(fminl(fmaxl(x, -0x1p65), 0x1p65)));
   if (!isfinite(x))
      return ir_float_to_bits(to->type, x);

   long double unit = unit_in_last_place(to->type, x);
   uint64_t bits = ir_float_to_bits(to->type, rounding->apply(x / unit) * unit);
   bool rounds_inwards = rounding->apply(copysignl(0.75, x)) == 0;
   return bits - (isinf(ir_float_from_bits(to->type, bits)) && rounds_inwards);
}

static void
check_conversion(struct ir_context *context, const struct number_type *from, const struct number_type *to,
                 const struct rounding *rounding)
{
   const char *name = arena_format(&context->arena, "convert_%s%s%s", to->name,
                                   ir_type_is_integer(to->type) ? "_sat" : "", rounding->suffix);
   name = mangle(context, name, from);
   struct ir_function *function = import(context, name, 1, from->type, to->type, 0);

   struct random random = {1};
   for (unsigned i = 0; i < 400; i++) {
      uint64_t arguments[3];
      fill(arguments, from->type, SAMPLES_OF_EDGES - 100 + i, &random);
      long double x = ir_type_is_float(from->type) ? ir_float_from_bits(from->type, arguments[0])
                                                   : (long double)integer_of(from, arguments[0]);
      expect(function, to->type, name, arguments, converted(x, to, rounding));
   }
}

static void
conversions(struct ir_context *context, void *data)
{
   for_each_number_type(from) for_each_number_type(to) for (size_t i = 0; i < ARRAY_LENGTH(roundings); i++)
      check_conversion(context, from, to, &roundings[i]);
}

/* An unsigned product of 128 bits can look negative. */
static __int128
saturated_mad(const struct number_type *type, __int128 x, __int128 y, __int128 z)
{
   __int128 sum = (unsigned __int128)x * y + z;
   return saturate(type, sum < 0 && !type->is_signed ? UINT64_MAX : sum);
}

#define INTEGER_FUNCTIONS(F)                                                                                 \
   F(abs, 1, MAX(x, -x))                                                                                     \
   F(abs_diff, 2, MAX(x - y, y - x))                                                                         \
   F(add_sat, 2, saturate(type, x + y))                                                                      \
   F(sub_sat, 2, saturate(type, x - y))                                                                      \
   F(hadd, 2, (x + y) >> 1)                                                                                  \
   F(rhadd, 2, (x + y + 1) >> 1)                                                                             \
   F(clamp, 3, MIN(MAX(x, y), z))                                                                            \
   F(mad_hi, 3, ((unsigned __int128)x * y >> ir_type_bits(type->type)) + z)                                  \
   F(mad_sat, 3, saturated_mad(type, x, y, z))                                                               \
   F(bitselect, 3, (x & ~z) | (y & z))

#define REFERENCE(name, operand_count, expression)                                                           \
   static uint64_t reference_##name(const struct number_type *type, __int128 x, __int128 y, __int128 z)      \
   {                                                                                                         \
      return expression;                                                                                     \
   }
INTEGER_FUNCTIONS(REFERENCE)

static const struct integer_function {
   const char *name;
   unsigned operand_count;
   uint64_t (*reference)(const struct number_type *type, __int128 x, __int128 y, __int128 z);
} integer_functions[] = {
#define ROW(name, operand_count, expression) {#name, operand_count, reference_##name},
   INTEGER_FUNCTIONS(ROW)};

static void
check_integer(struct ir_context *context, const struct integer_function *row, const struct number_type *type)
{
   const char *name = mangle(context, row->name, type);
   struct ir_function *function = import(context, name, row->operand_count, type->type, type->type, 0);
   struct random random = {1};
   for (unsigned i = 0; i < SAMPLE_COUNT; i++) {
      uint64_t bits[3];
      fill(bits, type->type, i, &random);
      expect(function, type->type, name, bits,
             row->reference(type, integer_of(type, bits[0]), integer_of(type, bits[1]),
                            integer_of(type, bits[2])));
   }
}

static void
integers(struct ir_context *context, void *data)
{
   for_each_number_type(type) for (size_t i = 0;
                                   i < ARRAY_LENGTH(integer_functions) && ir_type_is_integer(type->type); i++)
      check_integer(context, &integer_functions[i], type);
}

/* Every other random addend nearly cancels the product, which is where a second rounding shows. */
static void
exact_arithmetic(struct ir_context *context, void *data)
{
   uint32_t flags = COMPILER_FLAG_EXACT_DIVISION;
   struct ir_function *divide = import(context, "_Z11half_divideff", 2, IR_F32, IR_F32, flags);
   struct ir_function *root = import(context, "llvm.sqrt.f32", 1, IR_F32, IR_F32, flags);
   struct ir_function *fused = import(context, "spirv.llvm_fma_f32", 3, IR_F32, IR_F32, flags);
   struct ir_function *next = import(context, "_Z9nextafterff", 2, IR_F32, IR_F32, flags);

   struct random random = {1};
   for (unsigned i = 0; i < 4 * SAMPLE_COUNT; i++) {
      uint64_t bits[3];
      fill(bits, IR_F32, i, &random);
      float x = ir_float_from_bits(IR_F32, bits[0]), y = ir_float_from_bits(IR_F32, bits[1]);
      if (i >= SAMPLES_OF_EDGES && random_below(&random, 2))
         bits[2] = ir_float_to_bits(IR_F32, -x * y) ^ random_below(&random, 4);

      expect(divide, IR_F32, "division", bits, ir_float_to_bits(IR_F32, x / y));
      expect(root, IR_F32, "sqrt", bits, ir_float_to_bits(IR_F32, sqrtf(x)));
      expect(fused, IR_F32, "fma", bits,
             ir_float_to_bits(IR_F32, fmaf(x, y, ir_float_from_bits(IR_F32, bits[2]))));
      expect(next, IR_F32, "nextafter", bits, ir_float_to_bits(IR_F32, nextafterf(x, y)));
   }

   /* 1 + 2^-11 + 2^-24 is a tie, and the addend that breaks it is lost even in a double. */
   expect(fused, IR_F32, "fma", (uint64_t[]){0x3f800800, 0x3f800800, 0x0d800000}, 0x3f801001);
}

static void
expect_close(const struct ir_function *function, const uint64_t *bits, float wanted)
{
   uint64_t result;
   ir_interpret_function(function, bits, &result, STEP_LIMIT);
   float got = ir_float_from_bits(IR_F32, result);
   if (!(got == wanted || (isnan(got) && isnan(wanted)) ||
         fabsf(got - wanted) <= unit_in_last_place(IR_F32, wanted)))
      fail_msg("%#jx and %#jx give %a, not %a", (uintmax_t)bits[0], (uintmax_t)bits[1], got, wanted);
}

/* What widens the range of division and refines the square root must not spoil an exact instruction. */
static void
default_arithmetic(struct ir_context *context, void *data)
{
   struct ir_function *divide = import(context, "_Z11half_divideff", 2, IR_F32, IR_F32, 0);
   struct ir_function *root = import(context, "_Z4sqrtf", 1, IR_F32, IR_F32, 0);
   struct random random = {1};
   for (unsigned i = 0; i < SAMPLE_COUNT; i++) {
      uint64_t bits[3];
      fill(bits, IR_F32, i, &random);
      float x = ir_float_from_bits(IR_F32, bits[0]), y = ir_float_from_bits(IR_F32, bits[1]);
      expect_close(divide, bits, x / y);
      expect_close(root, bits, sqrtf(x));
   }
}

/* Half of the random samples are built to cancel: in the sum, or in the fma. */
static void
fill_doubles(uint64_t *bits, unsigned index, struct random *random)
{
   fill(bits, IR_F64, index, random);
   if (index < SAMPLES_OF_EDGES || random_below(random, 2))
      return;
   uint64_t noise = random_bits(random) >> (12 + random_below(random, 52));
   if (random_below(random, 4))
      bits[2] = ir_evaluate(IR_OP_FMUL, IR_F64, IR_F64, bits) ^ UINT64_C(1) << 63 ^ noise / 2;
   else
      bits[1] = bits[0] ^ UINT64_C(1) << 63 ^ noise;
}

static void
check_double_opcode(struct ir_context *context, enum ir_opcode opcode)
{
   const struct ir_opcode_info *info = &ir_opcodes[opcode];
   enum ir_type type = info->typing == IR_TYPING_FLOAT ? IR_F64 : IR_BOOL;
   struct subject *subject = begin(context, IR_F64, 0);
   struct ir_value **parameters = subject->builder.function->parameters.items;
   struct ir_function *function =
      end(subject, ir_emit(&subject->builder, opcode, type, info->operand_count, parameters));

   struct random random = {1};
   for (unsigned i = 0; i < 4 * SAMPLE_COUNT; i++) {
      uint64_t bits[3];
      fill_doubles(bits, i, &random);
      bool either_zero_will_do =
         (opcode == IR_OP_FMIN || opcode == IR_OP_FMAX) && (bits[0] | bits[1]) << 1 == 0;
      if (!either_zero_will_do)
         expect(function, type, info->name, bits, ir_evaluate(opcode, type, IR_F64, bits));
   }
}

/* The host's doubles are the reference for those in software. */
static void
doubles(struct ir_context *context, void *data)
{
   for (enum ir_opcode opcode = IR_OP_FADD; opcode <= IR_OP_FLE; opcode++)
      if (opcode != IR_OP_MAD && (opcode < IR_OP_NATIVE_SIN || opcode > IR_OP_NATIVE_LOG2))
         check_double_opcode(context, opcode);
}

/* The interpreter refuses a read outside a table, which a device may survive. */
static void
tables(struct ir_context *context, void *data)
{
   static const char *const names[] = {"_Z4sinhd", "_Z4coshd", "_Z4cbrtd", "_Z3expd", "_Z3logd", "_Z3sind"};
   for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
      struct ir_function *function = import(context, names[i], 1, IR_F64, IR_F64, 0);
      expect(function, IR_F64, names[i], (uint64_t[3]){UINT64_MAX}, UINT64_MAX);
   }
   uint64_t huge[3] = {ir_float_to_bits(IR_F64, 0x1.8p31)}, infinity = ir_float_to_bits(IR_F64, INFINITY);
   expect(import(context, names[0], 1, IR_F64, IR_F64, 0), IR_F64, names[0], huge, infinity);
}

static const char scan_kernel[] = "object @data global align 8 argument 0\n"
                                  "function @entry() {\n"
                                  "start:\n"
                                  "   %id = system.local_id i64 0\n"
                                  "   %offset = shl i64 %id, 3\n"
                                  "   %place = ptr_add global @data, %offset\n"
                                  "   %x = load f64 %place align 8\n"
                                  "   %before = group_scan.fadd.exclusive f64 %x\n"
                                  "   %upto = group_scan.fadd.inclusive f64 %x\n"
                                  "   %result = fadd f64 %before, %upto\n"
                                  "   store f64 %place, %result align 8\n"
                                  "   return\n"
                                  "}\n"
                                  "kernel @scan(global) = @entry\n";

static void
double_scans(struct ir_context *context, void *data)
{
   struct ir_module *module = ir_parse(context, scan_kernel, strlen(scan_kernel));
   builtins_link(module);
   array_for_each (function, &module->functions)
      ir_validate(function);

   double values[] = {0x3p-1074, 0x1p-1074, 0.5, 2}, wanted[] = {0x3p-1074, 0x7p-1074, 0.5, 3};
   struct ir_interpreter_range range = {1, .size = {ARRAY_LENGTH(values)},
                                        .local_size = {ARRAY_LENGTH(values)}};
   ir_interpret_kernel(module->kernels.items[0], &range,
                       &(struct ir_interpreter_argument){values, sizeof(values)}, STEP_LIMIT);
   assert_memory_equal(values, wanted, sizeof(wanted));
}

/* Each instruction gets operands of every type and count. It must refuse them or give valid IR. */
struct attempt {
   uint32_t instruction;
   unsigned operand_count;
   struct random *random;
};

static void
attempt_instruction(struct ir_context *context, void *data)
{
   const struct attempt *attempt = data;
   struct subject *subject = begin(context, IR_I32, 0);
   struct builtins_vector vectors[5];
   for (size_t i = 0; i < ARRAY_LENGTH(vectors); i++) {
      vectors[i] = (struct builtins_vector){IR_BOOL + random_below(attempt->random, IR_GENERIC),
                                            1 + random_below(attempt->random, 4)};
      for (unsigned lane = 0; lane < vectors[i].count; lane++)
         vectors[i].lanes[lane] = ir_add_parameter(subject->builder.function, vectors[i].type);
      if (i && random_below(attempt->random, 2))
         vectors[i] = vectors[i - 1];
   }

   builtins_extended(&subject->site, attempt->instruction, vectors + 1, attempt->operand_count, vectors);
   for (unsigned lane = 0; lane < vectors[0].count; lane++)
      assert_int_equal(vectors[0].lanes[lane]->type, vectors[0].type);
   end(subject, vectors[0].lanes[0]);
}

static enum compiler_status
run(const struct compiler_target *target, void (*job)(struct ir_context *, void *), void *data,
    struct text *log)
{
   struct ir_context context;
   ir_context_init(&context, target, NULL, log);
   enum compiler_status status = ir_context_run(&context, job, data);
   ir_context_finish(&context);
   return status;
}

static void
test_wrong_operands_are_refused(void **state)
{
   struct random random = {1};
   for (uint32_t i = 0; i < 200 * (OpenCLstd_UMad_hi + 2); i++) {
      struct text log = {0};
      struct attempt attempt = {i % (OpenCLstd_UMad_hi + 2), random_below(&random, 5), &random};
      if (run(&complete, attempt_instruction, &attempt, &log) != COMPILER_SUCCESS &&
          !strstr(log.data, "does not take these operands") && !strstr(log.data, "has no instruction"))
         fail_msg("instruction %u: %s", attempt.instruction, log.data);
      text_finish(&log);
   }
}

static void
test_on_each_target(void **state)
{
   const struct compiler_target *targets[] = {&bare, &with_doubles, &unfused, &complete};
   struct text log = {0};
   for (size_t i = 0; i < ARRAY_LENGTH(targets); i++)
      if (run(targets[i], *state, NULL, &log) != COMPILER_SUCCESS)
         fail_msg("%s", log.data);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      {"conversions", test_on_each_target, .initial_state = conversions},
      {"integers", test_on_each_target, .initial_state = integers},
      {"exact_arithmetic", test_on_each_target, .initial_state = exact_arithmetic},
      {"default_arithmetic", test_on_each_target, .initial_state = default_arithmetic},
      {"doubles", test_on_each_target, .initial_state = doubles},
      {"tables", test_on_each_target, .initial_state = tables},
      {"double_scans", test_on_each_target, .initial_state = double_scans},
      cmocka_unit_test(test_wrong_operands_are_refused),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
