/* Escape times. Near the set's edge they change with the last bit, so no operations may be fused. */
#pragma OPENCL FP_CONTRACT OFF

kernel void
escape(global int *counts, float2 corner, float spacing, int limit)
{
   int column = get_global_id(0), row = get_global_id(1), count = 0;
   float2 c = corner + spacing * (float2)(column, row), z = 0;
   while (count < limit && z.x * z.x + z.y * z.y <= 4) {
      z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
      count++;
   }
   counts[row * get_global_size(0) + column] = count;
}
