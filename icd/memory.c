/* What buffers and images share: flags, lifetime, queries, unmapping and migration. */
#include "icd/memory.h"

#include "icd/image.h"
#include "icd/query.h"

#include <stdlib.h>

static bool
at_most_one(cl_bitfield flags)
{
   return !flags || is_power_of_two(flags);
}

cl_int
memory_check_flags(cl_context context, cl_mem_flags flags)
{
   REQUIRE(context, !(flags & ~(MEMORY_DEVICE_ACCESS | MEMORY_HOST_ACCESS | MEMORY_PLACEMENT)),
           CL_INVALID_VALUE, "%#" PRIx64 " holds unknown memory flags", flags);
   REQUIRE(context, at_most_one(flags & MEMORY_DEVICE_ACCESS) && at_most_one(flags & MEMORY_HOST_ACCESS),
           CL_INVALID_VALUE, "the access flags in %#" PRIx64 " exclude each other", flags);
   REQUIRE(context, !(flags & CL_MEM_USE_HOST_PTR) || at_most_one(flags & MEMORY_PLACEMENT), CL_INVALID_VALUE,
           "CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR and CL_MEM_COPY_HOST_PTR");
   return CL_SUCCESS;
}

static cl_int
inherit(cl_mem memory, cl_mem parent)
{
   cl_context context = memory->object.context;
   cl_mem_flags device = memory->flags & MEMORY_DEVICE_ACCESS,
                parent_device = parent->flags & MEMORY_DEVICE_ACCESS;
   cl_mem_flags host = memory->flags & MEMORY_HOST_ACCESS, parent_host = parent->flags & MEMORY_HOST_ACCESS;
   REQUIRE(context, !device || device == parent_device || !(parent_device & ~CL_MEM_READ_WRITE),
           CL_INVALID_VALUE, "the flags give kernels an access that the buffer denies them");
   REQUIRE(context, !host || host == parent_host || !parent_host || host == CL_MEM_HOST_NO_ACCESS,
           CL_INVALID_VALUE, "the flags give the host an access that the buffer denies it");

   memory->flags =
      (device ? device : parent_device) | (host ? host : parent_host) | (parent->flags & MEMORY_PLACEMENT);
   memory->host_pointer = parent->host_pointer;
   memory->shared = parent->shared;
   memory->parent = object_retain(parent);
   return CL_SUCCESS;
}

static void
free_memory(void *handle)
{
   cl_mem parent = ((cl_mem)handle)->parent;
   object_free(handle);
   object_release(parent);
}

static void
destroy(void *handle)
{
   cl_mem memory = handle;
   for (cl_uint i = 0; i < memory->range_count; i++)
      address_map_remove(&memory->object.context->addresses, &memory->ranges[i]);
   free(memory->ranges);

   /* Destructor callbacks must wait for the commands that use the object, so the runtime frees it then. */
   bool deferred = memory->object.destructors;
   if (memory->runtime)
      runtime_memory_release(memory->runtime);
   if (!deferred)
      free_memory(memory);
}

cl_int
memory_create(const struct memory_request *request, cl_mem_object_type type, cl_mem parent, cl_mem *result)
{
   cl_context context = request->context;
   cl_mem_flags flags = request->flags;
   TRY(memory_check_flags(context, flags));
   REQUIRE(context, !parent || !(flags & MEMORY_PLACEMENT), CL_INVALID_VALUE,
           "an object that is made from a buffer takes no flags about host pointers");
   REQUIRE(context, !request->host_pointer == !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)),
           CL_INVALID_HOST_PTR,
           "a host pointer goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and only with them");

   cl_mem memory = *result = object_create(sizeof(*memory), OBJECT_MEMORY, context, destroy);
   REQUIRE_MEMORY(context, memory);
   memory->type = type;
   memory->flags = flags;
   memory->host_pointer = flags & CL_MEM_USE_HOST_PTR ? request->host_pointer : NULL;
   const cl_properties names[MAX_PROPERTIES] = {
      type == CL_MEM_OBJECT_BUFFER ? CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT : 0};
   TRY(properties_init(context, &memory->properties, request->properties, names, CL_INVALID_PROPERTY));
   return parent ? inherit(memory, parent) : CL_SUCCESS;
}

cl_int
clRetainMemObject(cl_mem memory)
{
   return object_check_and_retain(memory, OBJECT_MEMORY);
}

cl_int
clReleaseMemObject(cl_mem memory)
{
   return object_check_and_release(memory, OBJECT_MEMORY);
}

cl_int
clSetMemObjectDestructorCallback(cl_mem memory, void (*callback)(cl_mem, void *), void *data)
{
   TRY(object_check(memory, OBJECT_MEMORY));
   TRY(object_add_destructor(memory, (destructor_function *)callback, data));
   runtime_memory_on_destroy(memory->runtime, free_memory, memory);
   return CL_SUCCESS;
}

