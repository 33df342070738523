/* A pointer survives a trip through an integer, and the integer shows its alignment. */

//! run round_trip group 1  in int 0..15  value ulong 0x5555  out int 3 4 12,  23 24 12,  43 44 12
#define VISIT(space, array)                                                                                  \
   *out++ = *(space int *)((((uintptr_t)array ^ mask) ^ hidden_mask) + 12);                                  \
   *out++ = *(space int *)(((uintptr_t)&array[1] + 15) & ~(uintptr_t)15);                                    \
   *out++ = (uintptr_t)&array[7] % 16

kernel void
round_trip(global int *buffer, ulong mask, global int *out)
{
   local int shared[16] __attribute__((aligned(16)));
   int own[16] __attribute__((aligned(16)));
   ulong hidden_mask = mask + buffer[0];
   for (int i = 0; i < 16; i++)
      shared[i] = 20 + i, own[i] = 40 + i;
   VISIT(global, buffer);
   VISIT(local, shared);
   VISIT(private, own);
}

//! run across_buffers range 2  in int 1  in int 2  out int 1 2
kernel void
across_buffers(global const int *a, global const int *b, global int *out)
{
   ulong distance = (ulong)b - (ulong)a;
   out[get_global_id(0)] = *(global const int *)((ulong)a + get_global_id(0) * distance);
}
