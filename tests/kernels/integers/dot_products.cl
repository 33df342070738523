/* Integer dot products in every mixture of signs, as vectors and packed, and their saturating sums. */
//! source-only
//! options "-cl-std=CL3.0"
//! require cl_khr_integer_dot_product

//! run products
//!    out int 64790 22 -490 -234  64790 22 -490 -234  -1 0x7fffffff 0x80000000 -224
//!    value uchar 255 1 2 3  value uchar 254 0 4 4
kernel void products(global int *out, uchar4 a, uchar4 b)
{
   out[0] = dot(a, b);
   out[1] = dot(as_char4(a), as_char4(b));
   out[2] = dot(a, as_char4(b));
   out[3] = dot(as_char4(a), b);
   out[4] = dot_4x8packed_uu_uint(as_uint(a), as_uint(b));
   out[5] = dot_4x8packed_ss_int(as_uint(a), as_uint(b));
   out[6] = dot_4x8packed_us_int(as_uint(a), as_uint(b));
   out[7] = dot_4x8packed_su_int(as_uint(a), as_uint(b));
   out[8] = dot_acc_sat(a, b, 0xffff8000u);
   out[9] = dot_acc_sat_4x8packed_ss_int(as_uint(a), as_uint(b), INT_MAX - 5);
   out[10] = dot_acc_sat(a, as_char4(b), INT_MIN + 5);
   out[11] = dot_acc_sat_4x8packed_su_int(as_uint(a), as_uint(b), 10);
}
