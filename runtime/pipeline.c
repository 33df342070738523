/* A pipeline keeps its descriptor sets with their contents. A launch like a recent one takes its set as it
 * is, and any other rewrites one that the device is done with, so steady work allocates nothing.
 */
#include "runtime/pipeline.h"

#include "runtime/device_private.h"

#include <stdlib.h>
#include <string.h>

#define RECENT_SETS 8
#define SETS_IN_POOL 8

struct descriptor_set {
   struct list link;
   VkDescriptorSet handle;
   VkDescriptorPool pool; /* In one set of each pool, which owns it. */
   uint64_t serial;       /* Of its last use; 0 before the first. */
   struct descriptor contents[];
};

static VkResult
create_layouts(struct pipeline *pipeline, uint32_t push_size)
{
   VkDescriptorSetLayoutBinding *bindings = calloc(pipeline->binding_count + 1, sizeof(*bindings));
   if (!bindings)
      return VK_ERROR_OUT_OF_HOST_MEMORY;
   for (uint32_t i = 0; i < pipeline->binding_count; i++)
      bindings[i] =
         (VkDescriptorSetLayoutBinding){i, pipeline->binding_types[i], 1, VK_SHADER_STAGE_COMPUTE_BIT};
   VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = pipeline->binding_count, .pBindings = bindings};
   VkResult result = vkCreateDescriptorSetLayout(pipeline->device->handle, &set, NULL, &pipeline->set_layout);
   free(bindings);
   if (result != VK_SUCCESS)
      return result;

   VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, push_size};
   VkPipelineLayoutCreateInfo info = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = pipeline->binding_count != 0,
      .pSetLayouts = &pipeline->set_layout,
      .pushConstantRangeCount = push_size != 0,
      .pPushConstantRanges = &push,
   };
   return vkCreatePipelineLayout(pipeline->device->handle, &info, NULL, &pipeline->layout);
}

static VkResult
create_handle(struct pipeline *pipeline, const struct pipeline_description *description)
{
   VkDevice device = pipeline->device->handle;
   VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = description->code_size, .pCode = description->code};
   VkComputePipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = "main"},
      .layout = pipeline->layout,
   };
   VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT subgroups = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT,
      .requiredSubgroupSize = description->subgroup_size};
   if (description->subgroup_size && pipeline->device->sets_subgroup_size)
      info.stage.pNext = &subgroups;

   VkResult result = vkCreateShaderModule(device, &module, NULL, &info.stage.module);
   if (result != VK_SUCCESS)
      return result;
   result = vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle);
   vkDestroyShaderModule(device, info.stage.module, NULL);
   return result;
}

enum runtime_status
pipeline_init(struct pipeline *pipeline, struct runtime_device *device,
              const struct pipeline_description *description)
{
   *pipeline = (struct pipeline){.device = device, .binding_count = description->binding_count};
   list_init(&pipeline->sets);
   pipeline->binding_types = calloc(pipeline->binding_count + 1, sizeof(VkDescriptorType));
   if (!pipeline->binding_types)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   memcpy(pipeline->binding_types, description->binding_types,
          pipeline->binding_count * sizeof(VkDescriptorType));

   VkResult result = create_layouts(pipeline, description->push_size);
   return status_of(result == VK_SUCCESS ? create_handle(pipeline, description) : result);
}

void
pipeline_finish(struct pipeline *pipeline)
{
   VkDevice device = pipeline->device->handle;
   list_for_each (link, &pipeline->sets) {
      struct descriptor_set *set = container_of(link, struct descriptor_set, link);
      vkDestroyDescriptorPool(device, set->pool, NULL);
      free(set);
   }
   vkDestroyPipeline(device, pipeline->handle, NULL);
   vkDestroyPipelineLayout(device, pipeline->layout, NULL);
   vkDestroyDescriptorSetLayout(device, pipeline->set_layout, NULL);
   free(pipeline->binding_types);
}

