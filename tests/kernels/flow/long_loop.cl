/* A loop runs to its end, however long; old versions of lavapipe stop at 65,535 turns. */

//! run generate range 2  value int 1000000  out uint 4074525504 366300225
kernel void
generate(int turns, global uint *out)
{
   uint state = get_global_id(0);
   for (int i = 0; i < turns; i++)
      state = state * 1664525 + 1013904223;
   out[get_global_id(0)] = state;
}
