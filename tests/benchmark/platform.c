/* Finds the platforms in a child process, and separates them by giving each a manifest folder of its own. */
#include "tests/benchmark/platform.h"

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = P_tmpdir "/clinker-benchmark-XXXXXX";
static pid_t scratch_owner;

static int
remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
   return remove(path);
}

static void
remove_scratch(void)
{
   if (getpid() == scratch_owner)
      nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void
create_folder(char path[PATH_MAX])
{
   snprintf(path, PATH_MAX, "%s/XXXXXX", scratch);
   if (!mkdtemp(path))
      fail_with("cannot create %s: %m", path);
}

static void
use_caches(const char *folder)
{
   static const char *const variables[] = {
      "XDG_CACHE_HOME",
      "CLINKER_CACHE",
      "MESA_SHADER_CACHE_DIR",
      "POCL_CACHE_DIR",
   };
   struct text path = {0};
   text_printf(&path, "%s/cache", folder);
   for (size_t i = 0; i < ARRAY_LENGTH(variables); i++)
      setenv(variables[i], text_string(&path), true);
   text_finish(&path);
}

void
platform_renew_caches(void)
{
   char folder[PATH_MAX];
   create_folder(folder);
   use_caches(folder);
}

/* Every object of a driver starts with a pointer to its dispatch table, which lies in the driver's library.
 */
static void
write_manifest(const struct platform *platform, cl_platform_id id)
{
   Dl_info library;
   if (!dladdr(*(void **)id, &library))
      fail_with("cannot tell which library %s comes from", platform->name);

   struct text path = {0};
   text_printf(&path, "%s/only.icd", platform->folder);
   FILE *manifest = fopen(text_string(&path), "w");
   if (!manifest || fprintf(manifest, "%s\n", library.dli_fname) < 0 || fclose(manifest))
      fail_with("cannot write %s: %m", text_string(&path));
   text_finish(&path);
}

static void
list_platforms(struct platforms *platforms)
{
   cl_platform_id ids[MAX_PLATFORMS];
   cl_uint count;
   platform_renew_caches();
   if (clGetPlatformIDs(MAX_PLATFORMS, ids, &count) != CL_SUCCESS)
      return;

   for (cl_uint i = 0; i < MIN(count, MAX_PLATFORMS); i++) {
      cl_device_id device;
      if (clGetDeviceIDs(ids[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
         continue;
      struct platform *platform = &platforms->all[platforms->count++];
      CL_CHECK(clGetPlatformInfo(ids[i], CL_PLATFORM_NAME, sizeof(platform->name), platform->name, NULL));
      CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof(platform->device), platform->device, NULL));
      CL_CHECK(clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof(platform->driver), platform->driver, NULL));
      create_folder(platform->folder);
      write_manifest(platform, ids[i]);
   }
}

struct platforms
platforms_find(void)
{
   struct platforms *shared =
      mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
   if (shared == MAP_FAILED || !mkdtemp(scratch))
      fail_with("cannot make room for the list of platforms: %m");
   scratch_owner = getpid();
   atexit(remove_scratch);

   const pid_t child = fork();
   if (child == 0) {
      list_platforms(shared);
      exit(EXIT_SUCCESS);
   }
   int status;
   if (child < 0 || waitpid(child, &status, 0) < 0 || status)
      fail_with("cannot list the platforms");

   const struct platforms platforms = *shared;
   munmap(shared, sizeof(*shared));
   return platforms;
}

struct host
platform_open(const struct platform *platform)
{
   setenv("OCL_ICD_VENDORS", platform->folder, true);
   unsetenv("OCL_ICD_FILENAMES");
   use_caches(platform->folder);

   const struct host host = host_open(NULL);
   char name[sizeof(platform->name)];
   CL_CHECK(clGetPlatformInfo(host.platform, CL_PLATFORM_NAME, sizeof(name), name, NULL));
   if (strcmp(name, platform->name) != 0)
      fail_with("%s shares its library with %s and cannot be loaded alone", platform->name, name);
   return host;
}
