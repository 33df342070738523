/* The mean of nine pixels, with the sampler minding the edges. */
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void
blur(write_only image2d_t out, read_only image2d_t in)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   float4 sum = 0;
   for (int y = -1; y <= 1; y++) {
      for (int x = -1; x <= 1; x++)
         sum += read_imagef(in, nearest, place + (int2)(x, y));
   }
   write_imagef(out, place, sum / 9);
}
