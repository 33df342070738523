/* A binary search for each query: scattered loads and a return from inside the loop. */
int
place_of(int query, global const int *keys, int count)
{
   int low = 0, high = count - 1;
   while (low <= high) {
      int middle = low + (high - low) / 2;
      if (keys[middle] == query)
         return middle;
      if (keys[middle] < query)
         low = middle + 1;
      else
         high = middle - 1;
   }
   return -1;
}

kernel void
find(global int *places, global const int *queries, global const int *keys, int count)
{
   places[get_global_id(0)] = place_of(queries[get_global_id(0)], keys, count);
}
