/* A seven-point stencil in a box that nothing leaves. */
float
cell(global const float *grid, int3 size, int x, int y, int z)
{
   int3 place = clamp((int3)(x, y, z), (int3)0, size - 1);
   return grid[(place.z * size.y + place.y) * size.x + place.x];
}

kernel void
diffuse(global float *out, global const float *in, float rate)
{
   int3 size = (int3)(get_global_size(0), get_global_size(1), get_global_size(2));
   int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
   float centre = cell(in, size, x, y, z);
   float around = cell(in, size, x - 1, y, z) + cell(in, size, x + 1, y, z) + cell(in, size, x, y - 1, z) +
                  cell(in, size, x, y + 1, z) + cell(in, size, x, y, z - 1) + cell(in, size, x, y, z + 1);
   out[(z * size.y + y) * size.x + x] = centre + rate * (around - 6 * centre);
}
