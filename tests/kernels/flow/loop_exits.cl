/* Leaving one loop, two loops or the function, at a different time in each work-item. */

//! run leave range 9  out int 0 1000 2021 2021 2082 2122 2122 -2243 -2243
int
search(int n)
{
   int total = 0;
   for (int i = 0; i < n; i++) {
      if (i == 2)
         continue;
      for (int j = 0; j < n; j++) {
         if (j > i)
            break;
         if (i * j == 12)
            return -total;
         if (i + j == 5)
            goto next_row;
         total += 10 * i + j;
      }
      total += 1000;
   next_row:;
   }
   return total;
}

kernel void
leave(global int *out)
{
   out[get_global_id(0)] = search(get_global_id(0));
}

//! run overflowing  value int 30  out int 4 -1
kernel void
overflowing(int step, global int *out)
{
   int turns = 0, last = 0;
   for (uchar narrow = 250; narrow != 2; narrow += 2)
      turns++;
   for (uint down = 3; down < step; down--)
      last = down - 1;
   out[0] = turns, out[1] = last;
}
