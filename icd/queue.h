/* A command queue. */
#pragma once

#include "icd/context.h"
#include "icd/properties.h"
#include "runtime/queue.h"

struct _cl_command_queue {
   struct object object;
   cl_device_id device;
   struct runtime_queue *runtime;
   _Atomic cl_command_queue_properties flags;
   struct properties properties;
};
