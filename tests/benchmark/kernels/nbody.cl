/* Gravity between all pairs, a tile of bodies at a time. A body's fourth component is its mass. */
kernel void
attract(global float4 *accelerations, global const float4 *bodies, float softening, local float4 *tile)
{
   int own = get_local_id(0), tile_size = get_local_size(0);
   float3 position = bodies[get_global_id(0)].xyz, acceleration = 0;
   for (int start = 0; start < get_global_size(0); start += tile_size) {
      tile[own] = bodies[start + own];
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int i = 0; i < tile_size; i++) {
         float4 other = tile[i];
         float3 apart = other.xyz - position;
         float closeness = rsqrt(dot(apart, apart) + softening);
         acceleration += other.w * closeness * closeness * closeness * apart;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
   }
   accelerations[get_global_id(0)] = (float4)(acceleration, 0);
}
