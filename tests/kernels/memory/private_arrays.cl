/* Private arrays that are indexed at run time belong to one work-item each, and start anew on each turn. */

//! run count_digits range 3
//!    in uint 1122333 90 4000000004
//!    out uchar 0 2 2 3 0*6,  1 0*8 1,  8 0 0 0 2 0*5
kernel void
count_digits(global const uint *in, global uchar *out)
{
   uchar counts[10] = {0};
   for (uint rest = in [get_global_id(0)]; rest; rest /= 10)
      counts[rest % 10]++;
   for (int i = 0; i < 10; i++)
      out[10 * get_global_id(0) + i] = counts[i];
}

//! run initialised_in_a_loop  value int 4  out long 20 19 18 17
kernel void
initialised_in_a_loop(int turns, global long *out)
{
   for (int turn = 0; turn < turns; turn++) {
      long grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
      grid[turn / 3][turn % 3] = 0;
      out[turn] = 0;
      for (int i = 0; i < 6; i++)
         out[turn] += grid[i / 3][i % 3];
   }
}
