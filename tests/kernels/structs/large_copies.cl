/* Copying and clearing kilobytes, of a size that is no multiple of a word, through every space. */

//! run relay range 2 group 1
//!    in (uchar 0..250 7)*16 1 2 3,  (uchar 9..255 0*5)*16 4 5 6
//!    out uchar 99 1..250 7 (0..250 7)*15 1 2 3,  9 99 11..255 0*5 (9..255 0*5)*15 4 5 6
typedef struct {
   uchar bytes[4035];
} Block;

kernel void
relay(constant Block *in, global Block *out)
{
   local Block shared;
   size_t i = get_global_id(0);
   Block own = in[i];
   own.bytes[i] = 99;
   shared = own;
   barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = shared;
}

//! run clear
//!    value int 700
//!    out int 0*700 1 0*299
//!    inout int 1..2000 -> 1001..2000 1001..2000
typedef struct {
   int words[1000];
} Page;

kernel void
clear(int index, global Page *out, global Page *pair)
{
   Page page = {0};
   page.words[index] = 1;
   *out = page;
   pair[0] = pair[1];
}
