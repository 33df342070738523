/* Barriers hold in loops, in functions, under uniform conditions and after work-items have diverged. */

//! run pass_along range 128 group 64  value int 5  out int 10..68 5..9  74..132 69..73
int
from_neighbour(local int *shared, int value)
{
   shared[get_local_id(0)] = value;
   barrier(CLK_LOCAL_MEM_FENCE);
   value = shared[(get_local_id(0) + 1) % get_local_size(0)];
   barrier(CLK_LOCAL_MEM_FENCE);
   return value;
}

kernel void
pass_along(int turns, global int *out)
{
   local int shared[64];
   int value = get_global_id(0);
   for (int turn = 0; turn < turns; turn++)
      value = from_neighbour(shared, value) + 1;
   out[get_global_id(0)] = value;
}

//! run after_divergence range 64 group 32  out int 1 7 2 5 8 16 3 19 6 14 9 9 17 17 4 12 20 20 7 7 15 15 10
//!       23 10 111 18 18 18 106 5 0 -1*32
kernel void
after_divergence(global int *out)
{
   local int shared[32];
   int steps = 0;
   if (get_group_id(0) == 1) {
      out[get_global_id(0)] = -1;
      return;
   }
   for (uint n = get_local_id(0) + 1; n != 1; n = n % 2 ? 3 * n + 1 : n / 2)
      steps++;
   out[get_global_id(0)] = from_neighbour(shared, steps);
}

//! run until_settled range 32 group 32  inout int 0*31 40 -> 9..40
kernel void
until_settled(global int *heights)
{
   local int changed;
   int i = get_local_id(0);
   for (;;) {
      if (i == 0)
         changed = 0;
      int wanted = i < 31 ? heights[i + 1] - 1 : 0;
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      if (wanted > heights[i]) {
         heights[i] = wanted;
         atomic_or(&changed, 1);
      }
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      if (!changed)
         break;
      barrier(CLK_LOCAL_MEM_FENCE);
   }
}
