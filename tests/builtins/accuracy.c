/* The maths built-ins on the device, for every float type, against the host's libm in long double. */

#include "tests/builtins/samples.h"
#include "tests/support/host.h"

#include <CL/cl_ext.h>
#include <tgmath.h>

#define SAMPLE_COUNT 16384

static long double
sin_of_half_turns(long double x)
{
   int whole;
   long double rest = remquo(x, 1, &whole);
   return rest == 0 ? copysign(0, x) : sin(M_PIl * (whole % 2 ? -rest : rest));
}

static long double
cos_of_half_turns(long double x)
{
   return sin_of_half_turns(0.5 - fabs(remainder(x, 2)));
}

/* The x87's powl is wrong for an infinity to the power of -2^63. */
static long double
power(long double x, long double y)
{
   return isinf(x) ? pow((double)x, (double)y) : pow(x, y);
}

static long double
root(long double x, int n)
{
   if (!n || (x < 0 && n % 2 == 0))
      return NAN;
   return copysign(pow(fabs(x), 1.0L / n), n % 2 ? x : 1);
}

static long double
length_of(long double x, long double y)
{
   return sqrt(x * x + y * y);
}

static long double
cosine_of(long double x, long double y)
{
   if (isinf(length_of(x, y)))
      return copysign(isinf(x) ? isinf(y) ? M_SQRT1_2l : 1 : 0, x);
   return x == 0 && y == 0 ? x : x / length_of(x, y);
}

/* An OpenCL C expression of x, y, z and n; for G, the same in C; and the bounds in ulps for floats and
 * doubles, and for halves. A bound of 0.5 asks for correct rounding. */
#define FUNCTIONS                                                                                            \
   F(divide, x / y, 2.5, 1)                                                                                  \
   F(plus_zero, x + 0, 0, 0)                                                                                 \
   F(zero_minus, 0 - x, 0, 0)                                                                                \
   F(zero_over, 0 / x, 0, 0)                                                                                 \
   F(sqrt, sqrt(x), 3, 1.5)                                                                                  \
   G(rsqrt, rsqrt(x), 1 / sqrt(x), 2, 1)                                                                     \
   F(cbrt, cbrt(x), 2, 2)                                                                                    \
   F(hypot, hypot(x, y), 4, 2)                                                                               \
   G(length, length((T2)(x, y)), length_of(x, y), 4, 2)                                                      \
   G(normalize, normalize((T2)(x, y)).s0, cosine_of(x, y), 4, 3)                                             \
   F(fma, fma(x, y, z), 0.5, 0.5)                                                                            \
   F(sin, sin(x), 4, 2)                                                                                      \
   F(cos, cos(x), 4, 2)                                                                                      \
   F(tan, tan(x), 5, 2)                                                                                      \
   G(sinpi, sinpi(x), sin_of_half_turns(x), 4, 2)                                                            \
   G(cospi, cospi(x), cos_of_half_turns(x), 4, 2)                                                            \
   G(tanpi, tanpi(x), sin_of_half_turns(x) / cos_of_half_turns(x), 6, 2)                                     \
   F(asin, asin(x), 4, 2)                                                                                    \
   F(acos, acos(x), 4, 2)                                                                                    \
   F(atan, atan(x), 5, 2)                                                                                    \
   F(atan2, atan2(x, y), 6, 2)                                                                               \
   G(asinpi, asinpi(x), asin(x) / M_PIl, 5, 2)                                                               \
   G(acospi, acospi(x), acos(x) / M_PIl, 5, 2)                                                               \
   G(atanpi, atanpi(x), atan(x) / M_PIl, 5, 2)                                                               \
   G(atan2pi, atan2pi(x, y), atan2(x, y) / M_PIl, 6, 2)                                                      \
   F(sinh, sinh(x), 4, 2)                                                                                    \
   F(cosh, cosh(x), 4, 2)                                                                                    \
   F(tanh, tanh(x), 5, 2)                                                                                    \
   F(asinh, asinh(x), 4, 2)                                                                                  \
   F(acosh, acosh(x), 4, 2)                                                                                  \
   F(atanh, atanh(x), 5, 2)                                                                                  \
   F(exp, exp(x), 3, 2)                                                                                      \
   F(exp2, exp2(x), 3, 2)                                                                                    \
   F(exp10, exp10(x), 3, 2)                                                                                  \
   F(expm1, expm1(x), 3, 2)                                                                                  \
   F(log, log(x), 3, 2)                                                                                      \
   F(log2, log2(x), 3, 2)                                                                                    \
   F(log10, log10(x), 3, 2)                                                                                  \
   F(log1p, log1p(x), 2, 2)                                                                                  \
   G(pow, pow(x, y), power(x, y), 16, 4)                                                                     \
   G(powr, powr(x, y), isnan(log2(x) * y) ? NAN : power(fabs(x), y), 16, 4)                                  \
   G(pown, pown(x, n), power(x, n), 16, 4)                                                                   \
   G(rootn, rootn(x, n), root(x, n), 16, 4)                                                                  \
   F(erf, erf(x), 16, 4)                                                                                     \
   F(erfc, erfc(x), 16, 4)                                                                                   \
   F(tgamma, tgamma(x), 16, 4)                                                                               \
   F(fmod, fmod(x, y), 0, 0)                                                                                 \
   F(remainder, remainder(x, y), 0, 0)                                                                       \
   F(remquo, isnan(remquo(x, y, &n)) ? 0 : n % 8, 0, 0)                                                      \
   F(ldexp, ldexp(x, n), 0.5, 0.5)                                                                           \
   F(frexp, frexp(x, &n), 0, 0)                                                                              \
   F(frexp_exponent, (frexp(x, &n), n), 0, 0)                                                                \
   F(logb, logb(x), 0, 0)                                                                                    \
   G(modf, modf(x, &y), modfl(x, &y), 0, 0)                                                                  \
   F(round, round(x), 0, 0)                                                                                  \
   F(rint, rint(x), 0, 0)                                                                                    \
   F(floor, floor(x), 0, 0)                                                                                  \
   F(fmax, fabs(fmax(x, y)), 0, 0)                                                                           \
   F(fdim, fdim(x, y), 0.5, 0.5)                                                                             \
   G(maxmag, fabs(maxmag(x, y)), fabs(fmaxmag(x, y)), 0, 0)                                                  \
   G(minmag, fabs(minmag(x, y)), fabs(fminmag(x, y)), 0, 0)

