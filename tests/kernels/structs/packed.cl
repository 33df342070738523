/* Members of a packed struct are at any address, in every space and as an argument. */

//! run accumulate range 3 group 3
//!    value char 1 int 0x01010101 short 2 long 0x100000001 float 0.5
//!    inout (char 10 int 0x10203040 short 300 long -2 float 1)*3
//!       -> (char 11 int 0x11213141 short 302 long 0xffffffff float 1.5)*3
typedef struct __attribute__((packed)) {
   char c;
   int i;
   short s;
   long l;
   float f;
} Packed;

kernel void
accumulate(Packed step, global Packed *all)
{
   local Packed shared[3];
   size_t own = get_local_id(0);
   shared[own] = all[own];
   shared[own].i += step.i;
   shared[own].l += step.l;
   barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

   Packed copies[2] = {step, shared[2 - own]};
   copies[step.c].s += step.s;
   all[own] = copies[1];
   all[own].c += step.c;
   all[own].f += step.f;
}
