/* A record is a series of pairs of fields: a path, and what was observed there. */
#include "compiler/frontend/dependencies.h"

#include "compiler/frontend/frontend.h"
#include "compiler/frontend/message.h"

#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

enum frontend_path_kind
frontend_path_kind(const char *path)
{
   struct stat status;
   if (stat(path, &status))
      return FRONTEND_PATH_MISSING;
   if (S_ISDIR(status.st_mode))
      return FRONTEND_PATH_FOLDER;
   return S_ISREG(status.st_mode) ? FRONTEND_PATH_FILE : FRONTEND_PATH_MISSING;
}

static void
observe(struct text *record, const char *path, const void *observation, size_t size)
{
   frontend_field_append(record, path, strlen(path));
   frontend_field_append(record, observation, size);
}

void
frontend_depend_on_kind(struct text *record, const char *path, enum frontend_path_kind kind)
{
   observe(record, path, &(uint8_t){kind}, 1);
}

void
frontend_depend_on_contents(struct text *record, const char *path, const void *contents, size_t size)
{
   XXH128_hash_t hash = XXH3_128bits(contents, size);
   observe(record, path, &hash, sizeof(hash));
}

void
frontend_depend_on_clock(struct text *record)
{
   observe(record, "", NULL, 0);
}

static bool
observation_holds(const char *path, struct frontend_field observation)
{
   enum frontend_path_kind kind = frontend_path_kind(path);
   if (observation.size == 1)
      return (uint8_t)observation.data[0] == kind;
   if (observation.size != sizeof(XXH128_hash_t) || kind != FRONTEND_PATH_FILE)
      return false;

   struct text contents = {0};
   bool readable = text_append_file(&contents, path);
   XXH128_hash_t hash = XXH3_128bits(contents.data, contents.length);
   text_finish(&contents);
   return readable && !memcmp(&hash, observation.data, observation.size);
}

bool
frontend_dependencies_hold(const void *dependencies, size_t size)
{
   struct frontend_field rest = {dependencies, size}, path, observation;
   while (rest.size) {
      if (!frontend_field_take(&rest, &path) || !frontend_field_take(&rest, &observation) ||
          !observation_holds(path.data, observation))
         return false;
   }
   return true;
}
