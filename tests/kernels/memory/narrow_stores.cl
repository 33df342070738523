/* Work-items that store neighbouring bytes and shorts do not disturb each other. */

//! run in_global range 61  inout uchar 255*64 -> 255 0..60 255 255  inout short -1*63 -> -1 0..60 -1
kernel void
in_global(global uchar *bytes, global short *shorts)
{
   size_t i = get_global_id(0);
   bytes[i + 1] = shorts[i + 1] = i;
}

//! run beside_atomics range 64 group 64  out uchar 0..63  ushort 1000..1063  uint 64 2016
typedef struct {
   uchar bytes[64];
   ushort shorts[64];
   uint count, sum;
} Mixed;

kernel void
beside_atomics(global uint *out)
{
   local uint words[sizeof(Mixed) / 4];
   local Mixed *mixed = (local Mixed *)words;
   uint i = get_local_id(0);
   if (i < sizeof(Mixed) / 4)
      words[i] = 0;
   barrier(CLK_LOCAL_MEM_FENCE);
   atomic_inc(&mixed->count);
   mixed->bytes[i] = i;
   atomic_add(&mixed->sum, i);
   mixed->shorts[i] = 1000 + i;
   barrier(CLK_LOCAL_MEM_FENCE);
   if (i < sizeof(Mixed) / 4)
      out[i] = words[i];
}
