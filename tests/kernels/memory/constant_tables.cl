/* Tables of scalars, vectors, structs and text, at program and at kernel scope. */

//! run look_up range 3
//!    out long -1 10 104 7 5000000000 0 1,  2 21 101 8 -6 0 2,  -3 32 121 0 0 9 4
constant char bytes[] = {-1, 2, -3};
constant int3 vectors[] = {(int3)(10, 11, 12), (int3)(20, 21, 22), (int3)(30, 31, 32)};
constant char text[] = "hey";
constant struct {
   short tag;
   long value;
} records[3] = {{7, 5000000000}, {8, -6}};
constant int sparse[3000] = {[2000] = 9};

kernel void
look_up(global long *out)
{
   constant float halves[] = {0.5f, 1, 2};
   size_t i = get_global_id(0);
   out += 7 * i;
   *out++ = bytes[i], *out++ = vectors[i][i], *out++ = text[i], *out++ = records[i].tag;
   *out++ = records[i].value, *out++ = sparse[1000 * i], *out++ = 2 * halves[i];
}
