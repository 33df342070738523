/* Runs probe.spvasm once for each device and driver, and compares its results with the host's. */
#include "runtime/cache.h"
#include "runtime/device_private.h"
#include "runtime/pipeline.h"

#include <math.h>
#include <string.h>

#define GROUP_SIZE 100 /* No multiple of a sub-group of 8 or more. */
#define SAMPLE_COUNT 1000
#define LONG_LOOP 70000 /* Older lavapipes leave a loop after 65,535 turns. */

static const uint32_t single_code[] = {
#include "runtime/probe_single.inc"
};
static const uint32_t double_code[] = {
#include "runtime/probe_double.inc"
};

/* The shader overwrites the operands with the results. */
enum {
   A,
   B,
   C
};
enum {
   FUSED,
   QUOTIENT,
   ROOT,
   PRODUCT
};

struct sample {
   float floats[4];
   uint32_t place; /* In the group, by way of the sub-group and the lane. */
   uint32_t turns;
   _Alignas(32) double doubles[4];
};

struct findings {
   uint32_t failed; /* enum compiler_feature */
   bool finishes_loops, shares_addresses;
};

#define ASSUMED_UNTIL_PROBED                                                                                 \
   (COMPILER_FEATURE_FUSED_FMA | COMPILER_FEATURE_EXACT_DIVISION | COMPILER_FEATURE_FP32_DENORMALS |         \
    DOUBLE_FEATURES)
#define DOUBLE_FEATURES (COMPILER_FEATURE_FP64_DENORMALS | COMPILER_FEATURE_EXACT_FP64_DIVISION)

enum {
   DENORMAL_OPERAND,
   DENORMAL_RESULT,
   FIRST_ORDINARY
};

static double
random_significand(uint64_t *state)
{
   *state = *state * UINT64_C(6364136223846793005) + 1;
   return 1 + (double)(*state >> 12) * 0x1p-52;
}

static void
make_samples(struct sample *samples)
{
   samples[DENORMAL_OPERAND] = (struct sample){{0x1p-140f, 0x1p30f}, 0, LONG_LOOP, {0x1p-1060, 0x1p60}};
   samples[DENORMAL_RESULT] = (struct sample){{0x1p-100f, 0x1p-40f}, .doubles = {0x1p-1000, 0x1p-60}};

   /* The addend cancels the rounded product, which leaves only what a fused operation keeps. Every other
    * divisor has a denormal reciprocal, where Vulkan promises nothing. */
   uint64_t state = 1;
   for (int i = FIRST_ORDINARY; i < SAMPLE_COUNT; i++) {
      double x = random_significand(&state), y = random_significand(&state);
      float a = (float)x, b = (float)y;
      if (i % 2)
         samples[i] = (struct sample){{a, b, -(a * b)}, .doubles = {x, y, -(x * y)}};
      else
         samples[i] = (struct sample){{a * 0x1p101f, b * 0x1p126f}, .doubles = {x * 0x1p901, y * 0x1p1022}};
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

static uint32_t
judge_floats(int index, const float *in, const float *out)
{
   if (index < FIRST_ORDINARY)
      return out[PRODUCT] != in[A] * in[B] ? COMPILER_FEATURE_FP32_DENORMALS : 0;
   bool fused = in[C] == 0 || out[FUSED] == fmaf(in[A], in[B], in[C]);
   bool exact = out[QUOTIENT] == in[A] / in[B] && out[ROOT] == sqrtf(in[A]);
   return (fused ? 0 : COMPILER_FEATURE_FUSED_FMA) | (exact ? 0 : COMPILER_FEATURE_EXACT_DIVISION);
}

static uint32_t
judge_doubles(int index, const double *in, const double *out)
{
   if (index < FIRST_ORDINARY)
      return out[PRODUCT] != in[A] * in[B] ? COMPILER_FEATURE_FP64_DENORMALS : 0;
   bool fused = in[C] == 0 || out[FUSED] == fma(in[A], in[B], in[C]);
   bool exact = out[QUOTIENT] == in[A] / in[B] && out[ROOT] == sqrt(in[A]);
   return (fused ? 0 : COMPILER_FEATURE_FUSED_FMA) | (exact ? 0 : COMPILER_FEATURE_EXACT_FP64_DIVISION);
}

static uint32_t
judge(const struct sample *samples, const struct sample *results, bool doubles)
{
   uint32_t failed = 0;
   for (int i = 0; i < SAMPLE_COUNT; i++) {
      failed |= judge_floats(i, samples[i].floats, results[i].floats);
      failed |= doubles ? judge_doubles(i, samples[i].doubles, results[i].doubles) : 0;
      failed |= results[i].place != (uint32_t)i % GROUP_SIZE ? COMPILER_FEATURE_SUBGROUPS : 0;
   }
   return failed;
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
      .subgroup_size = device->info.target.subgroup_size,
   };
   struct pipeline pipeline;
   bool ran = pipeline_init(&pipeline, device, &description) == RUNTIME_SUCCESS &&
              dispatch(&device->stream, &pipeline, buffer, size) == RUNTIME_SUCCESS;
   if (ran) {
      findings->failed = judge(samples, results, doubles);
      findings->finishes_loops = results[DENORMAL_OPERAND].turns == loop_hash(LONG_LOOP);
      findings->shares_addresses = buffer->address == (uintptr_t)buffer->pointer;
   }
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
               device->properties.driverVersion, info->target.features);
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
   struct findings findings = {0};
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
   struct runtime_device_info *info = &device->info;
   if (info->target.features & COMPILER_FEATURE_PRESERVE_DENORMALS)
      findings.failed &= ~(COMPILER_FEATURE_FP32_DENORMALS | COMPILER_FEATURE_FP64_DENORMALS);
   if (!(info->target.features & COMPILER_FEATURE_FP64))
      findings.failed |= DOUBLE_FEATURES;
   info->target.features = (info->target.features | ASSUMED_UNTIL_PROBED) & ~findings.failed;
   info->shared_addresses = findings.shares_addresses && device->import_alignment;
   return true;
}
