/* What every OpenCL object starts with: the loader's dispatch pointer, a kind and a reference count.
 *
 * One count serves the application, the objects that depend on this one, and commands in flight. The last
 * release may therefore come on any thread.
 */
#pragma once

#include "icd/error.h"

#include <stdatomic.h>

/* A kind is the error code for a bad handle of that kind. */
enum object_kind {
   OBJECT_PLATFORM = CL_INVALID_PLATFORM,
   OBJECT_DEVICE = CL_INVALID_DEVICE,
   OBJECT_CONTEXT = CL_INVALID_CONTEXT,
   OBJECT_QUEUE = CL_INVALID_COMMAND_QUEUE,
   OBJECT_MEMORY = CL_INVALID_MEM_OBJECT,
   OBJECT_SAMPLER = CL_INVALID_SAMPLER,
   OBJECT_PROGRAM = CL_INVALID_PROGRAM,
   OBJECT_KERNEL = CL_INVALID_KERNEL,
   OBJECT_EVENT = CL_INVALID_EVENT,
};

struct object {
   const cl_icd_dispatch *dispatch;
   enum object_kind kind;
   atomic_uint references;
   cl_context context;            /* Retained. Null for platforms, devices and contexts. */
   void (*destroy)(void *handle); /* Runs at the last release, and leads to object_free(). */
   struct destructor *_Atomic destructors;
};

/* Returns a zeroed object of `size` bytes with one reference, or null. */
void *object_create(size_t size, enum object_kind kind, cl_context context, void (*destroy)(void *handle));

/* Runs the destructor callbacks, frees the object and releases its context. */
void object_free(void *handle);

/* Returns its argument. */
void *object_retain(void *handle);

/* Accepts null. */
void object_release(void *handle);

/* The callback that was added last runs first. */
typedef void destructor_function(void *handle, void *data);
cl_int object_add_destructor(void *handle, destructor_function *function, void *data);

/* What clRetain* and clRelease* do. */
cl_int object_check_and_retain(void *handle, enum object_kind kind);
cl_int object_check_and_release(void *handle, enum object_kind kind);

/* Ends a clCreate* call: reports the status, and gives the object only on success, releasing it otherwise. */
void *object_return(void *handle, cl_int status, cl_int *status_return);

cl_int object_refuse(cl_context context, enum object_kind kind);

static inline bool
object_is(const void *handle, enum object_kind kind)
{
   const struct object *object = handle;
   return object && object->dispatch == &dispatch_table && object->kind == kind;
}

/* Checks the handle that an entry point was dispatched on. */
static inline cl_int
object_check(const void *handle, enum object_kind kind)
{
   return object_is(handle, kind) ? CL_SUCCESS : object_refuse(NULL, kind);
}

/* Checks any other handle, which must belong to the same context. */
static inline cl_int
object_check_in(cl_context context, const void *handle, enum object_kind kind)
{
   if (!object_is(handle, kind))
      return object_refuse(context, kind);
   REQUIRE(context, ((const struct object *)handle)->context == context, CL_INVALID_CONTEXT,
           "the objects belong to different contexts");
   return CL_SUCCESS;
}
