/* The wrapped Vulkan calls, and short ways to make objects. */
#include "tests/runtime/fixture.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

struct runtime_device *devices[2];
struct runtime_queue *queue;
char trace[256];
_Atomic unsigned pipeline_count, allocation_count;
bool fail_submissions;

void
trace_begin(void)
{
   memset(trace, 0, sizeof(trace));
}

/* The runtime records under its lock. */
static void
note(char letter)
{
   size_t length = strlen(trace);
   if (length + 1 < sizeof(trace))
      trace[length] = letter;
}

/* The linker chooses these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define WRAP(result, name, ...)                                                                              \
   __typeof__(name) __real_##name, __wrap_##name;                                                            \
   result __wrap_##name(__VA_ARGS__)

WRAP(VkResult, vkEnumeratePhysicalDevices, VkInstance instance, uint32_t *count, VkPhysicalDevice *physical)
{
   VkResult result = __real_vkEnumeratePhysicalDevices(instance, count, physical);
   for (size_t i = *count = MIN(*count, RUNTIME_MAX_DEVICES / 2); i-- > 0; ++*count)
      physical[2 * i] = physical[2 * i + 1] = physical[i];
   return result;
}

WRAP(void, vkCmdPipelineBarrier, VkCommandBuffer commands, VkPipelineStageFlags before,
     VkPipelineStageFlags after, VkDependencyFlags flags, uint32_t count, const VkMemoryBarrier *barriers,
     uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
     const VkImageMemoryBarrier *images)
{
   const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
   const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
   const VkAccessFlags all = writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;
   if (count && !(stages & ~(before & after)) && !(writes & ~barriers->srcAccessMask) &&
       !(all & ~barriers->dstAccessMask))
      note((after & VK_PIPELINE_STAGE_HOST_BIT) && (barriers->dstAccessMask & VK_ACCESS_HOST_READ_BIT) ? 'H'
                                                                                                       : '|');
   __real_vkCmdPipelineBarrier(commands, before, after, flags, count, barriers, buffer_count, buffers,
                               image_count, images);
}

WRAP(void, vkCmdDispatch, VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
   note('D');
   __real_vkCmdDispatch(commands, x, y, z);
}

WRAP(void, vkCmdCopyBuffer, VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
     const VkBufferCopy *copies)
{
   note('C');
   __real_vkCmdCopyBuffer(commands, from, to, count, copies);
}

WRAP(void, vkCmdFillBuffer, VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
     uint32_t word)
{
   note('F');
   __real_vkCmdFillBuffer(commands, buffer, offset, size, word);
}

WRAP(void, vkCmdCopyBufferToImage, VkCommandBuffer commands, VkBuffer buffer, VkImage image,
     VkImageLayout layout, uint32_t count, const VkBufferImageCopy *copies)
{
   note('I');
   __real_vkCmdCopyBufferToImage(commands, buffer, image, layout, count, copies);
}

WRAP(void, vkCmdCopyImageToBuffer, VkCommandBuffer commands, VkImage image, VkImageLayout layout,
     VkBuffer buffer, uint32_t count, const VkBufferImageCopy *copies)
{
   note('O');
   __real_vkCmdCopyImageToBuffer(commands, image, layout, buffer, count, copies);
}

WRAP(VkResult, vkQueueSubmit, VkQueue handle, uint32_t count, const VkSubmitInfo *submissions, VkFence fence)
{
   note('S');
   return fail_submissions ? VK_ERROR_DEVICE_LOST : __real_vkQueueSubmit(handle, count, submissions, fence);
}

WRAP(VkResult, vkCreateComputePipelines, VkDevice device, VkPipelineCache cache, uint32_t count,
     const VkComputePipelineCreateInfo *infos, const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
   pipeline_count++;
   return __real_vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
}

WRAP(VkResult, vkAllocateMemory, VkDevice device, const VkMemoryAllocateInfo *info,
     const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
   allocation_count++;
   return __real_vkAllocateMemory(device, info, allocator, memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int
fixture_start(void **state)
{
   /* A test that fails behind a closed gate would leave the next one waiting. */
   setenv("CMOCKA_TEST_ABORT", "1", true);
   for (uint32_t i = 0; i < ARRAY_LENGTH(devices); i++) {
      assert_non_null(devices[i] = runtime_device_get(i));
      assert_success(runtime_device_open(devices[i]));
   }
   return runtime_queue_create(devices[0], 0, &queue);
}

int
fixture_stop(void **state)
{
   runtime_queue_destroy(queue);
   return 0;
}

struct runtime_memory *
make_buffer(size_t size, const void *contents)
{
   struct runtime_memory *buffer;
   assert_success(
      runtime_buffer_create(&(struct runtime_buffer_description){devices, 1, size, contents}, &buffer));
   return buffer;
}

struct runtime_program *
make_program(struct runtime_device *device, const char *source)
{
   struct text log = {0}, module = {0};
   struct frontend_options options = {0};
   struct frontend_input input = {source, strlen(source), .options = &options,
                                  .features = "__opencl_c_images __opencl_c_program_scope_global_variables"};
   struct runtime_program *program = NULL;
   if (frontend_options_parse(&options, "-cl-std=CL3.0", FRONTEND_STEP_BUILD, &log) ||
       runtime_compile_source(&input, &module, &log) ||
       runtime_program_create(device, &(struct compiler_module){module.data, module.length}, 1, &log,
                              &program))
      fail_msg("%s", text_string(&log));
   frontend_options_finish(&options);
   text_finish(&module);
   text_finish(&log);
   return program;
}

struct runtime_kernel *
find_kernel(struct runtime_program *program, const char *name)
{
   uint32_t index = 0;
   while (strcmp(runtime_kernel_description(runtime_program_kernel(program, index))->name, name) != 0)
      assert_true(++index < runtime_program_kernel_count(program));
   return runtime_program_kernel(program, index);
}

void
launch(const struct runtime_request *request, struct runtime_kernel *kernel, size_t size,
       const struct runtime_argument *arguments)
{
   struct text log = {0};
   if (runtime_enqueue_launch(request, kernel, arguments, &(struct runtime_range){1, {0}, {size, 1, 1}},
                              &log))
      fail_msg("the launch fails: %s", text_string(&log));
}

struct runtime_event *
close_gate(void)
{
   struct runtime_event *gate;
   assert_success(runtime_event_create_user(&gate));
   assert_success(runtime_enqueue_barrier(LATER(&gate, 1)));
   return gate;
}

void
open_gate(struct runtime_event *gate)
{
   assert_true(runtime_event_finish_user(gate, true));
   runtime_event_release(gate);
}
