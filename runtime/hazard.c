/* The sets are short and unordered. A full one widens a range, which can add a barrier but never lose one. */
#include "runtime/hazard.h"

static bool
overlaps(const struct hazard_set *set, const struct hazard_access *access)
{
   for (uint32_t i = 0; i < set->count; i++) {
      if (access->begin < set->ranges[i].end && set->ranges[i].begin < access->end)
         return true;
   }
   return false;
}

static void
add(struct hazard_set *set, const struct hazard_access *access)
{
   struct hazard_range *range = set->ranges, *end = range + set->count;
   while (range < end && (access->begin > range->end || range->begin > access->end))
      range++;

   if (range == end && set->count < HAZARD_MAX_RANGES) {
      set->ranges[set->count++] = (struct hazard_range){access->begin, access->end};
      return;
   }
   if (range == end)
      range--;
   range->begin = MIN(range->begin, access->begin);
   range->end = MAX(range->end, access->end);
}

static bool
touches_memory(const struct hazard_access *access)
{
   return access->access && access->begin < access->end;
}

static bool
conflicts(const struct hazard_tracker *tracker, const struct hazard_access *access)
{
   return overlaps(&tracker->written, access) ||
          ((access->access & COMPILER_ACCESS_WRITE) && overlaps(&tracker->read, access));
}

bool
hazard_admit(struct hazard_tracker *tracker, const struct hazard_access *accesses, uint32_t count)
{
   bool barrier = false;
   for (uint32_t i = 0; i < count && !barrier; i++)
      barrier = touches_memory(&accesses[i]) && conflicts(tracker, &accesses[i]);
   if (barrier)
      hazard_settle(tracker);

   for (uint32_t i = 0; i < count; i++) {
      if (touches_memory(&accesses[i]))
         add(accesses[i].access & COMPILER_ACCESS_WRITE ? &tracker->written : &tracker->read, &accesses[i]);
   }
   return barrier;
}

bool
hazard_settle(struct hazard_tracker *tracker)
{
   bool barrier = tracker->read.count || tracker->written.count;
   tracker->read.count = tracker->written.count = 0;
   return barrier;
}
