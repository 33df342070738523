/* Division by a constant invites shifts and multiplications, which must agree at the ends of the range. */

//! run divide range 8
//!    in int 0 1 -1 -7 100 -100 2147483647 -2147483648
//!    out long
//!       0 0 0 0 0 0 0 0 0 0
//!       0 1 0 0 1 0 1 1 100000 1
//!       0 -1 0 0 -1 613566756 5 15 -100000 615
//!       -1 -3 0 -1 0 613566755 9 9 -700002 609
//!       25 0 -12 14 2 14 0 4 10000030 100
//!       -25 0 12 -14 -2 613566742 6 12 -10000030 516
//!       536870911 3 -268435455 306783378 1 306783378 7 15 214749008945094 647
//!       -536870912 0 268435456 -306783378 -2 306783378 8 0 -214749009045094 968
kernel void
divide(global const int *in, global long *out)
{
   int a = in[get_global_id(0)];
   out += 10 * get_global_id(0);
   *out++ = a / 4, *out++ = a % 4, *out++ = a / -8, *out++ = a / 7, *out++ = a % -7;
   *out++ = (uint)a / 7, *out++ = (uint)a % 10, *out++ = (uint)a % 16;
   *out++ = a * 1000003L / 10, *out++ = (ulong)a % 1000;
}
