/* The disk cache: byte strings under byte-string keys, shared by the threads and processes of one user.
 *
 * It is only ever a shortcut. An entry that is damaged or someone else's is a miss, a store that fails is
 * dropped, and any file may be deleted at any time.
 */
#pragma once

#include "util/text.h"

struct cache {
   char *folder;   /* Null for a cache that holds nothing. */
   uint64_t limit; /* Bytes. Past it, the entries that were used longest ago go. */
};

/* The one that CLINKER_CACHE selects. Its folder is made on first use. */
const struct cache *cache_default(void);

/* Starts a key with what every entry depends on: its kind and the build of the compiler. */
struct text cache_key(const char *kind);

/* Both do nothing with a truncated key or value. `value` is empty before a load, and after a miss. */
bool cache_load(const struct cache *cache, const struct text *key, struct text *value);
void cache_store(const struct cache *cache, const struct text *key, const struct text *value);
