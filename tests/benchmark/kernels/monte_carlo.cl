/* Counts random points inside a quarter circle. The generator, SplitMix64, is all 64-bit arithmetic. */
ulong
next_random(ulong *state)
{
   ulong bits = *state += 0x9e3779b97f4a7c15;
   bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
   bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
   return bits ^ bits >> 31;
}

kernel void
throw_darts(global uint *hits, global const ulong *seeds, int darts)
{
   ulong state = seeds[get_global_id(0)];
   uint inside = 0;
   for (int i = 0; i < darts; i++) {
      ulong bits = next_random(&state);
      uint x = bits >> 49, y = bits & 0x7fff;
      if (x * x + y * y < 1u << 30)
         inside++;
   }
   hits[get_global_id(0)] = inside;
}
