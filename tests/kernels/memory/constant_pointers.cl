/* Constant tables may point to other tables, into their middles, and to text. */

//! run follow range 3  out int 2 111,  30 119,  -1 114
constant int small[] = {1, 2}, large[] = {10, 20, 30};
constant struct {
   char index;
   constant int *values;
   constant char *name;
} directory[] = {{1, small, "one"}, {1, &large[1], "two"}, {0, 0, "three"}};

kernel void
follow(global int2 *out)
{
   size_t i = get_global_id(0);
   out[i].x = directory[i].values ? directory[i].values[directory[i].index] : -1;
   out[i].y = directory[i].name[i];
}
