/* Giving a kernel pointers instead of buffers: those of shared virtual memory, and fixed device addresses. */
#include "icd/kernel.h"
#include "icd/memory.h"

#include <stdlib.h>

static cl_int
check_kind(cl_context context, enum pointer_kind kind)
{
   return kind == POINTER_SHARED ? context_check_shares_memory(context)
                                 : context_check_has_addresses(context);
}

/* The application does not say which device an address is for, so all that know it must agree. */
static cl_int
locate(cl_context context, enum pointer_kind kind, uint64_t address, struct location *location)
{
   *location = (struct location){0};
   int first = kind == POINTER_SHARED ? SHARED_SPACE : 0,
       end = kind == POINTER_SHARED ? 0 : (int)context->devices.count;
   for (int space = first; space < end; space++) {
      struct location found = address_map_find(&context->addresses, space, address);
      if (!found.buffer)
         continue;
      REQUIRE(context,
              !location->buffer || (found.buffer == location->buffer && found.offset == location->offset),
              CL_INVALID_ARG_VALUE, "address %#" PRIx64 " means different things to the context's devices",
              address);
      *location = found;
   }
   return CL_SUCCESS;
}

static cl_int
set_pointer(cl_kernel kernel, cl_uint index, enum pointer_kind kind, uint64_t address)
{
   TRY(object_check(kernel, OBJECT_KERNEL));
   cl_context context = kernel->object.context;
   TRY(check_kind(context, kind));
   TRY(kernel_check_index(kernel, index));
   enum compiler_argument_kind wanted = kernel->description->arguments[index].kind;
   REQUIRE(context, wanted == COMPILER_ARGUMENT_GLOBAL || wanted == COMPILER_ARGUMENT_CONSTANT,
           kind == POINTER_DEVICE ? CL_INVALID_ARG_INDEX : CL_INVALID_ARG_VALUE,
           "argument %u of kernel '%s' is not a global or constant pointer", index,
           kernel->description->name);

   /* The end of a buffer counts as part of it. A pointer into no buffer is still good for comparing. */
   struct location location;
   TRY(locate(context, kind, address, &location));
   if (!location.buffer) {
      TRY(locate(context, kind, address - 1, &location));
      location.offset++;
   }
   kernel->arguments[index].memory = location.buffer ? location.buffer->runtime : NULL;
   kernel->arguments[index].offset = location.buffer ? location.offset : address;
   kernel_mark_set(kernel, index);
   return CL_SUCCESS;
}

cl_int
clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
   return set_pointer(kernel, index, POINTER_SHARED, (uintptr_t)pointer);
}

cl_int
clSetKernelArgDevicePointerEXT(cl_kernel kernel, cl_uint index, cl_ulong address)
{
   return set_pointer(kernel, index, POINTER_DEVICE, address);
}

void
indirect_finish(struct indirect *indirect)
{
   for (uint32_t i = 0; i < indirect_count(indirect); i++)
      runtime_memory_release(indirect->items[i]);
   free(indirect->items);
}

/* Appends the buffers of one kind. Lists are filled in the order of the kinds. */
static void
copy_kind(struct indirect *to, const struct indirect *from, enum pointer_kind kind)
{
   uint32_t first = kind == POINTER_SHARED ? 0 : from->counts[POINTER_SHARED];
   for (uint32_t i = first; i < first + from->counts[kind]; i++) {
      runtime_memory_retain(from->items[i]);
      to->items[indirect_count(to)] = from->items[i];
      to->counts[kind]++;
   }
}

cl_int
indirect_join(cl_context context, struct indirect *result, const struct indirect *shared,
              const struct indirect *device)
{
   size_t count = (size_t)shared->counts[POINTER_SHARED] + device->counts[POINTER_DEVICE];
   *result = (struct indirect){.items = count ? calloc(count, sizeof(*result->items)) : NULL};
   if (!count)
      return CL_SUCCESS;
   REQUIRE_MEMORY(context, result->items);
   copy_kind(result, shared, POINTER_SHARED);
   copy_kind(result, device, POINTER_DEVICE);
   return CL_SUCCESS;
}

/* Pointers into no buffer need nothing, and are left out. */
static cl_int
list_buffers(cl_context context, enum pointer_kind kind, const char *pointers, size_t size,
             struct indirect *list)
{
   size_t pointer_size = kind == POINTER_SHARED ? sizeof(void *) : sizeof(cl_ulong),
          count = size / pointer_size;
   REQUIRE(context, size % pointer_size == 0 && count <= INT32_MAX && (pointers || !size), CL_INVALID_VALUE,
           "the value is not a list of pointers");
   list->items = calloc(count + 1, sizeof(*list->items));
   REQUIRE_MEMORY(context, list->items);
   for (size_t i = 0; i < count; i++) {
      uint64_t address = 0;
      memcpy(&address, pointers + i * pointer_size, pointer_size);
      struct location location;
      TRY(locate(context, kind, address, &location));
      if (location.buffer)
         list->items[list->counts[kind]++] = location.buffer->runtime;
   }
   return CL_SUCCESS;
}

static cl_int
set_indirect(cl_kernel kernel, enum pointer_kind kind, const void *pointers, size_t size)
{
   cl_context context = kernel->object.context;
   TRY(check_kind(context, kind));
   struct indirect list = {0}, joined, *old = &kernel->indirect;
   cl_int status = list_buffers(context, kind, pointers, size, &list);
   if (status == CL_SUCCESS)
      status = indirect_join(context, &joined, kind == POINTER_SHARED ? &list : old,
                             kind == POINTER_SHARED ? old : &list);
   free(list.items);
   TRY(status);
   indirect_finish(old);
   *old = joined;
   return CL_SUCCESS;
}

cl_int
clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value)
{
   TRY(object_check(kernel, OBJECT_KERNEL));
   if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS || name == CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT)
      return set_indirect(kernel, name == CL_KERNEL_EXEC_INFO_SVM_PTRS ? POINTER_SHARED : POINTER_DEVICE,
                          value, size);

   cl_context context = kernel->object.context;
   TRY(context_check_shares_memory(context));
   REQUIRE(context, name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM && value && size == sizeof(cl_bool),
           CL_INVALID_VALUE, "%#x is not a setting of kernels, or its value is wrong", name);
   REQUIRE(context, !*(const cl_bool *)value, CL_INVALID_OPERATION,
           "the device shares only memory from clSVMAlloc");
   return CL_SUCCESS;
}
