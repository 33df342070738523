/* More argument bytes than any device has push constants, with a pointer and a narrow value after them. */

//! run gather range 3
//!    value long 1..16  value int 100..199  value long 21..36  value char -1
//!    out long 1 100 36 -1,  1 149 36 -1,  1 198 36 -1
//! run gather range 3
//!    value long 2..17  value int 200..299  value long 22..37  value char -2
//!    out long 2 200 37 -2,  2 249 37 -2,  2 298 37 -2
typedef struct {
   int words[100];
} Large;

kernel void
gather(long16 first, Large large, long16 second, char last, global long4 *out)
{
   out[get_global_id(0)] = (long4)(first.s0, large.words[49 * get_global_id(0)], second.sf, last);
}
