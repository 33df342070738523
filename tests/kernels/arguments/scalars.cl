/* Narrow and wide arguments keep their values and signs when they lie side by side. */

//! run gather
//!    value char -2  value long -3000000000  value uchar 250  value short -300  value char 5  value ushort
//!       65000
//!    out long -2 -3000000000 250 -300 5 65000 -70000 4000000000 3 ulong 0xfedcba9876543210
//!    value int -70000  value uint 4000000000  value float 1.5  value ulong 0xfedcba9876543210
kernel void
gather(char a, long b, uchar c, short d, char e, ushort f, global long *out, int g, uint h, float i, ulong j)
{
   *out++ = a, *out++ = b, *out++ = c, *out++ = d, *out++ = e;
   *out++ = f, *out++ = g, *out++ = h, *out++ = 2 * i, *out++ = j;
}

//! run nothing range 3
kernel void
nothing(void)
{
}
