/* The rectangular forms of fill and map, which images need. Both sides of `region` have the object's layout.
 */
#pragma once

#include "runtime/queue.h"

enum runtime_status transfer_enqueue_fill(const struct runtime_request *request,
                                          struct runtime_memory *memory,
                                          const struct runtime_transfer *region, const void *pattern,
                                          size_t pattern_size);
enum runtime_status transfer_enqueue_map(const struct runtime_request *request, struct runtime_memory *memory,
                                         const struct runtime_transfer *region, uint32_t flags,
                                         void **pointer);
