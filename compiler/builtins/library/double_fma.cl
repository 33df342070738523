/* The fma of doubles, for devices that have exact doubles but do not fuse them. */

#include "compiler/builtins/library/helpers.h"

ulong soft_fma_i64(ulong a, ulong b, ulong c);

/* Rounded to 26 bits, so that the rest has no more. */
static double
upper_half(double x)
{
   return as_double((as_long(x) + (1L << 26)) & -(1L << 27));
}

/* What the rounding of a * b loses, exactly, away from the ends of the range (Dekker). */
static double
product_error(double a, double b)
{
   double a_high = upper_half(a), a_low = a - a_high, b_high = upper_half(b), b_low = b - b_high;
   return mad(a_low, b_low, mad(a_low, b_high, mad(a_high, b_low, mad(a_high, b_high, -(a * b)))));
}

/* What the rounding of a + b loses, exactly (Knuth). */
static double
sum_error(double a, double b)
{
   double sum = a + b, b_part = sum - a;
   return (a - (sum - b_part)) + (b - b_part);
}

/* Wrong only in some near ties and at the ends of the range, to which libclc's functions are not sensitive.
 */
double
near_fma_f64(double a, double b, double c)
{
   double sum = a * b + c, correction = sum_error(a * b, c) + product_error(a, b);
   return fabs(correction) > 0 ? sum + correction : sum;
}

/* Boldo and Melquiond: rounding the correction to odd makes the last rounding the only one that counts. */
double
exact_fma_f64(double a, double b, double c)
{
   double product = a * b, largest = fmax(fmax(fabs(a), fabs(b)), fabs(product));
   if (!((fabs(product) > 0x1p-900) & (largest < 0x1p1000) & (fabs(c) < 0x1p1000)))
      return as_double(soft_fma_i64(as_ulong(a), as_ulong(b), as_ulong(c)));

   double first = sum_error(product, c), second = product_error(a, b), lost = sum_error(first, second);
   ulong correction = as_ulong(first + second);
   if (lost != 0)
      correction = (correction - ((correction ^ as_ulong(lost)) >> 63)) | 1;
   return (product + c) + as_double(correction);
}
