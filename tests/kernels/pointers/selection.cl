/* A pointer may come from either of two objects, in every space. */

//! run buffers range 4  inout int 1..4 -> 1 -2 3 -4  inout int 5..8 -> -5 6 -7 8
kernel void
buffers(global int *odd, global int *even)
{
   size_t i = get_global_id(0);
   global int *chosen = i % 2 ? odd : even;
   chosen[i] = -chosen[i];
}

//! run locals range 4 group 4  local 16  out int 0 1 2 0,  2 0 0 1,  0 1 2 0,  2 0 0 1
kernel void
locals(local int *given, global int4 *out)
{
   local int declared[4];
   size_t i = get_local_id(0);
   given[i] = declared[i] = 0;
   *(i % 2 ? &declared[i] : &given[i]) = 2 - i % 2;
   barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = (int4)(given[3 - i], declared[3 - i], given[i], declared[i]);
}

//! run privates range 3  out int 9 2 3 4 5,  1 2 3 9 5,  1 2 3 4 9
kernel void
privates(global int *out)
{
   size_t i = get_global_id(0);
   int small[2] = {1, 2}, large[2] = {3, 4}, single = 5;
   int *chosen = i == 0 ? small : i == 1 ? large + 1 : &single;
   *chosen = 9;
   vstore4((int4)(small[0], small[1], large[0], large[1]), 0, out + 5 * i);
   out[5 * i + 4] = single;
}

//! run constants range 4  in int 1..4  out int 10 2 30 4
constant int table[] = {10, 20, 30, 40};

kernel void
constants(constant int *given, global int *out)
{
   size_t i = get_global_id(0);
   out[i] = (i % 2 ? given : table)[i];
}
