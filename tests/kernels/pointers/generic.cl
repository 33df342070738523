/* Generic pointers whose space is known only at run time: in memory, through calls and cast back. */

//! options "-cl-std=CL3.0"
//! require __opencl_c_generic_address_space
//! run in_an_array range 3 group 3  inout int 1 -> 11  out int 11 2 3,  1 12 3,  1 2 13
__attribute__((noinline)) void
add_ten(int *target)
{
   *target += 10;
}

kernel void
in_an_array(global int *buffer, global int *out)
{
   local int shared[3];
   size_t i = get_local_id(0);
   int own = 3;
   shared[i] = 2;
   int *targets[] = {buffer, &shared[i], &own};
   add_ten(targets[i]);
   vstore3((int3)(i ? 1 : *buffer, shared[i], own), i, out);
}

//! run classify range 4 group 4  in int 5  out ulong ?*4  out int 5 0 0 0,  0 6 0 0,  0 0 7 0,  0 0 0 1
kernel void
classify(global int *buffer, global ulong *room, global int4 *out)
{
   local int shared[4];
   size_t i = get_local_id(0);
   int own = 7;
   shared[i] = 6;
   int *volatile global *slot = (int *volatile global *)room + i;
   *slot = i == 0   ? (int *)buffer
           : i == 1 ? (int *)&shared[i]
           : i == 2 ? (int *)&own
                    : (int *)(local int *)NULL;

   int *pointer = *slot;
   out[i] = (int4)(to_global(pointer) ? *to_global(pointer) : 0, to_local(pointer) ? *to_local(pointer) : 0,
                   to_private(pointer) ? *to_private(pointer) : 0, pointer == NULL);
}

//! run copy_anywhere range 2 group 2  inout uchar 1..8 -> 1 2 3 4 1 2 3 4  out uchar 1..4 1..4
typedef struct {
   uchar bytes[4];
} Word;

kernel void
copy_anywhere(global Word *buffer, global uchar4 *out)
{
   local Word shared;
   size_t i = get_local_id(0);
   Word *target = i ? (Word *)&buffer[1] : (Word *)&shared;
   *target = buffer[0];
   out[i] = vload4(0, target->bytes);
}
