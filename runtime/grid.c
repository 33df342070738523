/* The arithmetic of launches, apart from any device. */
#include "runtime/grid.h"

/* Drivers count the groups of a dispatch in a 32-bit integer. */
#define MAX_GROUPS_IN_DISPATCH (UINT32_C(1) << 30)

/* Small ranges get smaller groups, so that every compute unit has some. */
static uint32_t
wanted_group_size(const struct grid_limits *limits, const size_t size[3])
{
   uint64_t items = 1;
   for (int i = 0; i < 3; i++)
      items *= MIN(size[i], UINT32_C(1) << 20);
   uint32_t wanted = limits->preferred_group_size;
   while (wanted > limits->subgroup_size && items < (uint64_t)wanted * limits->compute_units)
      wanted /= 2;
   return wanted;
}

/* The largest divisor up to `limit`, unless one of at least a quarter of that leaves no lane idle. */
static uint32_t
choose_divisor(uint64_t size, uint32_t limit, uint32_t lanes)
{
   uint32_t largest = 1;
   for (uint32_t divisor = MIN(size, limit); divisor > largest / 4; divisor--) {
      if (size % divisor)
         continue;
      if (divisor % lanes == 0)
         return divisor;
      largest = MAX(largest, divisor);
   }
   return largest;
}

void
grid_choose_local_size(const struct grid_limits *limits, const size_t size[3], uint32_t local_size[3])
{
   uint32_t room = wanted_group_size(limits, size);
   for (int i = 0; i < 3; i++) {
      local_size[i] =
         choose_divisor(size[i], MIN(room, limits->max_local_size[i]), i ? 1 : limits->subgroup_size);
      room /= local_size[i];
   }
}

uint32_t
grid_split(const size_t size[3], const uint32_t local_size[3], struct grid_region regions[GRID_MAX_REGIONS])
{
   uint64_t whole[3];
   uint32_t rest[3], count = 0;
   for (int i = 0; i < 3; i++) {
      whole[i] = size[i] / local_size[i];
      rest[i] = size[i] % local_size[i];
   }
   for (uint32_t edges = 0; edges < GRID_MAX_REGIONS; edges++) {
      struct grid_region *region = &regions[count];
      bool exists = true;
      for (int i = 0; i < 3 && exists; i++) {
         bool edge = edges >> i & 1;
         region->local_size[i] = edge ? rest[i] : local_size[i];
         region->first_group[i] = edge ? whole[i] : 0;
         region->group_count[i] = edge ? 1 : whole[i];
         exists = region->local_size[i] && region->group_count[i];
      }
      count += exists;
   }
   return count;
}

static bool
step(const uint64_t group_count[3], struct grid_dispatch *dispatch)
{
   for (int i = 0; i < 3; i++) {
      dispatch->base[i] += dispatch->count[i];
      if (dispatch->base[i] < group_count[i])
         return true;
      dispatch->base[i] = 0;
   }
   return false;
}

bool
grid_next_dispatch(const struct grid_limits *limits, const uint64_t group_count[3],
                   struct grid_dispatch *dispatch)
{
   if (dispatch->count[0] && !step(group_count, dispatch))
      return false;

   uint32_t room = MAX_GROUPS_IN_DISPATCH;
   for (int i = 0; i < 3; i++) {
      uint32_t stride = MIN(group_count[i], MIN(limits->max_group_count[i], room));
      dispatch->count[i] = MIN(stride, group_count[i] - dispatch->base[i]);
      room /= stride;
   }
   return true;
}
