//! run copy  out uchar "é" 0
/* A file as an editor may save it: a byte-order mark, CRLF, and text beyond ASCII (π, 日本語). */
#define COPY(i) \
   out[i] = text[i]

constant char text[] = "é";

kernel void copy(global char *out)
{
   COPY(0), COPY(1), COPY(2);
}
