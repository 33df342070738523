/* The few Vulkan samplers that shaders need. They last as long as their device. Thread-safe. */
#pragma once

#include "runtime/pipeline.h"

/* `mode` is as in COMPILER_BINDING_SAMPLER. */
enum runtime_status sampler_describe(struct runtime_device *device, uint32_t mode,
                                     struct descriptor *descriptor);
