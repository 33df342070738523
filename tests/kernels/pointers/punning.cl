/* Memory is bytes: what one type stores, any other can load, in every space. */

//! run in_global  value int 1  out uint ?*4
//!    out ulong 0xaa 0x3f80 0xaa223344 0x3f800000aa223344 0xbeef0002 0xbeef000200000001
//! run in_local group 1  value int 1
//!    out ulong 0xaa 0x3f80 0xaa223344 0x3f800000aa223344 0xbeef0002 0xbeef000200000001
//! run in_local_argument group 1  value int 1  local 16
//!    out ulong 0xaa 0x3f80 0xaa223344 0x3f800000aa223344 0xbeef0002 0xbeef000200000001
//! run in_private  value int 1
//!    out ulong 0xaa 0x3f80 0xaa223344 0x3f800000aa223344 0xbeef0002 0xbeef000200000001
#define PUN(space, memory)                                                                                   \
   *(space uint4 *)memory = (uint4)(0x11223344, 0, 1, 2);                                                    \
   ((space float *)memory)[one] = 1.0f;                                                                      \
   ((space uchar *)memory)[3 * one] = 0xaa;                                                                  \
   ((space ushort *)memory)[7 * one] = 0xbeef;                                                               \
   out[0] = ((space uchar4 *)memory)[one - 1].w;                                                             \
   out[1] = ((space ushort *)memory)[3 * one];                                                               \
   out[2] = as_uint(((space float *)memory)[one - 1]);                                                       \
   out[3] = ((space ulong *)memory)[one - 1];                                                                \
   out[4] = ((space uint2 *)memory)[one].y;                                                                  \
   out[5] = ((space ulong *)memory)[one]

/* clang would otherwise take the types' word for it that these accesses do not overlap. */
#define ANY volatile

kernel void
in_global(int one, global uint *memory, global ulong *out)
{
   PUN(ANY global, memory);
}

kernel void
in_local(int one, global ulong *out)
{
   local float4 memory[1];
   PUN(ANY local, memory);
}

kernel void
in_local_argument(int one, local uchar16 *memory, global ulong *out)
{
   PUN(ANY local, memory);
}

kernel void
in_private(int one, global ulong *out)
{
   short memory[8] __attribute__((aligned(16)));
   PUN(ANY private, memory);
}

//! run in_constant  value int 1  in uchar 1..8  out uint 0x08070605 0x0403 0x80 0x40000000
constant float table[] = {1, 2};

kernel void
in_constant(int one, constant uchar *given, global uint *out)
{
   out[0] = ((constant uint *)given)[one];
   out[1] = ((constant ushort *)given)[one];
   out[2] = ((constant uchar *)table)[2 * one];
   out[3] = ((constant uint *)table)[one];
}
