/* A scaled vector added to another, over a range rounded up to whole groups. */
kernel void
saxpy(global float *result, global const float *x, global const float *y, float factor, int count)
{
   int i = get_global_id(0);
   if (i < count)
      result[i] = factor * x[i] + y[i];
}
