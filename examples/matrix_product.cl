/* c = a * b, for square matrices whose size is a multiple of TILE. A work-group computes one tile of c, and
 * brings each tile of a and b that it needs into local memory once. */
__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void
matrix_product(global const float *a, global const float *b, global float *c, int size)
{
   local float a_tile[TILE][TILE], b_tile[TILE][TILE];
   int x = get_local_id(0), y = get_local_id(1);
   int column = get_global_id(0), row = get_global_id(1);

   float sum = 0;
   for (int start = 0; start < size; start += TILE) {
      a_tile[y][x] = a[row * size + start + x];
      b_tile[y][x] = b[(start + y) * size + column];
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int i = 0; i < TILE; i++)
         sum += a_tile[y][i] * b_tile[i][x];
      barrier(CLK_LOCAL_MEM_FENCE);
   }
   c[row * size + column] = sum;
}
