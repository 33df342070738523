/* A struct argument can be indexed at run time and changed, and each work-item has its own copy. */

//! run look_up range 4
//!    value char 7
//!    value char 1 2 3 ?  int 10 20 30 40  short 5 6 7 8 ?*2  long 1000
//!    out long 1016 1028 1040 1049
typedef struct {
   char bytes[3];
   int words[4];
   short grid[2][2];
   long base;
} Table;

kernel void
look_up(char unused, Table table, global long *out)
{
   size_t i = get_global_id(0);
   out[i] = table.base + table.bytes[i % 3] + table.words[i] + table.grid[i / 2][i % 2];
}

//! run change range 4
//!    value char 1 2 3 ?  int 10 20 30 40  short 5 6 7 8 ?*2  long 1000
//!    out int 90 80 70 60
int
drain(Table table)
{
   int sum = 0;
   for (int i = 0; i < 4; i++) {
      sum += table.words[i];
      table.words[i] = -1;
   }
   return sum;
}

kernel void
change(Table table, global int *out)
{
   table.words[get_global_id(0)] = 0;
   out[get_global_id(0)] = (drain(table) + drain(table)) / 2;
}
