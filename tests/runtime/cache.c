/* The disk cache, in a folder of the test's own. */
#include "runtime/cache.h"

#include "tests/runtime/unit.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define VALUE_SIZE 8000 /* Two pages. */
#define LIMIT (40 * 4096)
#define ENTRIES "????????????????????????????????.clinker*"

static struct cache cache;

static int
enter_folder(void **state)
{
   char name[] = "cache test XXXXXX";
   assert_non_null(mkdtemp(name));
   cache = (struct cache){realpath(name, NULL), LIMIT};
   return chdir(name);
}

static glob_t
find(const char *pattern)
{
   glob_t files = {0};
   glob(pattern, 0, NULL, &files);
   return files;
}

static void
remove_files(const char *pattern)
{
   glob_t files = find(pattern);
   for (size_t i = 0; i < files.gl_pathc; i++)
      unlink(files.gl_pathv[i]);
   globfree(&files);
}

static int
leave_folder(void **state)
{
   remove_files("*");
   int failed = chdir("..") || rmdir(cache.folder);
   free(cache.folder);
   return failed;
}

static void
store(int number)
{
   char bytes[VALUE_SIZE];
   memset(bytes, number, sizeof(bytes));
   cache_store(&cache, &(struct text){(char *)&number, sizeof(number)}, &(struct text){bytes, sizeof(bytes)});
}

/* A hit must be right. */
static bool
load(int number)
{
   char bytes[VALUE_SIZE];
   memset(bytes, number, sizeof(bytes));
   struct text value = {0};
   bool hit = cache_load(&cache, &(struct text){(char *)&number, sizeof(number)}, &value);
   if (value.length != (hit ? sizeof(bytes) : 0) || (hit && memcmp(value.data, bytes, sizeof(bytes)) != 0))
      abort();
   text_finish(&value);
   return hit;
}

static size_t
count_entries(void)
{
   glob_t files = find(ENTRIES);
   size_t count = files.gl_pathc;
   globfree(&files);
   return count;
}

static void
gives_back_what_was_stored(void **state)
{
   assert_false(load(1));
   store(1);
   store(2);
   assert_true(load(1) && load(2));
   assert_false(load(3));

   glob_t files = find("*");
   for (size_t i = 0; i < files.gl_pathc; i++) {
      struct stat status;
      assert_int_equal(stat(files.gl_pathv[i], &status), 0);
      assert_int_equal(status.st_mode & 077, 0);
   }
   globfree(&files);
}

static void
damage_is_a_miss(void **state)
{
   store(1);
   glob_t files = find(ENTRIES);
   const off_t places[] = {0, 5, VALUE_SIZE / 2, VALUE_SIZE, VALUE_SIZE + 7};
   for (size_t i = 0; i < 2 * ARRAY_LENGTH(places); i++) {
      int file = open(files.gl_pathv[0], O_WRONLY);
      assert_true(i % 2 ? ftruncate(file, places[i / 2]) == 0 : pwrite(file, "xy", 2, places[i / 2]) == 2);
      close(file);
      assert_false(load(1));
      store(1);
      assert_true(load(1));
   }
   globfree(&files);
}

static void
an_entry_under_another_name_is_a_miss(void **state)
{
   store(1);
   store(2);
   glob_t files = find(ENTRIES);
   assert_int_equal(rename(files.gl_pathv[0], files.gl_pathv[1]), 0);
   assert_false(load(1) || load(2));
   globfree(&files);
}

/* Stands in for the passing of time, which file systems count coarsely. */
static void
age_entries(void)
{
   glob_t files = find(ENTRIES);
   for (size_t i = 0; i < files.gl_pathc; i++) {
      struct stat status;
      assert_int_equal(stat(files.gl_pathv[i], &status), 0);
      status.st_mtim.tv_sec--;
      utimensat(AT_FDCWD, files.gl_pathv[i], (struct timespec[]){status.st_mtim, status.st_mtim}, 0);
   }
   globfree(&files);
}

static void
evicts_only_its_own_least_used(void **state)
{
   const char *other = "0123456789abcdef0123456789abcdef";
   close(creat(other, 0600));
   for (int i = 0; i < 100; i++) {
      age_entries();
      store(i);
      assert_true(load(0) && load(i));
      assert_in_range(count_entries(), MIN(i, 10), LIMIT / VALUE_SIZE);
      if (i == 50)
         remove_files("ledger*");
   }
   assert_false(load(1));
   assert_int_equal(access(other, F_OK), 0);
}

static void
processes_share_it(void **state)
{
   for (int process = 0; process < 4; process++) {
      if (fork())
         continue;
      for (int i = 0; i < 300; i++) {
         if (!load((i * (process + 1)) % 30))
            store((i * (process + 1)) % 30);
      }
      _exit(0);
   }
   for (int status; wait(&status) > 0;)
      assert_int_equal(status, 0);
   assert_true(count_entries() > 0);
}

static void
works_without_a_folder(void **state)
{
   char *folder = cache.folder, *unusable[] = {NULL, "missing"};
   for (size_t i = 0; i < ARRAY_LENGTH(unusable); i++) {
      cache.folder = unusable[i];
      store(1);
      assert_false(load(1));
   }
   cache.folder = folder;
}

int
main(void)
{
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
   const struct CMUnitTest tests[] = {
      IN_FOLDER(gives_back_what_was_stored),
      IN_FOLDER(damage_is_a_miss),
      IN_FOLDER(an_entry_under_another_name_is_a_miss),
      IN_FOLDER(evicts_only_its_own_least_used),
      IN_FOLDER(processes_share_it),
      IN_FOLDER(works_without_a_folder),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
