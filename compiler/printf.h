/* The buffer that a kernel's printf calls fill, and its decoding on the host.
 *
 * The first word counts the bytes that were claimed after it, and must be zero before the first launch.
 * Records follow, in words: the record's size in bytes (0 ends the buffer), then each value as a descriptor
 * and its lanes, every lane padded to a word. The first value is the address of the format string.
 */
#pragma once

#include "compiler/compiler.h"

#define COMPILER_PRINTF_BUFFER_SIZE (4 << 20)

/* A descriptor is the size of a lane in bytes, plus these. */
#define COMPILER_PRINTF_FLOAT 0x80
#define COMPILER_PRINTF_LANES_SHIFT 8

/* Appends what the buffer says. Strings are read from `data`, which the kernel saw at `data_address`. */
void compiler_printf_decode(const void *buffer, const struct compiler_data_segment *data,
                            uint64_t data_address, struct text *output);
