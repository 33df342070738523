/* A matrix times a vector, with one work-item walking each row. */
kernel void
multiply(global float *y, global const float *a, global const float *x, int columns)
{
   global const float *row = a + get_global_id(0) * columns;
   float sum = 0;
   for (int i = 0; i < columns; i++)
      sum += row[i] * x[i];
   y[get_global_id(0)] = sum;
}
