/* Finds the buffer that a pointer from the application points into. Every function is thread-safe.
 *
 * A context has one space of addresses for shared virtual memory, and one for each device's fixed addresses.
 */
#pragma once

#include "icd/opencl.h"
#include "util/macros.h"

#include <pthread.h>

/* The other spaces are the places of the devices in the context. */
#define SHARED_SPACE (-1)

struct address_range {
   int space;
   uint64_t start;
   size_t size;
   cl_mem buffer; /* Not retained: it removes its ranges when it goes. */
};

/* All zeros is an empty one. */
struct address_map {
   pthread_mutex_t lock;
   void *_Atomic root;
};

struct location {
   cl_mem buffer; /* Null for an address in no buffer. */
   size_t offset;
};

/* The range must stay where it is until it is removed. Returns false when memory runs out. */
bool address_map_insert(struct address_map *map, const struct address_range *range);
void address_map_remove(struct address_map *map, const struct address_range *range);

struct location address_map_find(struct address_map *map, int space, uint64_t address);