struct function {
   const char *name, *expression;
   long double (*reference)(long double x, long double y, long double z, int n);
   double float_bound, half_bound;
};

static long double
rounded(enum ir_type type, long double x)
{
   return type == IR_F16 ? (_Float16)x : type == IR_F32 ? (float)x : (double)x;
}

#define REFERENCE(function, expression)                                                                      \
   static long double function(long double x, long double y, long double z, int n)                           \
   {                                                                                                         \
      return expression;                                                                                     \
   }
#define F(name, expression, ...) REFERENCE(reference_##name, expression)
#define G(name, source, expression, ...) REFERENCE(reference_##name, expression)
FUNCTIONS
#undef F
#undef G

#define F(name, expression, ...) {#name, #expression, reference_##name, __VA_ARGS__},
#define G(name, source, expression, ...) {#name, #source, reference_##name, __VA_ARGS__},
static const struct function functions[] = {FUNCTIONS};

/* Every operand and result has a 64-bit slot. */
static const char source_format[] =
   "#ifdef cl_khr_fp16\n"
   "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
   "#endif\n"
   "typedef %s T;\n"
   "typedef T T2 __attribute__((ext_vector_type(2)));\n"
   "kernel void test(global ulong *slots)\n"
   "{\n"
   "   global ulong *slot = slots + 5 * get_global_id(0);\n"
   "   T x = *(global T *)slot, y = *(global T *)(slot + 1), z = *(global T *)(slot + 2);\n"
   "   int n = slot[3];\n"
   "   *(global T *)(slot + 4) = %s;\n"
   "}\n";

struct slots {
   uint64_t x, y, z, n, result;
};

static struct host host;

static void
run(const char *expression, enum ir_type type, struct slots *slots)
{
   struct text source = {0};
   text_printf(&source, source_format,
               type == IR_F16   ? "half"
               : type == IR_F32 ? "float"
                                : "double",
               expression);
   cl_program program = host_build_source(&host, source.data, NULL);
   cl_kernel kernel = CL_CREATE(clCreateKernel, program, "test");
   cl_mem buffer = host_buffer(&host, SAMPLE_COUNT * sizeof(*slots), slots);

   CL_CHECK(clSetKernelArg(kernel, 0, sizeof(buffer), &buffer));
   CL_CHECK(
      clEnqueueNDRangeKernel(host.queue, kernel, 1, NULL, &(size_t){SAMPLE_COUNT}, NULL, 0, NULL, NULL));
   host_read(&host, buffer, SAMPLE_COUNT * sizeof(*slots), slots);

   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clReleaseKernel(kernel));
   CL_CHECK(clReleaseProgram(program));
   text_finish(&source);
}

