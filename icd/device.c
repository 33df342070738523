/* Devices, and lists of them. */
#include "icd/device.h"

#include "compiler/builtins/builtins.h"
#include "runtime/environment.h"

#include <stdio.h>

cl_int
clRetainDevice(cl_device_id device)
{
   return object_check(device, OBJECT_DEVICE);
}

cl_int
clReleaseDevice(cl_device_id device)
{
   return object_check(device, OBJECT_DEVICE);
}

/* Offered doubles make a bare 1.0 a double, and software doubles would slow such float kernels down. */
static uint32_t
offered_features(const struct compiler_target *target)
{
   const char *forced = environment_get()->fp64;
   bool doubles = builtins_doubles_are_native(target) || (forced && strcmp(forced, "1") == 0);
   return (target->features & ~COMPILER_FEATURE_FP64) | (doubles ? COMPILER_FEATURE_FP64 : 0);
}

/* Of OpenCL C's features, only the atomics of doubles need 64-bit atomics. */
void
device_add_language_features(cl_device_id device, struct extension_list *list)
{
   uint32_t withheld = device_has_double_atomics(device) ? 0 : COMPILER_FEATURE_INT64_ATOMICS;
   extension_list_add(list, EXTENSION_OF_LANGUAGE, device->features & ~withheld);
}

void
device_init(cl_device_id device, struct runtime_device *runtime, uint32_t buffer_alignment)
{
   static const cl_device_type types[] = {
      [RUNTIME_DEVICE_GPU] = CL_DEVICE_TYPE_GPU,
      [RUNTIME_DEVICE_CPU] = CL_DEVICE_TYPE_CPU,
      [RUNTIME_DEVICE_ACCELERATOR] = CL_DEVICE_TYPE_ACCELERATOR,
   };
   device->object = (struct object){&dispatch_table, OBJECT_DEVICE};
   device->runtime = runtime;
   device->info = runtime_device_info(runtime);
   device->type = types[device->info->type];
   device->buffer_alignment = buffer_alignment;

   /* Applications key their caches of binaries on this. */
   snprintf(device->driver_version, sizeof(device->driver_version), CLINKER_VERSION "+%s", compiler_build_id);

   device->features = offered_features(&device->info->target);
   extension_list_add(&device->extensions, EXTENSION_OF_API, device->features);
   device_add_language_features(device, &device->language_features);
}

bool
device_offers(cl_device_id device, const char *name)
{
   return extension_list_has(&device->extensions, name) ||
          extension_list_has(&device->language_features, name);
}

cl_int
device_set_init(cl_context context, struct device_set *set, const struct device_set *within, cl_uint count,
                const cl_device_id *devices)
{
   if (within && !count && !devices) {
      *set = *within;
      return CL_SUCCESS;
   }
   REQUIRE(context, count && devices, CL_INVALID_VALUE, "the list of devices is null or has no length");

   set->count = 0;
   for (cl_uint i = 0; i < count; i++) {
      REQUIRE(context, object_is(devices[i], OBJECT_DEVICE), CL_INVALID_DEVICE, "entry %u is not a device",
              i);
      REQUIRE(context, !within || device_set_find(within, devices[i]) >= 0, CL_INVALID_DEVICE,
              "the device '%s' is not among those of the context or program", devices[i]->info->name);
      if (device_set_find(set, devices[i]) < 0)
         set->items[set->count++] = devices[i];
   }
   return CL_SUCCESS;
}

/* Every device's profiling times are on the host's clock. */
cl_int
clGetHostTimer(cl_device_id device, cl_ulong *host_time)
{
   TRY(object_check(device, OBJECT_DEVICE));
   REQUIRE(NULL, host_time, CL_INVALID_VALUE, "there is no place for the host's time");
   *host_time = runtime_now();
   return CL_SUCCESS;
}

cl_int
clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_time, cl_ulong *host_time)
{
   TRY(clGetHostTimer(device, host_time));
   REQUIRE(NULL, device_time, CL_INVALID_VALUE, "there is no place for the device's time");
   *device_time = *host_time;
   return CL_SUCCESS;
}
