/* A hash map from byte strings to pointers, in an arena. All zeros is an empty map. Keys are copied. */
#pragma once

#include "util/arena.h"

struct map {
   struct map_entry *entries;
   uint32_t count, capacity;
};

/* Returns the key's value, or null. */
void *map_find(const struct map *map, const void *key, size_t key_size);

/* Returns where the key's value is kept, null for a new key. The place is good until the next insertion. */
void **map_insert(struct arena *arena, struct map *map, const void *key, size_t key_size);
