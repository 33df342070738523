/* What does not fit in the buffer is dropped, without harm to what does or to the next launch. */

//! run flood range 256  value int 400  out int 400*256  prints "7,7,7,7,7,7,7,7\n" overflows
//! run flood  value int 1  out int 1  prints "7,7,7,7,7,7,7,7\n"
kernel void
flood(int lines, global int *out)
{
   int attempts = 0;
   for (int i = 0; i < lines; i++) {
      int status = printf("%v8ld\n", (long8)7);
      attempts += status == 0 || status == -1;
   }
   out[get_global_id(0)] = attempts;
}
