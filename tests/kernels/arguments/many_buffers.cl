/* Twelve buffers at once, all of them chosen between at run time. */

//! run gather range 11
//!    out int 10..110:10
//!    in int 10  in int 20  in int 30  in int 40  in int 50  in int 60  in int 70  in int 80  in int 90  in
//!       int 100  in int 110
typedef global const int *Input;

kernel void
gather(global int *out, Input a, Input b, Input c, Input d, Input e, Input f, Input g, Input h, Input i,
       Input j, Input k)
{
   Input all[] = {a, b, c, d, e, f, g, h, i, j, k};
   out[get_global_id(0)] = *all[get_global_id(0)];
}
