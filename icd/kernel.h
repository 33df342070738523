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

enum pointer_kind {
   POINTER_SHARED,
   POINTER_DEVICE,
};

/* The buffers that a kernel reaches through pointers in memory, in the order of their kinds. They are
 * retained, because applications free some and leave the list as it is. All zeros is an empty list. */
struct indirect {
   uint32_t counts[2]; /* For each enum pointer_kind. */
   struct runtime_memory **items;
};

static inline uint32_t
indirect_count(const struct indirect *indirect)
{
   return indirect->counts[POINTER_SHARED] + indirect->counts[POINTER_DEVICE];
}

/* Makes a list with each kind from the list of that name. */
cl_int indirect_join(cl_context context, struct indirect *result, const struct indirect *shared,
                     const struct indirect *device);
void indirect_finish(struct indirect *indirect);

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

   struct indirect indirect;
};

static inline void
kernel_mark_set(cl_kernel kernel, cl_uint index)
{
   kernel->unset_count -= !kernel->slots[index].set;
   kernel->slots[index].set = true;
}

/* The device holds only so many sub-groups in a group, which shows when a kernel requires small ones. */
static inline uint32_t
kernel_max_group_size(const struct compiler_kernel *description, const struct runtime_device_info *info)
{
   uint64_t in_subgroups = (uint64_t)description->required_subgroup_size * info->max_subgroup_count;
   return in_subgroups ? MIN(in_subgroups, info->max_group_size) : info->max_group_size;
}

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
