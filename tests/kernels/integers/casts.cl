/* Casts truncate, and extend by the sign of their source. Shift counts are taken modulo the width. */

//! run narrow_and_widen
//!    value ulong 0x12345678f9abcd80
//!    out long -128 128 -12928 52608 -106181248 4188786048 4294967168 65408 1
kernel void
narrow_and_widen(ulong x, global long *out)
{
   *out++ = (char)x, *out++ = (uchar)x, *out++ = (short)x, *out++ = (ushort)x;
   *out++ = (int)x, *out++ = (uint)x, *out++ = (uint)(char)x, *out++ = (ushort)(char)x;
   *out++ = (bool)(x & 0x1000000000000000);
}

//! run shift
//!    value int -256  value int 36
//!    out long -16 268435440 -4096 -1 268435455 -16 64
kernel void
shift(int x, int count, global long *out)
{
   *out++ = x >> count, *out++ = (uint)x >> count, *out++ = (int)((uint)x << count);
   *out++ = (long)x >> count, *out++ = (ulong)x >> count;
   *out++ = ((short2)(x) >> (short2)(count)).y, *out++ = ((uchar2)(4) << (uchar2)(count)).x;
}
