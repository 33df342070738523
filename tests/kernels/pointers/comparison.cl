/* Pointers into one object are ordered and can be subtracted; those into different objects differ. */

//! run compare group 1  in int 0*8  value int 5  value int 2
//!    out int (0 1 0 3 -12 0 1)*3
#define COMPARE(space, array, other)                                                                         \
   *out++ = array + i < array + j, *out++ = array + i >= array + j, *out++ = array + i == array + j;         \
   *out++ = &array[i] - &array[j], *out++ = (space char *)&array[j] - (space char *)&array[i];               \
   *out++ = array + j == other + j, *out++ = array + i - 3 == array + j

kernel void
compare(global int *buffer, int i, int j, global int *out)
{
   local int shared[8], other_shared[8];
   int own[8], other_own[8];
   global int *start = out;
   COMPARE(global, buffer, start);
   COMPARE(local, shared, other_shared);
   COMPARE(private, own, other_own);
}

//! run reverse  inout short 1..7 -> 7..1:-1  value int 7
kernel void
reverse(global short *low, int count)
{
   for (global short *high = low + count - 1; low < high; low++, high--) {
      short spare = *low;
      *low = *high, *high = spare;
   }
}

//! run first_objects range 2 group 2  local 4  out int 1 1 1,  0 0 0
kernel void
first_objects(local int *given, global int *out)
{
   local int shared;
   int own;
   size_t i = get_global_id(0);
   local int *pointers[] = {given, 0, &shared, 0};
   int *own_pointers[] = {&own, 0};
   vstore3((int3)(pointers[i] != 0, pointers[i + 2] != 0, own_pointers[i] != 0), i, out);
}
