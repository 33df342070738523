/* Structs come back from functions, are chosen between, and are assigned to themselves. */

//! run order range 3
//!    inout int 5 float 0.5 int 2 float 1.5,  int 1 float 2.5 int 9 float 3.5,  int 4 float 4.5 int 4 float
//!       5.5
//!       -> int 2 float 1.5 int 5 float 0.5,  int 1 float 2.5 int 9 float 3.5,  int 4 float 4.5 int 4 float
//!       5.5
typedef struct {
   int key;
   float value;
} Entry;

typedef struct {
   Entry first, second;
} Pair;

Pair
swapped(Pair pair)
{
   return (Pair){pair.second, pair.first};
}

kernel void
order(global Pair *pairs)
{
   Pair pair = pairs[get_global_id(0)];
   pair = pair.first.key > pair.second.key ? swapped(pair) : pair;
   pairs[get_global_id(0)] = pair;
}
