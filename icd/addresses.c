/* A search tree of ranges that do not overlap. */
#include "icd/addresses.h"

#include <search.h>

static int
compare(const void *first, const void *second)
{
   const struct address_range *one = first, *other = second;
   if (one->space != other->space)
      return one->space - other->space;
   if (one->start < other->start)
      return other->start - one->start < one->size ? 0 : -1;
   return one->start - other->start < other->size ? 0 : 1;
}

bool
address_map_insert(struct address_map *map, const struct address_range *range)
{
   pthread_mutex_lock(&map->lock);
   void *root = map->root;
   bool inserted = tsearch(range, &root, compare);
   map->root = root;
   pthread_mutex_unlock(&map->lock);
   return inserted;
}

void
address_map_remove(struct address_map *map, const struct address_range *range)
{
   pthread_mutex_lock(&map->lock);
   void *root = map->root;
   tdelete(range, &root, compare);
   map->root = root;
   pthread_mutex_unlock(&map->lock);
}

struct location
address_map_find(struct address_map *map, int space, uint64_t address)
{
   /* Every read and write asks, and most contexts never hold a range. */
   struct location location = {0};
   if (!map->root)
      return location;

   pthread_mutex_lock(&map->lock);
   void *root = map->root;
   const struct address_range **node = tfind(&(struct address_range){space, address, 1}, &root, compare);
   if (node)
      location = (struct location){(*node)->buffer, address - (*node)->start};
   pthread_mutex_unlock(&map->lock);
   return location;
}
