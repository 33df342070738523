/* Cuts a range of work-items into groups, and the groups into dispatches that the device accepts. */
#pragma once

#include "util/macros.h"

struct grid_limits {
   uint32_t max_group_count[3];
   uint32_t max_local_size[3];
   uint32_t preferred_group_size; /* A power of two. */
   uint32_t subgroup_size;
   uint32_t compute_units;
};

/* The local size divides `size`, which has no zeros. */
void grid_choose_local_size(const struct grid_limits *limits, const size_t size[3], uint32_t local_size[3]);

/* Groups of one size. A range that its local size does not divide has smaller ones along its far edges. */
struct grid_region {
   uint32_t local_size[3];
   uint64_t first_group[3], group_count[3];
};

#define GRID_MAX_REGIONS 8

/* Returns how many there are. */
uint32_t grid_split(const size_t size[3], const uint32_t local_size[3],
                    struct grid_region regions[GRID_MAX_REGIONS]);

struct grid_dispatch {
   uint64_t base[3];
   uint32_t count[3];
};

/* Steps from all zeros through dispatches that cover each group once. Returns false after the last. */
bool grid_next_dispatch(const struct grid_limits *limits, const uint64_t group_count[3],
                        struct grid_dispatch *dispatch);
