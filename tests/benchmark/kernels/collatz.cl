/* Neighbours take different branches and stop at very different times. */
kernel void
count_steps(global ushort *lengths, ulong first)
{
   ulong n = first + get_global_id(0);
   ushort steps = 0;
   while (n != 1) {
      if (n % 2)
         n = 3 * n + 1;
      else
         n /= 2;
      steps++;
   }
   lengths[get_global_id(0)] = steps;
}
