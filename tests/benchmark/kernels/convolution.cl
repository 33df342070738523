/* A square filter, of a size known only at run time, over a padded grid. */
kernel void
convolve(global float *out, global const float *in, constant float *filter, int pitch, int taps)
{
   int x = get_global_id(0), y = get_global_id(1);
   float sum = 0;
   for (int row = 0; row < taps; row++) {
      for (int column = 0; column < taps; column++)
         sum += filter[row * taps + column] * in[(y + row) * pitch + x + column];
   }
   out[y * get_global_size(0) + x] = sum;
}
