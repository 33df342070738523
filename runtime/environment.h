/* The CLINKER_* variables, read once. A program with raised privileges sees none of them. */
#pragma once

#include "util/macros.h"

enum debug_flag {
   DEBUG_VALIDATE = 1 << 0,
   DEBUG_BOUND = 1 << 1,
   DEBUG_ADDRESSES = 1 << 2,
   DEBUG_NO_ADDRESSES = 1 << 3,
   DEBUG_STAGING = 1 << 4,
   DEBUG_BARRIERS = 1 << 5,
   DEBUG_ERRORS = 1 << 6,
   DEBUG_HELP = 1 << 7,
};

/* A string is null where it is unset or empty. */
struct environment {
   char *device, *device_type, *cache, *fp64, *debug;

   /* From `debug`. A word that is given twice has its values joined by commas. */
   uint32_t flags; /* enum debug_flag */
   char *print, *skip, *dump;
};

const struct environment *environment_get(void);

static inline bool
environment_has(enum debug_flag flag)
{
   return environment_get()->flags & flag;
}
