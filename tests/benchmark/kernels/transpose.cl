/* Turns tiles over in local memory, so that both reads and writes run along rows. */
#define TILE 16

kernel void
transpose(global float *out, global const float *in, int width, int height)
{
   local float tile[TILE][TILE + 1];
   int x = get_local_id(0), y = get_local_id(1);
   int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
   tile[y][x] = in[(top + y) * width + left + x];
   barrier(CLK_LOCAL_MEM_FENCE);
   out[(left + y) * height + top + x] = tile[x][y];
}
