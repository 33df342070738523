/* Vector comparisons give all ones, and selection looks at the top bit. */

//! run masks
//!    in int 1 5 -3 0
//!    in int 2 5 -4 7
//!    out int -1 0 0 -1,  0 0 0 -1,  -1 -1 -1 0,  2 5 -3 7,  1 5 -4 0,  1 0 1 0
kernel void
masks(global const int4 *left, global const int4 *right, global int4 *out)
{
   int4 a = *left, b = *right;
   out[0] = a < b;
   out[1] = !a;
   out[2] = a && b;
   out[3] = a < b ? b : a;
   out[4] = select(a, b, a);
   out[5] = (int4)(any(a), all(a), all(b != 0), any(a > 5));
}
