/* An entry is a file named by the hash of its key: the value, then a checksum over value and name.
 *
 * Keeping to the limit must not cost a scan of the folder for each store. So a store appends a byte to a
 * ledger file for each page that it takes, which needs no lock, and the ledger's length tells when a scan is
 * due.
 */
#include "runtime/cache.h"

#include "compiler/compiler.h"
#include "runtime/environment.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <xxhash.h>

#define DEFAULT_LIMIT (UINT64_C(512) << 20)
#define PAGE 4096
#define HASH_DIGITS 32
#define SUFFIX ".clinker"
#define TEMPORARY_SUFFIX "-XXXXXX"

struct entry {
   char name[HASH_DIGITS + sizeof(SUFFIX TEMPORARY_SUFFIX)];
   struct timespec used;
   uint64_t pages;
};

static struct cache default_cache = {.limit = DEFAULT_LIMIT};

static void
make_folders(char *path)
{
   for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
      *slash = 0;
      mkdir(path, 0700);
      *slash = '/';
   }
   mkdir(path, 0700);
}

static void
find_default_folder(void)
{
   const char *chosen = environment_get()->cache;
   const char *base = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
   struct text path = {0};
   if (chosen)
      text_printf(&path, "%s", strcmp(chosen, "0") ? chosen : "");
   else if (base && *base == '/')
      text_printf(&path, "%s/clinker", base);
   else if (home && *home)
      text_printf(&path, "%s/.cache/clinker", home);

   if (path.length) {
      make_folders(path.data);
      default_cache.folder = realpath(path.data, NULL);
   }
   text_finish(&path);
}

const struct cache *
cache_default(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, find_default_folder);
   return &default_cache;
}

struct text
cache_key(const char *kind)
{
   struct text key = {0};
   text_printf(&key, "%s %s\n", kind, compiler_build_id);
   return key;
}

/* Also gives the seed of the entry's checksum, which ties the contents to the name. */
static bool
entry_path(const struct cache *cache, const struct text *key, char path[PATH_MAX], uint64_t *seed)
{
   if (!cache->folder || key->truncated)
      return false;
   XXH128_hash_t hash = XXH3_128bits(key->data, key->length);
   *seed = hash.low64;
   size_t length = snprintf(path, PATH_MAX, "%s/%016llx%016llx" SUFFIX, cache->folder,
                            (unsigned long long)hash.high64, (unsigned long long)hash.low64);
   return length + sizeof(TEMPORARY_SUFFIX) <= PATH_MAX;
}

static bool
strip_checksum(struct text *value, uint64_t seed)
{
   uint64_t checksum;
   if (value->truncated || value->length < sizeof(checksum))
      return false;
   value->length -= sizeof(checksum);
   memcpy(&checksum, value->data + value->length, sizeof(checksum));
   value->data[value->length] = 0;
   return checksum == XXH3_64bits_withSeed(value->data, value->length, seed);
}

static bool
read_own_file(const char *path, uint64_t limit, struct text *contents)
{
   int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
   if (file < 0)
      return false;
   struct stat status;
   bool own = fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
              (uint64_t)status.st_size <= limit;
   char chunk[4 * PAGE];
   for (ssize_t size; own && (size = read(file, chunk, sizeof(chunk))) > 0;)
      text_append(contents, chunk, size);
   if (own)
      futimens(file, NULL);
   close(file);
   return own;
}

bool
cache_load(const struct cache *cache, const struct text *key, struct text *value)
{
   char path[PATH_MAX];
   uint64_t seed;
   if (entry_path(cache, key, path, &seed) && read_own_file(path, cache->limit, value) &&
       strip_checksum(value, seed))
      return true;
   text_finish(value);
   *value = (struct text){0};
   return false;
}

/* The folder may hold the user's other files. What a dead writer left behind counts as an entry. */
static void
list_entries(DIR *folder, int descriptor, struct text *entries)
{
   for (struct dirent *file; (file = readdir(folder));) {
      struct entry entry = {0};
      struct stat status;
      size_t length = strlen(file->d_name);
      if (length >= sizeof(entry.name) || strspn(file->d_name, "0123456789abcdef") != HASH_DIGITS ||
          strncmp(file->d_name + HASH_DIGITS, SUFFIX, strlen(SUFFIX)) != 0 ||
          fstatat(descriptor, file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
         continue;
      memcpy(entry.name, file->d_name, length);
      entry.used = status.st_mtim;
      entry.pages = divide_up(status.st_size, PAGE);
      text_append(entries, &entry, sizeof(entry));
   }
}

static int
newest_first(const void *left, const void *right)
{
   const struct timespec *a = &((const struct entry *)left)->used, *b = &((const struct entry *)right)->used;
   if (a->tv_sec != b->tv_sec)
      return a->tv_sec < b->tv_sec ? 1 : -1;
   return (int)(b->tv_nsec - a->tv_nsec);
}

/* Returns the pages that stay. */
static uint64_t
evict(const char *path, uint64_t page_limit)
{
   int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
   if (descriptor < 0)
      return 0;
   DIR *folder = fdopendir(descriptor);
   if (!folder) {
      close(descriptor);
      return 0;
   }
   struct text listing = {0};
   list_entries(folder, descriptor, &listing);
   struct entry *entries = (struct entry *)listing.data;
   size_t count = listing.length / sizeof(*entries);
   if (count)
      qsort(entries, count, sizeof(*entries), newest_first);

   uint64_t kept = 0;
   for (size_t i = 0; i < count; i++) {
      if (kept + entries[i].pages <= page_limit)
         kept += entries[i].pages;
      else
         unlinkat(descriptor, entries[i].name, 0);
   }
   text_finish(&listing);
   closedir(folder);
   return kept;
}

/* Returns whether the pages are on the books. */
static bool
make_room(const struct cache *cache, uint64_t pages)
{
   char path[PATH_MAX];
   snprintf(path, sizeof(path), "%s/ledger" SUFFIX, cache->folder);
   int ledger = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
   if (ledger < 0)
      return false;

   /* An empty ledger may be one that was deleted, so it is checked against the folder too. */
   uint64_t limit = cache->limit / PAGE, booked = lseek(ledger, 0, SEEK_END);
   bool fits =
      (booked && booked + pages <= limit) || ftruncate(ledger, evict(cache->folder, limit * 3 / 4)) == 0;
   void *marks = calloc(pages, 1);
   fits = fits && marks && write(ledger, marks, pages) == (ssize_t)pages;
   free(marks);
   close(ledger);
   return fits;
}

void
cache_store(const struct cache *cache, const struct text *key, const struct text *value)
{
   char path[PATH_MAX], temporary[PATH_MAX + sizeof(TEMPORARY_SUFFIX)];
   uint64_t seed, size = value->length + sizeof(seed);
   if (value->truncated || size > cache->limit / 4 || !entry_path(cache, key, path, &seed) ||
       !make_room(cache, divide_up(size, PAGE)))
      return;

   snprintf(temporary, sizeof(temporary), "%s" TEMPORARY_SUFFIX, path);
   int file = mkostemp(temporary, O_CLOEXEC);
   if (file < 0)
      return;
   uint64_t checksum = XXH3_64bits_withSeed(value->data, value->length, seed);
   struct iovec parts[] = {{value->data, value->length}, {&checksum, sizeof(checksum)}};
   bool written = writev(file, parts, ARRAY_LENGTH(parts)) == (ssize_t)size;
   if (close(file) != 0 || !written || rename(temporary, path) != 0)
      unlink(temporary);
}
