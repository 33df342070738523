/* Two streams in and one out, four floats at a time. */
kernel void
triad(global float4 *restrict a, global const float4 *restrict b, global const float4 *restrict c,
      float factor)
{
   size_t i = get_global_id(0);
   a[i] = b[i] + factor * c[i];
}
