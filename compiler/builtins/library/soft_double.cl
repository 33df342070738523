/* The arithmetic of doubles, correctly rounded, on their bits. Each function is named after its IR opcode. */

#include "compiler/builtins/library/helpers.h"

#define SIGN (1UL << 63)
#define IMPLICIT_ONE (1UL << 52)
#define ONE 0x3ff0000000000000UL
#define INFINITE 0x7ff0000000000000UL
#define NOT_A_NUMBER 0x7ff8000000000000UL

/* The exponent field of a double whose significand counts in ones. */
#define UNIT_FIELD 1075

/* The size significand * 2^exponent. */
struct number {
   ulong significand;
   int exponent;
};

static ulong
size_of(ulong x)
{
   return x & ~SIGN;
}

static int
is_nan(ulong x)
{
   return size_of(x) > INFINITE;
}

static ulong
choose(int condition, ulong if_true, ulong if_false)
{
   return select(if_false, if_true, (long)condition);
}

static struct number
unpack(ulong x)
{
   int field = max((int)(size_of(x) >> 52), 1);
   return (struct number){size_of(x) - ((ulong)(field - 1) << 52), field - UNIT_FIELD};
}

/* The same size, with the leading one at that bit. */
static struct number
with_top_bit(struct number x, int bit)
{
   int shift = (int)clz(x.significand) - (63 - bit);
   return (struct number){x.significand << shift, x.exponent - shift};
}

/* The nearest double to a size whose significand is below 2^63. A carry out of it raises the exponent. */
static ulong
pack(ulong significand, int exponent)
{
   struct number x = with_top_bit((struct number){significand, exponent}, 62);
   int field = x.exponent + UNIT_FIELD + 10;
   ulong bits = shift_right_sticky(x.significand, max(1 - field, 0));
   bits = ((bits + 0x1ff + (bits >> 10 & 1)) >> 10) + ((ulong)clamp(field - 1, 0, 2046) << 52);
   return choose(significand != 0, min(bits, INFINITE), 0);
}

ulong
soft_fadd_i64(ulong a, ulong b)
{
   ulong larger = choose(size_of(a) < size_of(b), b, a), smaller = a ^ b ^ larger;
   struct number x = unpack(larger), y = unpack(smaller);
   long term = shift_right_sticky(y.significand << 9, x.exponent - y.exponent);
   ulong sum = (x.significand << 9) + choose((a ^ b) >= SIGN, -term, term);

   int infinite = size_of(larger) >= INFINITE, cancels = (a ^ b) == SIGN;
   ulong result = choose(infinite, larger, pack(sum, x.exponent - 9) | (larger & SIGN));
   return choose(cancels, choose(infinite, NOT_A_NUMBER, 0), result);
}

ulong
soft_fsub_i64(ulong a, ulong b)
{
   return soft_fadd_i64(a, b ^ SIGN);
}

/* The signed product, given the size that it has if both factors are finite. */
static ulong
with_product_edges(ulong a, ulong b, ulong size)
{
   ulong larger = max(size_of(a), size_of(b)), smaller = min(size_of(a), size_of(b));
   return choose(larger >= INFINITE, choose(smaller != 0, larger, NOT_A_NUMBER), size) | ((a ^ b) & SIGN);
}

ulong
soft_fmul_i64(ulong a, ulong b)
{
   struct number x = with_top_bit(unpack(a), 62), y = with_top_bit(unpack(b), 62);
   ulong product = mul_hi(x.significand, y.significand) | (x.significand * y.significand != 0);
   return with_product_edges(a, b, pack(product, x.exponent + y.exponent + 64));
}

/* 128 bits, in two's complement. */
struct wide {
   ulong high, low;
};

/* As shift_right_sticky, for a number that is not negative. */
static struct wide
wide_shift_right(struct wide x, int count)
{
   int far = count >= 64;
   ulong high = choose(far, 0, x.high), low = choose(far, x.high | (x.low != 0), x.low);
   count = min(select(count, count - 64, far), 63);
   return (struct wide){high >> count,
                        high << 1 << (63 - count) | low >> count | (low >> count << count != low)};
}

