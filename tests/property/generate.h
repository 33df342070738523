/* Makes a random kernel whose result is fully defined: it ends, stays in bounds and has no races. */
#pragma once

#include "tests/property/assembler.h"
#include "tests/property/recipe.h"

#define KERNEL_NAME "random"

/* Groups are wider than a software device's vectors, and no multiple of them. */
#define GROUP_SIZE 12
#define ITEM_COUNT (3 * GROUP_SIZE)

/* Each work-item owns a slice of every buffer. Small ones make accesses meet, and compile quickly. */
#define SLICE_SIZE 32
#define MAX_SLICE_STRIDE (SLICE_SIZE + 16)
#define BUFFER_SIZE (ITEM_COUNT * 64)

enum kernel_argument {
   ARGUMENT_RESULTS, /* The variables of each work-item, then one word that all add to. */
   ARGUMENT_FIRST_GLOBAL,
   ARGUMENT_SECOND_GLOBAL,
   ARGUMENT_CONSTANT,
   BUFFER_COUNT,
   ARGUMENT_LOCAL = BUFFER_COUNT, /* GROUP_SIZE * MAX_SLICE_STRIDE bytes. */
   ARGUMENT_NUMBER,               /* 32 bits. */
   ARGUMENT_COUNT,
};

/* The module is in the recipe's arena. */
word_list generate_kernel(struct recipe *recipe);
