/* Loops that can be entered at more than one place. */

//! run two_entries range 8  out int 1 10 11 21 23 31 33 63
kernel void
two_entries(global int *out)
{
   int id = get_global_id(0), left = id / 2 + 1, total = 0;
   if (id % 2)
      goto second;
first:
   total = 2 * total + 1;
   if (--left <= 0)
      goto done;
second:
   total += 10;
   if (--left > 0)
      goto first;
done:
   out[id] = total;
}

//! run three_states range 6  in uint 1 2 3 22 157 4000  out uint 1 11 14 413 39405 14378617
#define STATE(label, number, next, after_next)                                                               \
   label:                                                                                                    \
   trace = 4 * trace + number;                                                                               \
   if (bits <= 1)                                                                                            \
      goto done;                                                                                             \
   skip = bits & 1, bits >>= 1;                                                                              \
   if (skip)                                                                                                 \
      goto after_next;                                                                                       \
   goto next

kernel void
three_states(global const uint *in, global uint *out)
{
   uint id = get_global_id(0), bits = in[id], trace = 0, skip;
   if (id % 3 == 1)
      goto b;
   if (id % 3 == 2)
      goto c;
   STATE(a, 1, b, c);
   STATE(b, 2, c, a);
   STATE(c, 3, a, b);
done:
   out[id] = trace;
}

//! run into_a_loop range 9  out int 1 3 6 10 15 21 28 36 45
kernel void
into_a_loop(global int *out)
{
   int count = get_global_id(0) + 1, rounds = (count + 3) / 4, next = 1, sum = 0;
   switch (count % 4) {
      do {
      case 0: sum += next++;
      case 3: sum += next++;
      case 2: sum += next++;
      case 1: sum += next++;
      } while (--rounds > 0);
   }
   out[get_global_id(0)] = sum;
}