static struct wide
wide_negate_if(int condition, struct wide x)
{
   return (struct wide){choose(condition, ~x.high + (x.low == 0), x.high), choose(condition, -x.low, x.low)};
}

/* The nearest double to x * 2^exponent, for an x below 2^127. */
static ulong
wide_pack(struct wide x, int exponent)
{
   int shift = (int)clz(x.high) - 1;
   return pack(x.high << shift | x.low >> 1 >> (63 - shift) | (x.low << shift != 0), exponent + 64 - shift);
}

ulong
soft_fma_i64(ulong a, ulong b, ulong c)
{
   struct number x = with_top_bit(unpack(a), 62), y = with_top_bit(unpack(b), 62),
                 z = with_top_bit(unpack(c), 61);
   int product_exponent = x.exponent + y.exponent;
   int addend_exponent = select(z.exponent - 64, product_exponent, size_of(c) == 0);
   int exponent = max(product_exponent, addend_exponent);

   struct wide product = {mul_hi(x.significand, y.significand), x.significand * y.significand};
   product = wide_shift_right(product, exponent - product_exponent);
   struct wide sum = wide_shift_right((struct wide){z.significand, 0}, exponent - addend_exponent);
   sum = wide_negate_if((a ^ b ^ c) >= SIGN, sum);
   sum.low += product.low;
   sum.high += product.high + (sum.low < product.low);

   ulong sign = choose((sum.high | sum.low) != 0, (a ^ b ^ sum.high) & SIGN, 0);
   ulong result = wide_pack(wide_negate_if(sum.high >= SIGN, sum), exponent) | sign;

   /* An ordinary product stands in as 1. Any other needs no rounding, and cancels only its own opposite. */
   ulong edge = with_product_edges(a, b, choose(size_of(a) && size_of(b), ONE, 0));
   ulong edge_sum = choose(size_of(edge) < size_of(c), c, edge);
   edge_sum = choose((edge ^ c) == SIGN, choose(size_of(c) != 0, NOT_A_NUMBER, 0), edge_sum);
   return choose(size_of(edge) == ONE && size_of(c) < INFINITE, result, edge_sum);
}

/* Twice an integer that is less than 1 from a true value, made odd unless `excess` says that they are equal.
 */
static ulong
with_sticky_bit(ulong estimate, long excess)
{
   return 2 * estimate + clamp(excess, -1L, 1L);
}

/* Long division, whose digits of 18 bits floats can guess. A digit that is too large leaves a negative rest,
 * which the next one makes up for. */
ulong
soft_fdiv_i64(ulong a, ulong b)
{
   struct number x = with_top_bit(unpack(a), 52), y = with_top_bit(unpack(b), 52);
   float inverse = 0x1p18f / (int)(y.significand >> 24);
   long rest = x.significand, quotient = 0;
#pragma unroll
   for (int step = 0; step < 3; step++) {
      long digit = (int)rint((int)(rest >> 24) * inverse);
      quotient = (quotient << 18) + digit;
      rest = ((ulong)rest << 18) - digit * y.significand;
   }
   ulong size = pack(with_sticky_bit(quotient, rest), x.exponent - y.exponent - 55);

   /* The edges are those of a product with the inverse of b. */
   ulong inverted = choose(size_of(b) == 0, INFINITE, choose(size_of(b) == INFINITE, 0, size_of(b)));
   return with_product_edges(a, inverted | (b & SIGN), choose((size_of(a) != 0) & (inverted != 0), size, 0));
}

/* Newton's method, which adds 18 bits to the root in each step. The rests are small, so their overflows
 * cancel. */