static VkResult
create_pool(const struct pipeline *pipeline, VkDescriptorPool *pool)
{
   uint32_t counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1] = {0};
   for (uint32_t i = 0; i < pipeline->binding_count; i++)
      counts[pipeline->binding_types[i]] += SETS_IN_POOL;

   VkDescriptorPoolSize sizes[ARRAY_LENGTH(counts)];
   VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = SETS_IN_POOL,
                                      .pPoolSizes = sizes};
   for (uint32_t type = 0; type < ARRAY_LENGTH(counts); type++) {
      if (counts[type])
         sizes[info.poolSizeCount++] = (VkDescriptorPoolSize){type, counts[type]};
   }
   return vkCreateDescriptorPool(pipeline->device->handle, &info, NULL, pool);
}

/* Adds a set at the end of the list. */
static VkResult
add_set(struct pipeline *pipeline)
{
   struct descriptor_set *set = calloc(1, sizeof(*set) + pipeline->binding_count * sizeof(struct descriptor));
   if (!set)
      return VK_ERROR_OUT_OF_HOST_MEMORY;
   VkResult result = pipeline->vacant_sets ? VK_SUCCESS : create_pool(pipeline, &set->pool);
   VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = set->pool ? set->pool : pipeline->pool,
                                       .descriptorSetCount = 1, .pSetLayouts = &pipeline->set_layout};
   if (result == VK_SUCCESS)
      result = vkAllocateDescriptorSets(pipeline->device->handle, &info, &set->handle);
   if (result != VK_SUCCESS) {
      vkDestroyDescriptorPool(pipeline->device->handle, set->pool, NULL);
      free(set);
      return result;
   }
   pipeline->pool = info.descriptorPool;
   pipeline->vacant_sets = (set->pool ? SETS_IN_POOL : pipeline->vacant_sets) - 1;
   list_append(&pipeline->sets, &set->link);
   return VK_SUCCESS;
}

static bool
same_descriptors(const void *a, const void *b, uint32_t count)
{
   return memcmp(a, b, count * sizeof(struct descriptor)) == 0;
}

static void
write_set(const struct pipeline *pipeline, struct descriptor_set *set, const struct descriptor *descriptors)
{
   for (uint32_t i = 0; i < pipeline->binding_count; i++) {
      if (same_descriptors(&set->contents[i], &descriptors[i], 1))
         continue;
      set->contents[i] = descriptors[i];
      VkWriteDescriptorSet write = {
         VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = set->handle,
         .dstBinding = i,
         .descriptorCount = 1,
         .descriptorType = pipeline->binding_types[i],
         .pImageInfo = &descriptors[i].image,
         .pBufferInfo = &descriptors[i].buffer,
         .pTexelBufferView = &descriptors[i].texels,
      };
      vkUpdateDescriptorSets(pipeline->device->handle, 1, &write, 0, NULL);
   }
}

static struct descriptor_set *
find_recent_set(struct pipeline *pipeline, const struct descriptor *descriptors)
{
   struct list *link = pipeline->sets.next;
   for (int i = 0; i < RECENT_SETS && link != &pipeline->sets; i++, link = link->next) {
      struct descriptor_set *set = container_of(link, struct descriptor_set, link);
      if (same_descriptors(set->contents, descriptors, pipeline->binding_count))
         return set;
   }
   return NULL;
}

static struct descriptor_set *
oldest_set(struct pipeline *pipeline)
{
   return container_of(pipeline->sets.previous, struct descriptor_set, link);
}

enum runtime_status
pipeline_bind(struct pipeline *pipeline, VkCommandBuffer commands, const struct descriptor *descriptors)
{
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
   if (!pipeline->binding_count)
      return RUNTIME_SUCCESS;

   const struct stream *stream = &pipeline->device->stream;
   struct descriptor_set *set = find_recent_set(pipeline, descriptors);
   if (!set) {
      bool all_busy = list_is_empty(&pipeline->sets) || oldest_set(pipeline)->serial > stream->completed;
      VkResult result = all_busy ? add_set(pipeline) : VK_SUCCESS;
      if (result != VK_SUCCESS)
         return status_of(result);
      set = oldest_set(pipeline);
      write_set(pipeline, set, descriptors);
   }
   set->serial = stream_latest(stream);
   list_remove(&set->link);
   list_insert_after(&pipeline->sets, &set->link);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0, 1, &set->handle, 0,
                           NULL);
   return RUNTIME_SUCCESS;
}
