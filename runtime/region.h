/* Walks a rectangular transfer as the fewest contiguous pieces. */
#pragma once

#include "runtime/queue.h"

struct piece {
   size_t source, destination, size;
};

struct region_cursor {
   struct runtime_transfer transfer;
   size_t column, row, slice;
};

struct region_cursor region_start(const struct runtime_transfer *transfer);

/* Gives the next piece, cut to `max_size`. Returns false after the last. */
bool region_next(struct region_cursor *cursor, size_t max_size, struct piece *piece);

void region_copy(void *destination, const void *source, const struct runtime_transfer *transfer);

static inline size_t
region_size(const size_t region[3])
{
   return region[0] * region[1] * region[2];
}

/* From the first byte to just past the last. */
static inline size_t
region_span(const struct runtime_layout *layout, const size_t region[3])
{
   return region[0] + (region[1] - 1) * layout->row_pitch + (region[2] - 1) * layout->slice_pitch;
}