ulong
soft_sqrt_i64(ulong a)
{
   struct number x = with_top_bit(unpack(a), 52);
   ulong square = x.significand << (x.exponent & 1);
   float leading = (int)(square >> 24) * 0x1p6f, inverse = rsqrt(leading);

   ulong root = (int)rint(leading * inverse);
   root = (root << 18) + (int)rint((long)(square - (root * root << 18)) * inverse * 0.5f);
   root = (root << 18) + (int)rint((long)((square << 18) - root * root) * inverse * 0.5f);
   ulong result = pack(with_sticky_bit(root, (square << 54) - root * root), (x.exponent >> 1) - 28);
   return choose((size_of(a) == 0) | (a == INFINITE), a, choose(a < INFINITE, result, NOT_A_NUMBER));
}

ulong
soft_rsqrt_i64(ulong a)
{
   return soft_fdiv_i64(ONE, soft_sqrt_i64(a));
}

ulong
soft_fneg_i64(ulong a)
{
   return a ^ SIGN;
}

ulong
soft_fabs_i64(ulong a)
{
   return size_of(a);
}

/* Orders as the doubles do, with both zeros equal. */
static long
rank(ulong x)
{
   return choose(x >= SIGN, SIGN - x, x);
}

static int
are_ordered(ulong a, ulong b)
{
   return !is_nan(a) && !is_nan(b);
}

ulong
soft_feq_i64(ulong a, ulong b)
{
   return are_ordered(a, b) & (rank(a) == rank(b));
}

ulong
soft_fne_i64(ulong a, ulong b)
{
   return !soft_feq_i64(a, b);
}

ulong
soft_flt_i64(ulong a, ulong b)
{
   return are_ordered(a, b) & (rank(a) < rank(b));
}

ulong
soft_fle_i64(ulong a, ulong b)
{
   return are_ordered(a, b) & (rank(a) <= rank(b));
}

ulong
soft_fmin_i64(ulong a, ulong b)
{
   return choose(is_nan(a) | soft_flt_i64(b, a), b, a);
}

ulong
soft_fmax_i64(ulong a, ulong b)
{
   return choose(is_nan(a) | soft_flt_i64(a, b), b, a);
}

/* The bits after the point, for a size of at least 1. */
static ulong
fraction_mask(ulong a)
{
   return (1UL << max(-unpack(a).exponent, 0)) - 1;
}

static ulong
round_directed(ulong a, int away)
{
   ulong mask = fraction_mask(a), small = choose(away & (size_of(a) != 0), ONE, 0) | (a & SIGN);
   return choose(size_of(a) < ONE, small, (a + choose(away, mask, 0)) & ~mask);
}

ulong
soft_ftrunc_i64(ulong a)
{
   return round_directed(a, false);
}

ulong
soft_floor_i64(ulong a)
{
   return round_directed(a, a >= SIGN);
}

ulong
soft_ceil_i64(ulong a)
{
   return round_directed(a, a < SIGN);
}

ulong
soft_round_even_i64(ulong a)
{
   ulong mask = fraction_mask(a), odd = (a & (mask + 1)) != 0;
   int past_half = (a & mask) + odd > mask / 2 + 1;
   return round_directed(a, select(past_half, size_of(a) > ONE - IMPLICIT_ONE, size_of(a) < ONE));
}

/* From the bits of a float. */
ulong
soft_fconvert_i64(ulong bits)
{
   ulong size = bits & 0x7fffffff;
   int field = max((int)(size >> 23), 1);
   ulong finite = pack(size - ((field - 1) << 23), field - 150);
   return choose(field == 255, INFINITE | size << 29, finite) | (bits << 32 & SIGN);
}

ulong
soft_u_to_float_i64(ulong n)
{
   int halved = n >= SIGN;
   return pack(n >> halved | (n & 1), halved);
}

ulong
soft_s_to_float_i64(long n)
{
   return soft_u_to_float_i64(abs(n)) | (n & SIGN);
}

ulong
soft_float_to_u_i64(ulong a)
{
   struct number x = unpack(a);
   return x.significand >> clamp(-x.exponent, 0, 63) << max(x.exponent, 0);
}

ulong
soft_float_to_s_i64(ulong a)
{
   ulong size = soft_float_to_u_i64(a);
   return choose(a >= SIGN, -size, size);
}
