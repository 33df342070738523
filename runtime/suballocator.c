/* Segregated fit: vacant spans are binned by the logarithm of their size, and merge with vacant neighbours.
 */
#include "runtime/suballocator.h"

#include <stdlib.h>

static unsigned
bin_of(uint64_t size)
{
   return bit_length(size | 1) - 1;
}

static void
enter_bin(struct suballocator *allocator, struct span *span)
{
   unsigned bin = bin_of(span->size);
   span->vacant = true;
   list_insert_after(&allocator->bins[bin], &span->link);
   allocator->filled_bins |= UINT64_C(1) << bin;
}

static void
leave_bin(struct suballocator *allocator, struct span *span)
{
   unsigned bin = bin_of(span->size);
   span->vacant = false;
   list_remove(&span->link);
   if (list_is_empty(&allocator->bins[bin]))
      allocator->filled_bins &= ~(UINT64_C(1) << bin);
}

static struct span *
first_in_bin(struct suballocator *allocator, unsigned bin)
{
   return container_of(allocator->bins[bin].next, struct span, link);
}

static void
absorb(struct span *span, struct span *above)
{
   span->size += above->size;
   span->above = above->above;
   if (span->above)
      span->above->below = span;
   free(above);
}

void
suballocator_init(struct suballocator *allocator)
{
   allocator->filled_bins = 0;
   for (size_t i = 0; i < ARRAY_LENGTH(allocator->bins); i++)
      list_init(&allocator->bins[i]);
}

struct span *
suballocator_adopt(void *block, uint64_t size)
{
   struct span *span = malloc(sizeof(*span));
   if (span)
      *span = (struct span){.block = block, .size = size};
   return span;
}

struct span *
suballocator_take(struct suballocator *allocator, uint64_t size)
{
   /* The latest span of the size's own bin is worth one look; every span of a higher bin fits. */
   unsigned bin = bin_of(size);
   if (list_is_empty(&allocator->bins[bin]) || first_in_bin(allocator, bin)->size < size)
      bin = trailing_zeros(allocator->filled_bins & ~low_bits(bin + 1));
   if (bin == ARRAY_LENGTH(allocator->bins))
      return NULL;

   struct span *span = first_in_bin(allocator, bin);
   leave_bin(allocator, span);
   suballocator_shrink(allocator, span, size);
   return span;
}

void
suballocator_shrink(struct suballocator *allocator, struct span *span, uint64_t size)
{
   struct span *rest = span->size > size ? suballocator_adopt(span->block, span->size - size) : NULL;
   if (!rest)
      return;
   rest->offset = span->offset + size;
   rest->below = span;
   rest->above = span->above;
   if (rest->above)
      rest->above->below = rest;
   span->above = rest;
   span->size = size;
   suballocator_give_back(allocator, rest);
}

struct span *
suballocator_give_back(struct suballocator *allocator, struct span *span)
{
   struct span *below = span->below, *above = span->above;
   if (above && above->vacant) {
      leave_bin(allocator, above);
      absorb(span, above);
   }
   if (below && below->vacant) {
      leave_bin(allocator, below);
      absorb(below, span);
      span = below;
   }
   enter_bin(allocator, span);
   return span;
}

void
suballocator_disown(struct suballocator *allocator, struct span *span)
{
   leave_bin(allocator, span);
   free(span);
}
