#include "util/map.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct map_entry {
   const void *key; /* Null in a free entry. */
   void *value;
   uint32_t key_size;
   uint32_t hash;
};

static struct map_entry *
probe(const struct map *map, const void *key, size_t key_size, uint32_t hash)
{
   for (uint32_t index = hash;; index++) {
      struct map_entry *entry = &map->entries[index & (map->capacity - 1)];
      if (!entry->key ||
          (entry->hash == hash && entry->key_size == key_size && memcmp(entry->key, key, key_size) == 0))
         return entry;
   }
}

static void
grow(struct arena *arena, struct map *map)
{
   struct map grown = {.count = map->count, .capacity = MAX(map->capacity * 2, 16)};
   grown.entries = arena_new_array(arena, struct map_entry, grown.capacity);

   for (uint32_t i = 0; i < map->capacity; i++) {
      const struct map_entry *entry = &map->entries[i];
      if (entry->key)
         *probe(&grown, entry->key, entry->key_size, entry->hash) = *entry;
   }
   *map = grown;
}

void *
map_find(const struct map *map, const void *key, size_t key_size)
{
   return map->count ? probe(map, key, key_size, (uint32_t)XXH3_64bits(key, key_size))->value : NULL;
}

void **
map_insert(struct arena *arena, struct map *map, const void *key, size_t key_size)
{
   if (map->count >= map->capacity / 2)
      grow(arena, map);

   uint32_t hash = (uint32_t)XXH3_64bits(key, key_size);
   struct map_entry *entry = probe(map, key, key_size, hash);
   if (!entry->key) {
      *entry = (struct map_entry){
         .key = arena_copy(arena, key, key_size), .key_size = (uint32_t)key_size, .hash = hash};
      map->count++;
   }
   return &entry->value;
}