static cl_int
describe_addresses(cl_mem memory, struct query query)
{
   cl_context context = memory->object.context;
   cl_mem whole = memory->parent ? memory->parent : memory;
   REQUIRE(context, memory->type == CL_MEM_OBJECT_BUFFER && whole->range_count, CL_INVALID_OPERATION,
           "the object is not a buffer made with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT");
   cl_ulong addresses[RUNTIME_MAX_DEVICES];
   for (cl_uint i = 0; i < whole->range_count; i++)
      addresses[i] = whole->ranges[i].start + memory->offset;
   const struct answer answers[] = {ANSWER_ARRAY(CL_MEM_DEVICE_ADDRESS_EXT, addresses, whole->range_count)};
   return query_answer(context, query, answers);
}

cl_int
clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(memory, OBJECT_MEMORY));
   struct query query = {name, capacity, value, size_return};
   if (name == CL_MEM_DEVICE_ADDRESS_EXT)
      return describe_addresses(memory, query);

   const struct answer answers[] = {
      ANSWER(CL_MEM_TYPE, cl_mem_object_type, memory->type),
      ANSWER(CL_MEM_FLAGS, cl_mem_flags, memory->flags),
      ANSWER(CL_MEM_SIZE, size_t, memory->size),
      ANSWER(CL_MEM_HOST_PTR, void *, memory->host_pointer),
      ANSWER(CL_MEM_MAP_COUNT, cl_uint, runtime_memory_map_count(memory->runtime)),
      ANSWER(CL_MEM_REFERENCE_COUNT, cl_uint, memory->object.references),
      ANSWER(CL_MEM_CONTEXT, cl_context, memory->object.context),
      ANSWER(CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, memory->parent),
      ANSWER(CL_MEM_OFFSET, size_t, memory->offset),
      ANSWER(CL_MEM_USES_SVM_POINTER, cl_bool, memory->shared),
      ANSWER_ARRAY(CL_MEM_PROPERTIES, memory->properties.items, memory->properties.count),
   };
   return query_answer(memory->object.context, query, answers);
}

cl_int
memory_check_host_access(cl_mem memory, cl_map_flags access)
{
   cl_context context = memory->object.context;
   REQUIRE(context,
           !(access & CL_MAP_READ && memory->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)),
           CL_INVALID_OPERATION, "the object's flags forbid the host to read it");
   REQUIRE(context,
           !(access & ~CL_MAP_READ && memory->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)),
           CL_INVALID_OPERATION, "the object's flags forbid the host to write it");
   return CL_SUCCESS;
}

cl_int
memory_check_map(cl_mem memory, cl_map_flags flags, uint32_t *runtime_flags)
{
   bool discard = flags == CL_MAP_WRITE_INVALIDATE_REGION;
   REQUIRE(memory->object.context, discard || !(flags & ~(CL_MAP_READ | CL_MAP_WRITE)), CL_INVALID_VALUE,
           "%#" PRIx64 " is not a valid set of map flags", flags);
   /* Without any flag, the host may do both. */
   *runtime_flags = (discard ? 0 : RUNTIME_MAP_READ) | (flags == CL_MAP_READ ? 0 : RUNTIME_MAP_WRITE);
   return memory_check_host_access(memory, flags);
}

/* An image exists only on the devices that can hold it. */
static cl_int
check_on_queue(cl_command_queue queue, cl_mem memory)
{
   TRY(object_check_in(queue->object.context, memory, OBJECT_MEMORY));
   return memory->type == CL_MEM_OBJECT_BUFFER ? CL_SUCCESS : image_check_device(memory, queue->device);
}

cl_int
clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer, cl_uint wait_count,
                        const cl_event *waits, cl_event *event)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   TRY(check_on_queue(queue, memory));
   struct command command = {queue, CL_COMMAND_UNMAP_MEM_OBJECT, wait_count, waits, event};
   TRY(command_begin(&command));
   return command_end(&command, runtime_enqueue_unmap(&command.request, memory->runtime, pointer));
}

cl_int
memory_check_migration(cl_context context, bool has_objects, cl_mem_migration_flags flags)
{
   REQUIRE(context, has_objects, CL_INVALID_VALUE, "there is nothing to migrate");
   REQUIRE(context, !(flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)),
           CL_INVALID_VALUE, "%#" PRIx64 " holds unknown migration flags", flags);
   return CL_SUCCESS;
}

static enum runtime_status
migrate(const struct runtime_request *request, cl_uint count, const cl_mem *memories)
{
   struct runtime_memory **list = calloc(count, sizeof(*list));
   if (!list)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   for (cl_uint i = 0; i < count; i++)
      list[i] = memories[i]->runtime;
   enum runtime_status status = runtime_enqueue_migrate(request, list, count);
   free(list);
   return status;
}

cl_int
clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *memories,
                           cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   cl_context context = queue->object.context;
   TRY(memory_check_migration(context, count && memories, flags));
   for (cl_uint i = 0; i < count; i++)
      TRY(check_on_queue(queue, memories[i]));

   struct command command = {queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, wait_count, waits, event};
   /* The host reaches an object wherever it is. */
   if (flags & CL_MIGRATE_MEM_OBJECT_HOST)
      return command_skip(&command);
   TRY(command_begin(&command));
   return command_end(&command, migrate(&command.request, count, memories));
}
