/* Runs probe.spvasm once for each device and driver, and compares its results with the host's. */
#include "runtime/cache.h"
#include "runtime/device_private.h"
#include "runtime/pipeline.h"

#include <math.h>
#include <string.h>

#define GROUP_SIZE 64
#define SAMPLE_COUNT 1024
#define LONG_LOOP 70000 /* Older lavapipes leave a loop after 65,535 turns. */

static const uint32_t single_code[] = {
#include "runtime/probe_single.inc"
};
static const uint32_t double_code[] = {
#include "runtime/probe_double.inc"
};

/* The shader overwrites the operands with the results. */
struct sample {
   union {
      struct {
         float a, b, c;
      };
      struct {
         float fused, quotient, root, product;
      };
   };
   double wide;
   uint32_t turns;
};

struct findings {
   uint32_t features; /* enum compiler_feature */
   uint32_t finishes_loops;
};

enum {
   DENORMAL_OPERAND,
   DENORMAL_RESULT,
   FIRST_ORDINARY
};

static float
random_significand(uint32_t *state)
{
   *state = *state * 1664525 + 1013904223;
   return 1 + (float)(*state >> 9) * 0x1p-23f;
}

static void
make_samples(struct sample *samples)
{
   samples[DENORMAL_OPERAND] =
      (struct sample){.a = 0x1p-140f, .b = 0x1p30f, .wide = 0x1p-1060, .turns = LONG_LOOP};
   samples[DENORMAL_RESULT] = (struct sample){.a = 0x1p-100f, .b = 0x1p-40f, .wide = 0x1p-1022};

   /* The addend cancels the rounded product, which leaves only what a fused operation keeps. Every other
    * divisor is past 2^126, where Vulkan promises nothing. */
   uint32_t state = 1;
   for (int i = FIRST_ORDINARY; i < SAMPLE_COUNT; i++) {
      float a = random_significand(&state), b = random_significand(&state);
      if (i % 2)
         samples[i] = (struct sample){.a = a, .b = b, .c = -(a * b)};
      else
         samples[i] = (struct sample){.a = a * 0x1p101f, .b = b * 0x1p127f};
   }
}

static uint32_t
loop_hash(uint32_t turns)
{
   uint32_t hash = 0;
   for (uint32_t turn = 0; turn < turns; turn++)
      hash = hash * 69069 ^ turn;
   return hash;
}

static struct findings
judge(const struct sample *samples, const struct sample *results)
{
   uint32_t failed = 0;
   for (int i = 0; i < SAMPLE_COUNT; i++) {
      const struct sample *in = &samples[i], *out = &results[i];
      if (i < FIRST_ORDINARY) {
         failed |= out->product != in->a * in->b ? COMPILER_FEATURE_FP32_DENORMALS : 0;
         failed |= out->wide != in->wide * 0.75 ? COMPILER_FEATURE_FP64_DENORMALS : 0;
         continue;
      }
      if (in->c != 0 && out->fused != fmaf(in->a, in->b, in->c))
         failed |= COMPILER_FEATURE_FUSED_FMA;
      if (out->quotient != in->a / in->b || out->root != sqrtf(in->a))
         failed |= COMPILER_FEATURE_EXACT_DIVISION;
   }
   const uint32_t probed = COMPILER_FEATURE_FUSED_FMA | COMPILER_FEATURE_EXACT_DIVISION |
                           COMPILER_FEATURE_FP32_DENORMALS | COMPILER_FEATURE_FP64_DENORMALS;
   return (struct findings){probed & ~failed, results[DENORMAL_OPERAND].turns == loop_hash(LONG_LOOP)};
}

/* Nobody else knows the device yet, so its stream needs no lock. */
static enum runtime_status
dispatch(struct stream *stream, struct pipeline *pipeline, const struct allocation *buffer, size_t size)
{
   enum runtime_status status = stream_begin(stream);
   if (status != RUNTIME_SUCCESS)
      return status;
   struct hazard_access access = hazard_anywhere(COMPILER_ACCESS_WRITE);
   struct descriptor descriptor = descriptor_of_range(buffer, 0, size);
   VkCommandBuffer commands = stream_order(stream, &access, 1);
   status = pipeline_bind(pipeline, commands, &descriptor);
   if (status == RUNTIME_SUCCESS)
      vkCmdDispatch(commands, SAMPLE_COUNT / GROUP_SIZE, 1, 1);

   stream_submit(stream);
   stream_wait(stream, stream->submitted);
   stream_poll(stream);
   return stream->lost ? RUNTIME_DEVICE_LOST : status;
}

static bool
run_probe(struct runtime_device *device, struct findings *findings)
{
   const size_t size = SAMPLE_COUNT * sizeof(struct sample);
   struct allocation *buffer;
   if (runtime_device_open(device) != RUNTIME_SUCCESS ||
       heap_allocate(device->staging_heap, 2 * size, &buffer) != RUNTIME_SUCCESS)
      return false;
   struct sample *results = (struct sample *)buffer->pointer, *samples = results + SAMPLE_COUNT;
   make_samples(samples);
   memcpy(results, samples, size);

   bool doubles = device->info.target.features & COMPILER_FEATURE_FP64;
   const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
   struct pipeline_description description = {
      .code = doubles ? double_code : single_code,
      .code_size = doubles ? sizeof(double_code) : sizeof(single_code),
      .binding_count = 1,
      .binding_types = &type,
   };
   struct pipeline pipeline;
   bool ran = pipeline_init(&pipeline, device, &description) == RUNTIME_SUCCESS &&
              dispatch(&device->stream, &pipeline, buffer, size) == RUNTIME_SUCCESS;
   if (ran)
      *findings = judge(samples, results);
   pipeline_finish(&pipeline);
   allocation_release(buffer);
   return ran;
}

static bool
find_out(struct runtime_device *device, struct findings *findings)
{
   const struct runtime_device_info *info = &device->info;
   struct text key = cache_key("probe"), value = {0};
   text_printf(&key, "%s\n%s\n%x %x %x %x\n", info->name, info->driver, info->vendor_id, info->device_id,
               device->properties.driverVersion, info->target.features & COMPILER_FEATURE_FP64);
   text_append(&key, device->properties.pipelineCacheUUID, VK_UUID_SIZE);
   text_append(&key, double_code, sizeof(double_code));

   bool known = cache_load(cache_default(), &key, &value) && value.length == sizeof(*findings);
   if (known) {
      memcpy(findings, value.data, sizeof(*findings));
   } else if ((known = run_probe(device, findings))) {
      cache_store(cache_default(), &key,
                  &(struct text){.data = (char *)findings, .length = sizeof(*findings)});
   }
   text_finish(&key);
   text_finish(&value);
   return known;
}

bool
device_probe(struct runtime_device *device, struct text *reason)
{
   struct findings findings;
   if (!find_out(device, &findings)) {
      text_printf(reason, "it fails to run a small shader");
      return false;
   }
   if (!findings.finishes_loops) {
      text_printf(reason,
                  "its driver (%s) cuts long loops short, which gives wrong results; lavapipe 25 does not",
                  device->info.driver);
      return false;
   }

   /* The probe runs without execution modes, and DenormPreserve is a promise. */
   uint32_t *features = &device->info.target.features;
   *features |= findings.features;
   if (*features & COMPILER_FEATURE_PRESERVE_DENORMALS)
      *features |= COMPILER_FEATURE_FP32_DENORMALS |
                   (*features & COMPILER_FEATURE_FP64 ? COMPILER_FEATURE_FP64_DENORMALS : 0);
   return true;
}
