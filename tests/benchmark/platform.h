/* The platforms that the loader offers, and a process's view of only one of them.
 *
 * The benchmark's first process never loads a driver, so it can fork.
 */
#pragma once

#include "tests/support/host.h"

#include <limits.h>

#define MAX_PLATFORMS 8

struct platform {
   char name[128], device[256], driver[128];
   char folder[PATH_MAX]; /* Holds its manifest and caches, which start empty. */
};

struct platforms {
   uint32_t count;
   struct platform all[MAX_PLATFORMS];
};

/* Those that have a device. Their folders are removed when this process exits. */
struct platforms platforms_find(void);

/* Hides every other platform from this process and its children, and opens this one. */
struct host platform_open(const struct platform *platform);

/* Gives this process's later children empty caches. */
void platform_renew_caches(void);
