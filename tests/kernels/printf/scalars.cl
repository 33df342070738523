/* Each conversion, with flags, widths, precisions and lengths. */

//! run integers  value int -42  value long -5000000000
//!    prints "-42 4294967254 ffffffd6 2A 52 *\n"
//!    prints "[  -42] [-42  ] [-0042] [+42] [ 42] [0042] [0x2a] [052]\n"
//!    prints "-5000000000 fffffffed5fa0e00 214 -42 100%\n"
kernel void
integers(int x, long wide)
{
   printf("%d %u %x %X %o %c\n", x, x, x, -x, -x, -x);
   printf("[%5i] [%-5d] [%05d] [%+d] [% d] [%.4d] [%#x] [%#o]\n", x, x, x, -x, -x, -x, -x, -x);
   printf("%ld %lx %hhu %hd 100%%\n", wide, wide, (uchar)x, (short)x);
}

//! run floats  value float 1234.5  value float inf
//!    prints "1234.500000 1.234500e+03 1234.5 1.23E+03 [  1234.50] [+1234.5  ] 0x1.34ap+10\n"
//!    prints "inf -INF\n"
kernel void
floats(float x, float infinity)
{
   printf("%f %e %g %.2E [%9.2f] [%-+9.1f] %a\n", x, x, x, x, x, x, x);
   printf("%f %F\n", infinity, -infinity);
}
