/* The table of --time: stages in the order of their first run. */
#include "compiler/clinkerc/clinkerc.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static struct stage {
   char name[64];
   uint32_t runs;
   uint64_t nanoseconds;
} stages[256];

static uint32_t stage_count;

uint64_t
timing_now(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Returns the first unused entry for a new name. */
static struct stage *
find_stage(const char *name)
{
   struct stage *stage = stages;
   while (stage < stages + stage_count && strcmp(stage->name, name) != 0)
      stage++;
   return stage;
}

bool
timing_has_run(const char *name)
{
   return find_stage(name) < stages + stage_count;
}

void
timing_add(void *data, const char *name, uint64_t nanoseconds)
{
   struct stage *stage = find_stage(name);
   if (stage == stages + stage_count) {
      assert(stage_count < ARRAY_LENGTH(stages));
      stage_count++;
      snprintf(stage->name, sizeof(stage->name), "%s", name);
   }
   stage->runs++;
   stage->nanoseconds += nanoseconds;
}

void
timing_print(void)
{
   uint64_t total = 0;
   printf("%-28s %6s %10s\n", "stage", "runs", "ms");
   for (const struct stage *stage = stages; stage < stages + stage_count; stage++) {
      printf("%-28s %6u %10.3f\n", stage->name, stage->runs, (double)stage->nanoseconds / 1e6);
      total += stage->nanoseconds;
   }
   printf("%-28s %6s %10.3f\n", "total", "", (double)total / 1e6);
}
