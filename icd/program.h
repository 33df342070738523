/* A program, and what has been built from it for each of its devices. */
#pragma once

#include "icd/binary.h"
#include "icd/context.h"
#include "runtime/program.h"

#include <pthread.h>

enum program_origin {
   PROGRAM_FROM_SOURCE,
   PROGRAM_FROM_IL,
   PROGRAM_FROM_BINARIES,
   PROGRAM_FROM_LINK,
};

/* The outcome of the latest build, compile or link for one device. */
struct build {
   cl_build_status status;
   struct text options, log;
   struct binary binary;
   struct runtime_program *executable; /* Or null. */
   bool uniform_groups;                /* One of the executable's modules needs them. */
};

struct _cl_program {
   struct object object;
   enum program_origin origin;
   struct text code; /* The source or the IL. */
   struct device_set devices;

   /* Guards what follows. It is not held while compiling. Recursive, so that an error found under it can be
    * reported to a callback that queries the program. */
   pthread_mutex_t lock;
   struct text specializations; /* An array of struct compiler_specialization. */
   cl_uint kernel_count;        /* Kernel objects. While there are any, no build starts. */
   struct build builds[];       /* In the order of `devices`. */
};

cl_int program_create(cl_context context, enum program_origin origin, const struct device_set *devices,
                      cl_program *result);
void build_finish(struct build *build);

/* With the lock held: the executable for one of the devices, or null. */
struct runtime_program *program_executable(cl_program program, cl_uint device_index);

/* With the lock held: the first executable, which says what kernels there are. Having none is an error. */
cl_int program_first_executable(cl_program program, struct runtime_program **executable);

static inline const struct compiler_kernel *
executable_kernel(struct runtime_program *executable, uint32_t index)
{
   return runtime_kernel_description(runtime_program_kernel(executable, index));
}

/* Gives the value of an expression, evaluated with the program's lock held. */
#define WITH_PROGRAM_LOCKED(program, expression)                                                             \
   ({                                                                                                        \
      pthread_mutex_lock(&(program)->lock);                                                                  \
      cl_int locked_status_ = (expression);                                                                  \
      pthread_mutex_unlock(&(program)->lock);                                                                \
      locked_status_;                                                                                        \
   })
