/* A sampler. It is only a mode, which a launch hands to the compiler. */
#pragma once

#include "icd/context.h"
#include "icd/properties.h"

struct _cl_sampler {
   struct object object;
   uint32_t mode; /* As in compiler/image.h. */
   struct properties properties;
};
