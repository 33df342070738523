/* A kernel object: a function of a program, and the arguments for its next launch.
 *
 * As OpenCL allows, it has no lock, and does not retain the objects that are its arguments.
 */
#pragma once

#include "icd/program.h"

struct kernel_slot {
   void *value;  /* Room for an argument that is passed by value. */
   cl_mem image; /* If the argument is one. */
   bool set;
};

struct _cl_kernel {
   struct object object;
   cl_program program; /* Retained. */
   const struct compiler_kernel *description;
   struct runtime_kernel
      *runtime[RUNTIME_MAX_DEVICES]; /* For each device of the program; null if not built. */

   /* The arrays lie behind the object. */
   struct runtime_argument *arguments;
   struct kernel_slot *slots;
   uint32_t unset_count;
};

/* Null if the program has no executable for the device. */
static inline struct runtime_kernel *
kernel_for_device(cl_kernel kernel, cl_device_id device)
{
   int index = device_set_find(&kernel->program->devices, device);
   return index < 0 ? NULL : kernel->runtime[index];
}

/* Checks the kernel and the device of a query, where null stands for the program's only device. */
cl_int kernel_choose_device(cl_kernel kernel, cl_device_id *device, struct runtime_kernel **runtime);

static inline cl_int
kernel_check_index(cl_kernel kernel, cl_uint index)
{
   const struct compiler_kernel *description = kernel->description;
   REQUIRE(kernel->object.context, index < description->argument_count, CL_INVALID_ARG_INDEX,
           "kernel '%s' has no argument %u", description->name, index);
   return CL_SUCCESS;
}
