/* Rows, and then slices, that follow each other on both sides are merged before the walk. */
#include "runtime/region.h"

#include <string.h>

struct region_cursor
region_start(const struct runtime_transfer *transfer)
{
   struct region_cursor cursor = {*transfer};
   const struct runtime_layout *source = &transfer->source, *destination = &transfer->destination;
   size_t *region = cursor.transfer.region;
   if (source->row_pitch == region[0] && destination->row_pitch == region[0]) {
      region[0] *= region[1];
      region[1] = 1;
   }
   if (region[1] == 1 && source->slice_pitch == region[0] && destination->slice_pitch == region[0]) {
      region[0] *= region[2];
      region[2] = 1;
   }
   return cursor;
}

static size_t
position(const struct region_cursor *cursor, const struct runtime_layout *layout)
{
   return layout->offset + cursor->column + cursor->row * layout->row_pitch +
          cursor->slice * layout->slice_pitch;
}

bool
region_next(struct region_cursor *cursor, size_t max_size, struct piece *piece)
{
   const struct runtime_transfer *transfer = &cursor->transfer;
   if (cursor->slice == transfer->region[2])
      return false;
   *piece = (struct piece){position(cursor, &transfer->source), position(cursor, &transfer->destination),
                           MIN(max_size, transfer->region[0] - cursor->column)};

   cursor->column += piece->size;
   if (cursor->column == transfer->region[0]) {
      cursor->column = 0;
      cursor->row++;
   }
   if (cursor->row == transfer->region[1]) {
      cursor->row = 0;
      cursor->slice++;
   }
   return true;
}

/* A buffer that lives in the application's memory may be read into, or written from, that very memory. */
void
region_copy(void *destination, const void *source, const struct runtime_transfer *transfer)
{
   struct region_cursor cursor = region_start(transfer);
   for (struct piece piece; region_next(&cursor, SIZE_MAX, &piece);)
      memmove((char *)destination + piece.destination, (const char *)source + piece.source, piece.size);
}
