/* Each fact is one small function of the launch. */
#include "runtime/facts.h"

#include "runtime/device_private.h"
#include "runtime/texture.h"

#include <string.h>

#define MIN_LOCAL_ARGUMENT_SIZE 128
/* With more buffers than this, comparing each pair costs more than it is likely to gain. */
#define MAX_COMPARED_BUFFERS 32

void
runtime_kernel_local_size(const struct runtime_kernel *kernel, const struct runtime_range *range,
                          uint32_t local_size[3])
{
   const uint32_t *given =
      range->local_size[0] ? range->local_size : kernel->description->required_local_size;
   if (given[0])
      memcpy(local_size, given, 3 * sizeof(*given));
   else
      grid_choose_local_size(&kernel->program->device->grid, range->size, local_size);
}

static uint32_t
range_facts(const struct grid_limits *grid, const struct runtime_range *range,
            const struct grid_region *region)
{
   uint32_t facts = COMPILER_FACT_NO_OFFSET | COMPILER_FACT_SMALL_RANGE | COMPILER_FACT_ONE_DISPATCH;
   for (int i = 0; i < 3; i++) {
      if (region->first_group[i])
         facts &= ~COMPILER_FACT_ONE_DISPATCH;
      if (range->offset[i])
         facts &= ~COMPILER_FACT_NO_OFFSET;
      if (range->size[i] > INT32_MAX || range->offset[i] > INT32_MAX - range->size[i])
         facts &= ~COMPILER_FACT_SMALL_RANGE;
   }
   struct grid_dispatch dispatch = {0};
   grid_next_dispatch(grid, region->group_count, &dispatch);
   return grid_next_dispatch(grid, region->group_count, &dispatch) ? facts & ~COMPILER_FACT_ONE_DISPATCH
                                                                   : facts;
}

/* Two buffers that live in the application's memory may be the same bytes. */
static bool
overlap(const struct runtime_memory *a, const struct runtime_memory *b)
{
   uintptr_t a_start = a->offset, b_start = b->offset;
   if (a->root->aliases_host && b->root->aliases_host) {
      a_start += (uintptr_t)a->root->host_pointer;
      b_start += (uintptr_t)b->root->host_pointer;
   } else if (a->root != b->root) {
      return false;
   }
   return a_start < b_start + b->size && b_start < a_start + a->size;
}

/* A pointer into the middle of a buffer may be used to reach what lies before it. */
static bool
is_bindable(const struct runtime_device *device, const struct runtime_argument *argument)
{
   const struct runtime_memory *buffer = argument->memory;
   if (argument->offset)
      return false;
   return !buffer ||
          (!(buffer->offset & (device->info.buffer_alignment - 1)) &&
           align_up(buffer->size, BINDING_GRANULE) <= device->properties.limits.maxStorageBufferRange);
}

static uint32_t
buffer_facts(const struct runtime_kernel *kernel, const struct runtime_argument *arguments)
{
   const struct runtime_device *device = kernel->program->device;
   uint32_t facts = COMPILER_FACT_DISTINCT | (device->prefers_binding ? COMPILER_FACT_BINDABLE : 0);
   const struct runtime_memory *earlier[MAX_COMPARED_BUFFERS];
   uint32_t count = 0;
   for (uint32_t i = 0; i < kernel->description->argument_count; i++) {
      if (!argument_is_buffer(&kernel->description->arguments[i]))
         continue;
      const struct runtime_memory *buffer = arguments[i].memory;
      if (!is_bindable(device, &arguments[i]))
         facts &= ~COMPILER_FACT_BINDABLE;
      if (!buffer)
         continue;
      for (uint32_t j = 0; j < count && (facts & COMPILER_FACT_DISTINCT); j++) {
         if (overlap(buffer, earlier[j]))
            facts &= ~COMPILER_FACT_DISTINCT;
      }
      if (count < MAX_COMPARED_BUFFERS)
         earlier[count++] = buffer;
      else
         facts &= ~COMPILER_FACT_DISTINCT;
   }
   return facts;
}

/* Four steps to each doubling: few variants, and at most a quarter more local memory than was asked for. */
static uint64_t
round_local_size(uint64_t size)
{
   size = MAX(size, MIN_LOCAL_ARGUMENT_SIZE);
   return align_up(size, UINT64_C(1) << (bit_length(size - 1) - 3));
}

/* Returns the bytes of all local arguments. */
static uint64_t
gather_argument_facts(const struct runtime_kernel *kernel, const struct runtime_argument *arguments,
                      bool rounds, uint32_t *facts)
{
   uint64_t local_bytes = 0;
   for (uint32_t i = 0; i < kernel->description->argument_count; i++) {
      switch (kernel->description->arguments[i].kind) {
      case COMPILER_ARGUMENT_IMAGE: facts[i] = arguments[i].memory->image->mode; break;
      case COMPILER_ARGUMENT_SAMPLER: facts[i] = arguments[i].sampler_mode; break;
      case COMPILER_ARGUMENT_LOCAL:
         facts[i] = MIN(arguments[i].local_size, INT32_MAX);
         facts[i] = rounds ? round_local_size(facts[i]) : facts[i];
         local_bytes += facts[i];
         break;
      default: facts[i] = 0;
      }
   }
   return local_bytes;
}

enum runtime_status
facts_select_variant(struct runtime_kernel *kernel, const struct runtime_argument *arguments,
                     const struct runtime_range *range, const struct grid_region *region, struct text *log,
                     struct variant **variant)
{
   const struct runtime_device *device = kernel->program->device;
   uint32_t argument_facts[COMPILER_MAX_ARGUMENTS];
   struct compiler_variant key = {.argument_facts = argument_facts};
   memcpy(key.local_size, region->local_size, sizeof(key.local_size));
   if (memcmp(region->local_size, range->local_size, sizeof(key.local_size)) != 0)
      memcpy(key.enqueued_local_size, range->local_size, sizeof(key.local_size));
   key.facts = range_facts(&device->grid, range, region) | buffer_facts(kernel, arguments);

   /* Where the rounded sizes do not fit, the exact ones may. */
   uint64_t needed = 0, limit = device->info.local_memory_size;
   for (int rounds = 1; rounds >= 0; rounds--) {
      needed = gather_argument_facts(kernel, arguments, rounds, argument_facts);
      if (needed > limit)
         continue;
      enum runtime_status status = variant_get(kernel, &key, log, variant);
      if (status != RUNTIME_SUCCESS || (needed = (*variant)->shader->local_memory_size) <= limit)
         return status;
   }
   text_printf(log, "error: kernel '%s' needs %llu bytes of local memory, and the device has %llu\n",
               kernel->description->name, (unsigned long long)needed, (unsigned long long)limit);
   return RUNTIME_OUT_OF_RESOURCES;
}
