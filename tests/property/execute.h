/* The ways to run a generated kernel. Each returns false, with the cause in `log`, if it could not. */
#pragma once

#include "tests/property/generate.h"
#include "tests/support/host.h"

struct kernel_memory {
   uint8_t buffers[BUFFER_COUNT][BUFFER_SIZE];
   uint32_t number;
   bool is_aliased; /* The first global buffer is passed as the second too. */
};

/* The IR as the reader leaves it. */
bool execute_reference(word_list module, struct kernel_memory *memory, struct text *log);

/* The IR after the optimiser, validated after each pass. */
bool execute_optimized(word_list module, struct kernel_memory *memory, struct text *log);

bool execute_on_device(const struct host *host, word_list module, struct kernel_memory *memory,
                       struct text *log);
