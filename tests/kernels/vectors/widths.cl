/* Vectors of every length, as arguments, in memory and in arithmetic. A 3-vector takes the room of four. */

//! run on_char2 range 2  value char 1..2  inout char (10*2)*2 -> (11..21:10)*2
//! run on_uchar3 range 2  value uchar 1..3 ?  inout uchar (10*3 ?)*2 -> (11..31:10 ?)*2
//! run on_uchar16 range 2  value uchar 1..16  inout uchar (10*16)*2 -> (11..161:10)*2
//! run on_short3 range 2  value short 1..3 ?  inout short (10*3 ?)*2 -> (11..31:10 ?)*2
//! run on_ushort8 range 2  value ushort 1..8  inout ushort (10*8)*2 -> (11..81:10)*2
//! run on_int3 range 2  value int 1..3 ?  inout int (10*3 ?)*2 -> (11..31:10 ?)*2
//! run on_int16 range 2  value int 1..16  inout int (10*16)*2 -> (11..161:10)*2
//! run on_long2 range 2  value long 1..2  inout long (10*2)*2 -> (11..21:10)*2
//! run on_ulong3 range 2  value ulong 1..3 ?  inout ulong (10*3 ?)*2 -> (11..31:10 ?)*2
//! run on_long16 range 2  value long 1..16  inout long (10*16)*2 -> (11..161:10)*2
//! run on_float4 range 2  value float 1..4  inout float (10*4)*2 -> (11..41:10)*2
//! run on_float8 range 2  value float 1..8  inout float (10*8)*2 -> (11..81:10)*2

#define SCALE(type)                                                                                          \
   kernel void on_##type(type factor, global type *values)                                                   \
   {                                                                                                         \
      values[get_global_id(0)] = values[get_global_id(0)] * factor + (type)1;                                \
   }

SCALE(char2)
SCALE(uchar3)
SCALE(uchar16)
SCALE(short3)
SCALE(ushort8)
SCALE(int3)
SCALE(int16)
SCALE(long2)
SCALE(ulong3)
SCALE(long16)
SCALE(float4)
SCALE(float8)
