/* Hands out spans of larger blocks, in constant time. It knows only their sizes, and takes no lock. */
#pragma once

#include "util/list.h"

struct span {
   void *block;
   uint64_t offset, size;

   bool vacant;
   struct span *below, *above; /* Its neighbours in the block. */
   struct list link;           /* In a bin, while vacant. */
};

struct suballocator {
   struct list bins[64]; /* Bin n holds the vacant spans of 2^n to 2^(n+1) - 1 bytes. */
   uint64_t filled_bins;
};

void suballocator_init(struct suballocator *allocator);

/* Returns the whole of a new block as a span in use, or null without memory. */
struct span *suballocator_adopt(void *block, uint64_t size);

/* Returns null if nothing fits. Offsets are as aligned as all sizes are. */
struct span *suballocator_take(struct suballocator *allocator, uint64_t size);

/* Gives back all but the first `size` bytes of a span. Without memory, the span stays as it is. */
void suballocator_shrink(struct suballocator *allocator, struct span *span, uint64_t size);

/* Returns the vacant span that this one has become part of. */
struct span *suballocator_give_back(struct suballocator *allocator, struct span *span);

/* Forgets a block, given its one vacant span. */
void suballocator_disown(struct suballocator *allocator, struct span *span);

static inline bool
span_is_whole_block(const struct span *span)
{
   return !span->below && !span->above;
}
