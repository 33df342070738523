/* Members lie at their natural alignment, in nested structs and in arrays of them. */

//! run rotate_members range 2
//!    inout (char 1 ?  short 2 3 ?  long 4  char 5 ?*15  float 6 7 8 9)*2
//!       -> (char 5 ?  short 3 2 ?  long -4  char 1 ?*15  float 9 8 7 6)*2
//!    out int 48 16 32
typedef struct {
   char tag;
   short pair[2];
   long wide;
} Inner;

typedef struct {
   Inner inner;
   char flag;
   float4 vector;
} Outer;

kernel void
rotate_members(global Outer *all, global int *sizes)
{
   global Outer *own = &all[get_global_id(0)];
   Outer old = *own;
   own->inner = (Inner){old.flag, {old.inner.pair[1], old.inner.pair[0]}, -old.inner.wide};
   own->flag = old.inner.tag;
   own->vector = old.vector.wzyx;
   if (get_global_id(0) == 1)
      vstore3((int3)(sizeof(Outer), sizeof(Inner), (global char *)&own->vector - (global char *)own), 0,
              sizes);
}
