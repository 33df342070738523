/* Quotients round towards zero and remainders take the dividend's sign, which Vulkan does not promise.
 * Vectors are not promoted, so they divide at their own width.
 */

//! run on_char
//!    in char 7 -7 7 -7 0 -1 -128 127
//!    in char 2 2 -2 -2 -5 127 3 -128
//!    out char 3 -3 -3 3 0 0 -42 0,  1 -1 1 -1 0 -1 -2 127
//! run on_short
//!    in short 7 -7 7 -7 0 -1 -128 127
//!    in short 2 2 -2 -2 -5 127 3 -128
//!    out short 3 -3 -3 3 0 0 -42 0,  1 -1 1 -1 0 -1 -2 127
//! run on_int
//!    in int 7 -7 7 -7 0 -1 -128 127
//!    in int 2 2 -2 -2 -5 127 3 -128
//!    out int 3 -3 -3 3 0 0 -42 0,  1 -1 1 -1 0 -1 -2 127
//! run on_long
//!    in long 7 -7 7 -7 0 -1 -128 127
//!    in long 2 2 -2 -2 -5 127 3 -128
//!    out long 3 -3 -3 3 0 0 -42 0,  1 -1 1 -1 0 -1 -2 127

#define DIVIDE(type)                                                                                         \
   kernel void on_##type(global const type##8 * a, global const type##8 * b, global type##8 * out)           \
   {                                                                                                         \
      out[0] = *a / *b;                                                                                      \
      out[1] = *a % *b;                                                                                      \
   }

DIVIDE(char)
DIVIDE(short)
DIVIDE(int)
DIVIDE(long)
