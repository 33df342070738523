/* A compute pipeline with its descriptor sets.
 *
 * Creation and destruction need no lock; pipeline_bind() needs the scheduler's, and an open batch.
 */
#pragma once

#include "runtime/heap.h"

struct pipeline_description {
   const uint32_t *code;
   size_t code_size; /* Bytes. */
   uint32_t push_size;
   uint32_t binding_count;
   const VkDescriptorType *binding_types;
   uint32_t subgroup_size; /* Or 0 for any. */
};

/* What one binding holds. Unused bytes are zero, since sets are compared as bytes. */
struct descriptor {
   union {
      VkDescriptorBufferInfo buffer;
      VkDescriptorImageInfo image;
      VkBufferView texels;
   };
   uint64_t id; /* Tells apart objects that got the same handle one after the other. */
};

struct pipeline {
   struct runtime_device *device;
   VkPipeline handle;
   VkPipelineLayout layout;
   VkDescriptorSetLayout set_layout;
   uint32_t binding_count;
   VkDescriptorType *binding_types;
   struct list sets;      /* The latest used comes first. */
   VkDescriptorPool pool; /* The newest. */
   uint32_t vacant_sets;
};

/* Finish the pipeline after a failure too. */
enum runtime_status pipeline_init(struct pipeline *pipeline, struct runtime_device *device,
                                  const struct pipeline_description *description);
void pipeline_finish(struct pipeline *pipeline);

enum runtime_status pipeline_bind(struct pipeline *pipeline, VkCommandBuffer commands,
                                  const struct descriptor *descriptors);

static inline struct descriptor
descriptor_of_range(const struct allocation *allocation, uint64_t offset, uint64_t size)
{
   return (struct descriptor){.buffer = {allocation->buffer, allocation->offset + offset, size},
                              .id = allocation->block_id};
}
