/* Without an option a program is OpenCL C 1.2. */

//! run report  value uint 0xf0f1  out int 120 9 1 8
static int
count_bits(uint x)
{
   return popcount(x);
}

kernel void
report(uint x, global int4 *out)
{
   *out = (int4)(__OPENCL_C_VERSION__, count_bits(x), __ENDIAN_LITTLE__, sizeof(size_t));
}
