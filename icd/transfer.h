/* The commands that move bytes, for buffers and images alike. The caller has checked the objects and ranges.
 */
#pragma once

#include "icd/memory.h"

cl_int transfer_read(struct command *command, cl_mem source, void *pointer, struct runtime_transfer transfer);
cl_int transfer_write(struct command *command, const void *pointer, cl_mem destination,
                      struct runtime_transfer transfer);
cl_int transfer_copy(struct command *command, cl_mem source, cl_mem destination,
                     struct runtime_transfer transfer);

static inline struct runtime_transfer
transfer_range(size_t source_offset, size_t destination_offset, size_t size)
{
   return (struct runtime_transfer){{source_offset}, {destination_offset}, {size, 1, 1}};
}
