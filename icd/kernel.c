/* Making and cloning kernel objects. */
#include "icd/kernel.h"

#include <string.h>

static void
destroy(void *handle)
{
   cl_kernel kernel = handle;
   indirect_finish(&kernel->indirect);
   cl_program program = kernel->program;
   pthread_mutex_lock(&program->lock);
   program->kernel_count--;
   pthread_mutex_unlock(&program->lock);
   object_free(kernel);
   object_release(program);
}

static size_t
value_room(const struct compiler_argument *argument)
{
   return argument->kind == COMPILER_ARGUMENT_VALUE ? align_up(argument->size, sizeof(uint64_t)) : 0;
}

/* With the program's lock held. */
static cl_int
allocate(cl_program program, const struct compiler_kernel *description, cl_kernel *result)
{
   uint32_t count = description->argument_count;
   size_t size = sizeof(**result) + count * (sizeof(struct runtime_argument) + sizeof(struct kernel_slot));
   for (uint32_t i = 0; i < count; i++)
      size += value_room(&description->arguments[i]);

   cl_kernel kernel = *result = object_create(size, OBJECT_KERNEL, program->object.context, destroy);
   REQUIRE_MEMORY(program->object.context, kernel);
   kernel->program = object_retain(program);
   program->kernel_count++;
   kernel->description = description;
   kernel->unset_count = count;
   kernel->arguments = (void *)(kernel + 1);
   kernel->slots = (void *)(kernel->arguments + count);

   char *room = (char *)(kernel->slots + count);
   for (uint32_t i = 0; i < count; i++) {
      kernel->slots[i].value = room;
      room += value_room(&description->arguments[i]);
   }
   return CL_SUCCESS;
}

/* The search starts at `guess`, which spares a caller that goes through all kernels from being quadratic. */
static struct runtime_kernel *
find_kernel(struct runtime_program *executable, const char *name, uint32_t guess)
{
   uint32_t count = runtime_program_kernel_count(executable);
   for (uint32_t i = 0; i < count; i++) {
      uint32_t index = (guess + i) % count;
      if (strcmp(executable_kernel(executable, index)->name, name) == 0)
         return runtime_program_kernel(executable, index);
   }
   return NULL;
}

static bool
same_arguments(const struct compiler_kernel *first, const struct compiler_kernel *second)
{
   if (first->argument_count != second->argument_count)
      return false;
   for (uint32_t i = 0; i < first->argument_count; i++) {
      const struct compiler_argument *one = &first->arguments[i], *other = &second->arguments[i];
      if (one->kind != other->kind || one->size != other->size || one->image_type != other->image_type ||
          one->image_access != other->image_access)
         return false;
   }
   return true;
}

/* Finds the function in each of the program's executables. Returns false unless all have it, and agree. */
static bool
find_on_devices(cl_program program, const struct compiler_kernel *description, uint32_t guess,
                struct runtime_kernel *found[RUNTIME_MAX_DEVICES])
{
   for (cl_uint i = 0; i < program->devices.count; i++) {
      struct runtime_program *executable = program_executable(program, i);
      found[i] = executable ? find_kernel(executable, description->name, guess) : NULL;
      if (executable && !(found[i] && same_arguments(description, runtime_kernel_description(found[i]))))
         return false;
   }
   return true;
}

static cl_int
create(cl_program program, const struct compiler_kernel *description, uint32_t guess, cl_kernel *result)
{
   TRY(allocate(program, description, result));
   REQUIRE(program->object.context, find_on_devices(program, description, guess, (*result)->runtime),
           CL_INVALID_KERNEL_DEFINITION, "kernel '%s' is not defined alike for every device",
           description->name);
   return CL_SUCCESS;
}

static cl_int
create_named(cl_program program, const char *name, cl_kernel *result)
{
   cl_context context = program->object.context;
   struct runtime_program *executable;
   TRY(program_first_executable(program, &executable));
   REQUIRE(context, name, CL_INVALID_VALUE, "the kernel's name is null");
   struct runtime_kernel *found = find_kernel(executable, name, 0);
   REQUIRE(context, found, CL_INVALID_KERNEL_NAME, "the program has no kernel '%s'", name);
   return create(program, runtime_kernel_description(found), 0, result);
}

cl_kernel
clCreateKernel(cl_program program, const char *name, cl_int *status_return)
{
   cl_kernel kernel = NULL;
   cl_int status = object_check(program, OBJECT_PROGRAM);
   if (status == CL_SUCCESS)
      status = WITH_PROGRAM_LOCKED(program, create_named(program, name, &kernel));
   return object_return(kernel, status, status_return);
}

/* Counts the kernels that are alike on all devices, and makes those that there is room for. */
static cl_int
create_all(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count)
{
   struct runtime_program *executable;
   TRY(program_first_executable(program, &executable));
   for (uint32_t i = 0; i < runtime_program_kernel_count(executable); i++) {
      const struct compiler_kernel *description = executable_kernel(executable, i);
      struct runtime_kernel *found[RUNTIME_MAX_DEVICES];
      if (!find_on_devices(program, description, i, found))
         continue;
      if (kernels) {
         REQUIRE(program->object.context, *count < capacity, CL_INVALID_VALUE,
                 "the program has more than %u kernels", capacity);
         TRY(create(program, description, i, &kernels[*count]));
      }
      ++*count;
   }
   return CL_SUCCESS;
}

cl_int
clCreateKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count_return)
{
   TRY(object_check(program, OBJECT_PROGRAM));
   cl_uint count = 0;
   cl_int status = WITH_PROGRAM_LOCKED(program, create_all(program, capacity, kernels, &count));
   if (status == CL_SUCCESS && count_return)
      *count_return = count;
   for (cl_uint i = 0; status != CL_SUCCESS && i < count; i++) {
      object_release(kernels[i]);
      kernels[i] = NULL;
   }
   return status;
}

cl_int
clRetainKernel(cl_kernel kernel)
{
   return object_check_and_retain(kernel, OBJECT_KERNEL);
}

cl_int
clReleaseKernel(cl_kernel kernel)
{
   return object_check_and_release(kernel, OBJECT_KERNEL);
}

static cl_int
clone_kernel(cl_kernel source, cl_kernel *result)
{
   TRY(object_check(source, OBJECT_KERNEL));
   const struct compiler_kernel *description = source->description;
   TRY(WITH_PROGRAM_LOCKED(source->program, allocate(source->program, description, result)));

   cl_kernel kernel = *result;
   memcpy(kernel->runtime, source->runtime, sizeof(kernel->runtime));
   kernel->unset_count = source->unset_count;
   for (uint32_t i = 0; i < description->argument_count; i++) {
      kernel->slots[i].set = source->slots[i].set;
      kernel->slots[i].image = source->slots[i].image;
      kernel->arguments[i] = source->arguments[i];
      if (description->arguments[i].kind == COMPILER_ARGUMENT_VALUE)
         kernel->arguments[i].value =
            memcpy(kernel->slots[i].value, source->slots[i].value, description->arguments[i].size);
   }
   return indirect_join(kernel->object.context, &kernel->indirect, &source->indirect, &source->indirect);
}

cl_kernel
clCloneKernel(cl_kernel source, cl_int *status_return)
{
   cl_kernel kernel = NULL;
   cl_int status = clone_kernel(source, &kernel);
   return object_return(kernel, status, status_return);
}
