/* The life of an OpenCL object. */
#include "icd/object.h"

#include <stdlib.h>

struct destructor {
   struct destructor *next;
   destructor_function *function;
   void *data;
};

void *
object_create(size_t size, enum object_kind kind, cl_context context, void (*destroy)(void *handle))
{
   struct object *object = calloc(1, size);
   if (!object)
      return NULL;
   object->dispatch = &dispatch_table;
   object->kind = kind;
   object->references = 1;
   object->context = context ? object_retain(context) : NULL;
   object->destroy = destroy;
   return object;
}

void *
object_retain(void *handle)
{
   struct object *object = handle;
   atomic_fetch_add_explicit(&object->references, 1, memory_order_relaxed);
   return handle;
}

void
object_release(void *handle)
{
   struct object *object = handle;
   if (object && atomic_fetch_sub_explicit(&object->references, 1, memory_order_acq_rel) == 1)
      object->destroy(object);
}

void
object_free(void *handle)
{
   struct object *object = handle;
   for (struct destructor *destructor = object->destructors, *next; destructor; destructor = next) {
      next = destructor->next;
      destructor->function(object, destructor->data);
      free(destructor);
   }
   cl_context context = object->context;
   free(object);
   object_release(context);
}

cl_int
object_add_destructor(void *handle, destructor_function *function, void *data)
{
   struct object *object = handle;
   cl_context context = object->context ? object->context : handle;
   REQUIRE(context, function, CL_INVALID_VALUE, "the callback is null");

   struct destructor *destructor = malloc(sizeof(*destructor));
   REQUIRE_MEMORY(context, destructor);
   *destructor = (struct destructor){object->destructors, function, data};
   while (!atomic_compare_exchange_weak(&object->destructors, &destructor->next, destructor))
      continue;
   return CL_SUCCESS;
}

cl_int
object_check_and_retain(void *handle, enum object_kind kind)
{
   TRY(object_check(handle, kind));
   object_retain(handle);
   return CL_SUCCESS;
}

cl_int
object_check_and_release(void *handle, enum object_kind kind)
{
   TRY(object_check(handle, kind));
   object_release(handle);
   return CL_SUCCESS;
}

void *
object_return(void *handle, cl_int status, cl_int *status_return)
{
   if (status_return)
      *status_return = status;
   if (status == CL_SUCCESS)
      return handle;
   object_release(handle);
   return NULL;
}

cl_int
object_refuse(cl_context context, enum object_kind kind)
{
   return report(context, kind, "the handle is null or of another type");
}
