/* Cases that fall through, share code or are far apart, on narrow and wide selectors and inside loops. */

//! run fall_through range 7  in int 0 1 2 3 -5 1000000 7  out int 111 110 110 100 5 1005 1005
kernel void
fall_through(global const int *in, global int *out)
{
   int total = 0;
   switch (in[get_global_id(0)]) {
   case 0: total += 1;
   case 1:
   case 2: total += 10;
   case 3: total += 100; break;
   default:
   case 1000000: total += 1000;
   case -5: total += 5;
   }
   out[get_global_id(0)] = total;
}

//! run wide range 4  in long 1 0x100000001 -1 0xffffffff  out int 11 12 23 20
kernel void
wide(global const long *in, global int *out)
{
   int total = 0;
   switch (in[get_global_id(0)]) {
   case 1: total = 1; break;
   case 0x100000001: total = 2; break;
   case -1: total = 3; break;
   }
   switch ((char)in[get_global_id(0)]) {
   case 1: total += 10; break;
   case -1: total += 20; break;
   }
   out[get_global_id(0)] = total;
}

//! run in_a_loop range 9  out int 0 0 2 24 248 248 498 -498 -498
kernel void
in_a_loop(global int *out)
{
   int total = 0;
   for (int i = 0; i < get_global_id(0); i++) {
      switch (i % 4) {
      case 0: continue;
      case 1: total += 1; break;
      case 2:
         if (i > 5) {
            out[get_global_id(0)] = -total;
            return;
         }
         total += 10;
         break;
      default: total += 100;
      }
      total *= 2;
   }
   out[get_global_id(0)] = total;
}
