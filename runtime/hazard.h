/* Decides where barriers go: only between commands that touch the same bytes, one of them writing.
 *
 * A barrier orders everything before it against everything after, transfers, kernels and the host alike. So
 * the tracker remembers only the ranges touched since the last one. All zeros is a tracker that has seen
 * nothing.
 */
#pragma once

#include "compiler/shader.h"
#include "util/macros.h"

#define HAZARD_MAX_RANGES 32

struct hazard_access {
   uint64_t begin, end; /* Addresses on the device. */
   uint32_t access;     /* enum compiler_access; 0 for none. */
};

struct hazard_set {
   uint32_t count;
   struct hazard_range {
      uint64_t begin, end;
   } ranges[HAZARD_MAX_RANGES];
};

struct hazard_tracker {
   struct hazard_set read, written;
};

/* What a pointer of unknown origin may touch. */
static inline struct hazard_access
hazard_anywhere(uint32_t access)
{
   return (struct hazard_access){0, UINT64_MAX, access};
}

/* Notes the accesses of the next command, and returns whether a barrier must precede it. */
bool hazard_admit(struct hazard_tracker *tracker, const struct hazard_access *accesses, uint32_t count);

/* Returns whether a barrier must follow the commands so far, before the host or a later batch touches
 * anything. */
bool hazard_settle(struct hazard_tracker *tracker);
