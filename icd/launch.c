/* Launching a kernel. */
#include "icd/image.h"
#include "icd/kernel.h"

static cl_int
check_arguments(cl_kernel kernel)
{
   if (!kernel->unset_count)
      return CL_SUCCESS;
   uint32_t index = 0;
   while (kernel->slots[index].set)
      index++;
   return report(kernel->object.context, CL_INVALID_KERNEL_ARGS, "argument %u of kernel '%s' is not set",
                 index, kernel->description->name);
}

/* Only in a context with several devices can an image be beyond one of them. */
static cl_int
check_images(cl_kernel kernel, cl_device_id device)
{
   if (kernel->object.context->devices.count == 1)
      return CL_SUCCESS;
   for (uint32_t i = 0; i < kernel->description->argument_count; i++) {
      if (kernel->slots[i].image)
         TRY(image_check_device(kernel->slots[i].image, device));
   }
   return CL_SUCCESS;
}

static cl_int
set_global_range(cl_context context, struct runtime_range *range, const size_t *offset, const size_t *size)
{
   REQUIRE(context, range->dimensions >= 1 && range->dimensions <= 3, CL_INVALID_WORK_DIMENSION,
           "a range has 1 to 3 dimensions, not %u", range->dimensions);
   for (uint32_t i = 0; i < range->dimensions; i++) {
      range->offset[i] = offset ? offset[i] : 0;
      range->size[i] = size ? size[i] : 0;
      REQUIRE(context, range->offset[i] <= SIZE_MAX - range->size[i], CL_INVALID_GLOBAL_OFFSET,
              "offset %zu and size %zu add up to more than a size_t holds", range->offset[i], range->size[i]);
   }
   return CL_SUCCESS;
}

/* Without a size from the application or from the kernel, the runtime chooses. */
static cl_int
set_local_size(cl_command_queue queue, const struct compiler_kernel *description, bool uniform,
               struct runtime_range *range, const size_t *given)
{
   const uint32_t *required = description->required_local_size;
   if (!given && !required[0])
      return CL_SUCCESS;

   cl_context context = queue->object.context;
   const struct runtime_device_info *info = queue->device->info;
   uint64_t total = 1;
   for (uint32_t i = 0; i < 3; i++) {
      size_t size = !given ? required[i] : i < range->dimensions ? given[i] : 1;
      REQUIRE(context, !required[0] || size == required[i], CL_INVALID_WORK_GROUP_SIZE,
              "kernel '%s' requires groups of %u x %u x %u", description->name, required[0], required[1],
              required[2]);
      REQUIRE(context, size <= info->max_local_size[i], CL_INVALID_WORK_ITEM_SIZE,
              "local size %zu in dimension %u is past the device's limit of %u", size, i,
              info->max_local_size[i]);
      REQUIRE(context, size, CL_INVALID_WORK_GROUP_SIZE, "the local size is zero in dimension %u", i);
      REQUIRE(context, range->size[i] % size == 0 || (!uniform && i < range->dimensions),
              CL_INVALID_WORK_GROUP_SIZE,
              "local size %zu does not divide global size %zu in dimension %u, and the program needs uniform "
              "groups",
              size, range->size[i], i);
      range->local_size[i] = size;
      total *= size;
   }
   uint32_t limit = kernel_max_group_size(description, info);
   REQUIRE(context, total <= limit, CL_INVALID_WORK_GROUP_SIZE,
           "a group of %" PRIu64 " work-items is past the device's limit of %u", total, limit);
   return CL_SUCCESS;
}

static cl_int
find_kernel(cl_command_queue queue, cl_kernel kernel, struct runtime_kernel **runtime)
{
   TRY(object_check(queue, OBJECT_QUEUE));
   cl_context context = queue->object.context;
   TRY(object_check_in(context, kernel, OBJECT_KERNEL));
   *runtime = kernel_for_device(kernel, queue->device);
   REQUIRE(context, *runtime, CL_INVALID_PROGRAM_EXECUTABLE,
           "the program is not built for the queue's device");
   return CL_SUCCESS;
}

static cl_int
launch(struct command *command, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
       const size_t *size, const size_t *local_size)
{
   cl_command_queue queue = command->queue;
   struct runtime_kernel *runtime;
   TRY(find_kernel(queue, kernel, &runtime));
   TRY(check_arguments(kernel));
   TRY(check_images(kernel, queue->device));

   struct runtime_range range = {dimensions, .size = {1, 1, 1}};
   TRY(set_global_range(queue->object.context, &range, offset, size));
   bool uniform =
      kernel->program->builds[device_set_find(&kernel->program->devices, queue->device)].uniform_groups;
   /* An empty range has no groups, so a local size of zero suits it. */
   if (range.size[0] && range.size[1] && range.size[2])
      TRY(set_local_size(queue, runtime_kernel_description(runtime), uniform, &range, local_size));

   TRY(command_begin(command));
   command->request.indirect = kernel->indirect.items;
   command->request.indirect_count = indirect_count(&kernel->indirect);
   return command_end(
      command, runtime_enqueue_launch(&command->request, runtime, kernel->arguments, &range, &command->log));
}

cl_int
clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                       const size_t *size, const size_t *local_size, cl_uint wait_count,
                       const cl_event *waits, cl_event *event)
{
   struct command command = {queue, CL_COMMAND_NDRANGE_KERNEL, wait_count, waits, event};
   return launch(&command, kernel, dimensions, offset, size, local_size);
}

cl_int
clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits,
              cl_event *event)
{
   struct command command = {queue, CL_COMMAND_TASK, wait_count, waits, event};
   const size_t one = 1;
   return launch(&command, kernel, 1, NULL, &one, &one);
}

cl_int
clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *size, size_t *suggested)
{
   struct runtime_kernel *runtime;
   TRY(find_kernel(queue, kernel, &runtime));
   cl_context context = queue->object.context;
   struct runtime_range range = {dimensions, .size = {1, 1, 1}};
   TRY(set_global_range(context, &range, offset, size));
   REQUIRE(context, range.size[0] && range.size[1] && range.size[2], CL_INVALID_GLOBAL_WORK_SIZE,
           "the range is empty");
   REQUIRE(context, suggested, CL_INVALID_VALUE, "there is no place for the local size");

   uint32_t local_size[3];
   runtime_kernel_local_size(runtime, &range, local_size);
   for (cl_uint i = 0; i < dimensions; i++)
      suggested[i] = local_size[i];
   return CL_SUCCESS;
}