static bool
is_within(enum ir_type type, long double result, long double wanted, long double bound)
{
   if (isnan(wanted) || isnan(result))
      return isnan(wanted) && isnan(result);
   if (result == rounded(type, wanted))
      return !signbit(result) == !signbit(wanted);

   /* An infinity stands for the power of two after the largest float. */
   if (isinf(result))
      result = copysign(4.0L / smallest_normal(type), result);
   return bound > 0.5 && isfinite(wanted) &&
          fabs(result - wanted) <= bound * unit_in_last_place(type, wanted);
}

static bool
is_denormal(enum ir_type type, long double x)
{
   return x != 0 && fabs(x) < smallest_normal(type);
}

/* z nearly cancels the product, which leaves an fma with what a second rounding would lose. */
static struct slots
sample_slots(enum ir_type type, unsigned index, struct random *random)
{
   struct slots slots = {.x = sample(type, index, 0, random)};
   slots.y = sample(type, index, 1, random);
   slots.n = sample(IR_I32, index, 1, random);
   double product = ir_float_from_bits(type, slots.x) * ir_float_from_bits(type, slots.y);
   slots.z = ir_float_to_bits(type, is_denormal(type, product) ? 0 : -product);
   return slots;
}

static long double
flush_if(bool chosen, enum ir_type type, long double x)
{
   return chosen && is_denormal(type, x) ? copysign(0, x) : x;
}

/* A device without denormals may take any of them for zero, and the sign of such a zero is free. */
static void
check_sample(const struct function *function, enum ir_type type, bool flushes, const struct slots *slots)
{
   long double x = ir_float_from_bits(type, slots->x), y = ir_float_from_bits(type, slots->y);
   long double z = ir_float_from_bits(type, slots->z), result = ir_float_from_bits(type, slots->result);
   double bound = type == IR_F16 ? function->half_bound : function->float_bound;
   bool any_denormal = is_denormal(type, x) || is_denormal(type, y);

   for (unsigned flushed = 0; flushed < (flushes ? 4 : 1); flushed++) {
      long double wanted = function->reference(flush_if(flushed & 1, type, x), flush_if(flushed & 2, type, y),
                                               z, (int)slots->n);
      bool tiny = fabs(wanted) - bound * unit_in_last_place(type, wanted) < smallest_normal(type);
      if (is_within(type, result, wanted, bound) ||
          (flushes && result == 0 && tiny && (wanted != 0 || any_denormal)))
         return;
   }
   fail_msg("%s in %s with x = %La, y = %La, n = %d gives %La, not %La", function->expression,
            ir_type_name(type), x, y, (int)slots->n, result, function->reference(x, y, z, (int)slots->n));
}

static void
check(const struct function *function, enum ir_type type, cl_device_fp_config config)
{
   static struct slots slots[SAMPLE_COUNT];
   struct random random = {1};
   for (unsigned i = 0; i < SAMPLE_COUNT; i++)
      slots[i] = sample_slots(type, i, &random);
   run(function->expression, type, slots);

   for (unsigned i = 0; i < SAMPLE_COUNT; i++)
      check_sample(function, type, !(config & CL_FP_DENORM), &slots[i]);
}

static void
test_function(void **state)
{
   static const cl_device_info queries[] = {
      [IR_F16] = CL_DEVICE_HALF_FP_CONFIG,
      [IR_F32] = CL_DEVICE_SINGLE_FP_CONFIG,
      [IR_F64] = CL_DEVICE_DOUBLE_FP_CONFIG,
   };
   for (enum ir_type type = IR_F16; type <= IR_F64; type++) {
      cl_device_fp_config config = 0;
      if (clGetDeviceInfo(host.device, queries[type], sizeof(config), &config, NULL) == CL_SUCCESS && config)
         check(*state, type, config);
   }
}

int
main(void)
{
   struct CMUnitTest tests[ARRAY_LENGTH(functions)];
   for (size_t i = 0; i < ARRAY_LENGTH(functions); i++)
      tests[i] =
         (struct CMUnitTest){functions[i].name, test_function, .initial_state = (void *)&functions[i]};

   host = host_open(NULL);
   int failures = cmocka_run_group_tests(tests, NULL, NULL);
   host_close(&host);
   return failures != 0;
}
