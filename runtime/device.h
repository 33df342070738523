/* The usable Vulkan devices. They live as long as the process, and every function is thread-safe. */
#pragma once

#include "compiler/target.h"
#include "runtime/status.h"
#include "util/macros.h"

#define RUNTIME_MAX_DEVICES 16

enum runtime_device_type {
   RUNTIME_DEVICE_GPU,
   RUNTIME_DEVICE_CPU,
   RUNTIME_DEVICE_ACCELERATOR,
};

/* Sizes are in bytes. */
struct runtime_device_info {
   char name[256];
   char driver[512]; /* The Vulkan driver's name and version. */
   uint32_t vendor_id, device_id;
   uint8_t device_uuid[16], driver_uuid[16];
   enum runtime_device_type type; /* After CLINKER_DEVICE_TYPE. */
   struct compiler_target target;

   uint32_t compute_units; /* 1 where the driver does not tell. */
   uint32_t subgroup_size;
   uint32_t max_subgroup_count; /* In one group, of a kernel that uses sub-groups. */
   uint32_t max_group_size, max_local_size[3];
   uint32_t local_memory_size;
   bool dedicated_local_memory;

   uint64_t memory_size, max_allocation_size;
   uint32_t buffer_alignment; /* Of every buffer, and required of the offset of a sub-buffer. */
   bool unified_memory;
   bool shared_addresses; /* Buffers can be `shared`. */

   /* Zeros without COMPILER_FEATURE_IMAGES. A 1D image is as wide as a 2D one. Sizes are in pixels. */
   struct runtime_image_limits {
      uint32_t size_2d, size_3d, array_layers, buffer_size;
      uint32_t read_arguments, write_arguments, samplers;
   } images;

   uint32_t timer_resolution; /* Nanoseconds. */
};

struct runtime_device;

/* The first call finds the devices; if all are unfit, it says why on standard error. */
uint32_t runtime_device_count(void);
struct runtime_device *runtime_device_get(uint32_t index);
const struct runtime_device_info *runtime_device_info(const struct runtime_device *device);

/* Must succeed once before memory, a queue or a program is made for the device. Later calls are cheap. */
enum runtime_status runtime_device_open(struct runtime_device *device);

/* Nanoseconds on the clock of all profiling times, for the host and every device. */
uint64_t runtime_now(void);
