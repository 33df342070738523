/* Values that go round a loop change all at once, and what is used after it is from the right turn. */

//! run rotate_values range 6  out int 1 2 3 1 2 3 1 1 3 1 2 1 1 2 3 2 2 3 1 3 3 1 2 5
kernel void
rotate_values(global int4 *out)
{
   int turns = get_global_id(0), a = 1, b = 2, c = 3;
   for (int i = 0; i < turns; i++) {
      int spare = a;
      a = b, b = c, c = spare;
   }

   int previous = 0, current = 1;
   do {
      int next = previous + current;
      previous = current, current = next;
   } while (--turns > 0);
   out[get_global_id(0)] = (int4)(a, b, c, previous);
}

/* Nothing may be hoisted out of a loop that never runs, or loaded ahead of the test that guards it. */
//! run guarded  null  value int 0  out int 0 1
kernel void
guarded(global const int *missing, int count, global int *out)
{
   int sum = 0;
   for (int i = 0; i < count; i++)
      sum += *missing + 100 / count;
   out[0] = sum;
   out[1] = !missing || *missing;
}

/* Nor may anything be loaded once every work-item has left a loop. */
//! run chase  in ulong 0 0  out int 1
kernel void
chase(global ulong *node, global int *out)
{
   int length = 0;
   for (; node; node = (global ulong *)*node)
      length++;
   *out = length;
}
